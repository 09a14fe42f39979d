package story

// Live hands the story to the game's live script, and returns when that does.
// No script can write it.
type Live struct{ At }
