package story

import "fmt"

// What the script of an adventure and the player agree on.
const (
	// LevelKind is the kind of the image source that shows a level.
	LevelKind = "Level"
	// LogScreen takes the lines and the menus for as long as it is shown.
	LogScreen = "novella_log"

	WalkerX     = "walker.x"     // The character's left edge, in the level's pixels.
	WalkerLeft  = "walker.left"  // Whether it faces left.
	WalkerSpeed = "walker.speed" // Pixels a tick.
	WalkerFocus = "walker.focus" // The id of the point of interest that a dialog is about.
	Money       = "money"        // Cents.
	Acquired    = "acquired"     // The keys of items, each time that the first of one came.

	// An item has a variable for its count, so that a search can tell which matter where.
	ItemPrefix     = "item."
	ItemNamePrefix = "item_name."

	FactPrefix  = "fact."  // Of the variables that debug mode toggles.
	LevelPrefix = "level_" // Of the labels that it jumps to.
)

// Dollars returns a sum of money as an adventure shows it.
func Dollars(cents int) string {
	if cents < 0 {
		return fmt.Sprintf("-$%d.%02d", -(cents / 100), -(cents % 100))
	}
	return fmt.Sprintf("$%d.%02d", cents/100, cents%100)
}
