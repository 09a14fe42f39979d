package expr

// Translated returns the translation of a text that the player is to read, or
// the text if it has none.
func (t *Thread) Translated(text string) string {
	if t.Translate == nil {
		return text
	}
	return t.Translate(text)
}
