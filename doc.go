// Package novella defines a visual novel in Go.
//
// A [Game] is filled with files, script and labels built from statements. Package
// window plays it, and package novellatest plays it in a test.
//
//	//go:embed game
//	var files embed.FS
//
//	func main() {
//		g := novella.New("The Ferry")
//		g.AddFiles(files, "game")
//		g.Character("m", "Maud")
//		g.Label("start",
//			novella.Scene("bg quay").With("fade"),
//			novella.Say("m", "The ferry is late."),
//		)
//		if err := window.Run(g, nil); err != nil {
//			log.Fatal(err)
//		}
//	}
//
// A built story is data, as a script is: it saves, rolls back and gets the same
// line ids, and [Game.Script] prints it. Saves find their place in the story that
// the program builds, so it should build the same one on every run.
//
// # Text
//
// What the player reads means what it does in a script: [gold] shows a variable,
// and {b} is a text tag. [Escape] keeps text as it is.
//
// # Values
//
// A parameter of type any takes nil, a bool, a number, a string, a
// [time.Duration] (as seconds), a slice, an array or a map of values, or an [Expr].
// A string is always text, and only an Expr is evaluated.
//
// Values come back from the story as copies: nil, a bool, an int, a float64, a
// string, a []any or a map[string]any. Anything else, such as a character, comes
// as the text that it prints as.
//
// # Errors
//
// Nothing that builds a game panics or returns an error. Mistakes are reported
// together, each with its Go file and line, when the game is played, linted or
// printed. In play, a panic in a function that the game calls is a story error:
// the player sees its place, and may go on.
package novella
