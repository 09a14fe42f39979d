package text

// FetchBold gives the built-in bold font, or nil if it cannot be had. A page
// fetches it when it is needed, as it would be a fifteenth of the runtime.
var FetchBold = func() []byte { return nil }

func boldFont() []byte { return FetchBold() }
