package story

// Live hands the story to the game's live script, and returns when that does.
// No script can write it.
type Live struct{ At }

// GoNamespace holds the Go functions that a story calls, apart from its variables.
const GoNamespace = "_go"

// GoLayoutPrefix begins the name of each function that lays out a screen written in Go.
const GoLayoutPrefix = GoNamespace + "._screen_"
