package render

// clipboardText gives nothing: a browser pastes into the input method's own element.
func clipboardText() string { return "" }
