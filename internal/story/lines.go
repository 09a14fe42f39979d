package story

// IsLine reports whether a statement says a line: it is a Say, or a menu with a caption.
func IsLine(statement Statement) bool {
	switch s := statement.(type) {
	case *Say:
		return true
	case *Menu:
		return s.Caption != nil
	}
	return false
}
