package runner

import (
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// Kind is what the runner waits for.
type Kind uint8

// The seven interactions, between the two ways that a story stops.
const (
	Ended      Kind = iota // The story is over, or has not begun.
	Say                    // Answered with None.
	Menu                   // Answered with an index into Choices.
	Input                  // Answered with text.
	Pause                  // Answered with None.
	Transition             // Answered with None.
	Movie                  // Answered with None.
	CallScreen             // Answered with what the screen returns.
	Failed                 // A story error: roll back, load or ignore it.
)

// Interaction is what the story needs from the player.
type Interaction struct {
	Kind Kind
	// Serial changes with each new interaction, but not when a screen's action
	// makes the same one be shown afresh.
	Serial uint64

	Line *Line // Of a Say, or the caption of a Menu.
	Seen bool  // The line has been read before.

	Choices      []Choice
	ChoiceScreen string // The screen that shows them, if it is not choice.
	NVL          bool   // The choices stand on the NVL page.

	Prompt, Default string
	Length          int // The most characters an Input takes; 0 for no limit.
	Allow, Exclude  string
	Multiline       bool // Its answer may hold line breaks.

	Timed       bool          // It ends by itself after Duration.
	Duration    time.Duration // For a Say, counted from when the line is fully shown.
	Unskippable bool          // A click does not end it.
	// Cutscene means that it ends by itself, if not Timed then after the time to read
	// it, and that a click calls [Runner.SkipCutscene].
	Cutscene bool

	Transition value.Value // Also of a CallScreen that fades in.
	From       *State      // The state that a Transition starts from.

	File   string // Of a Movie.
	Screen string // Empty when the story waits on the screens that are up.
	Fault  *diag.Diagnostic

	speech *Speech
	typed  bool         // Its callbacks know that all of it shows.
	stage  *stage.Stage // To restore after temporary attributes.
}

// isShownBy reports whether a built-in screen is up for the interaction.
func (in *Interaction) isShownBy(screen string) bool {
	switch nvl := in.NVL || in.Line != nil && in.Line.Character.Text("mode", "") == builtin.NVL; screen {
	case "say":
		return in.Line != nil && !nvl
	case "nvl":
		return nvl
	case "choice":
		return in.Kind == Menu && !nvl
	}
	return screen == "input" && in.Kind == Input
}

// Choice is an option that a menu offers.
type Choice struct {
	ID, Text string
	Chosen   bool // In this or an earlier playthrough.

	index int // Among all the menu's choices.
}

// ChoiceTexts returns the text of each choice, without its tags.
func (in *Interaction) ChoiceTexts() (texts []string) {
	for _, choice := range in.Choices {
		texts = append(texts, markup.Plain(choice.Text))
	}
	return texts
}

// IsCheckpoint reports whether the player can come back to the interaction.
func (in *Interaction) IsCheckpoint() bool {
	switch in.Kind {
	case Say, Menu, Input, CallScreen:
		return true
	case Pause:
		return !in.Timed
	}
	return false
}
