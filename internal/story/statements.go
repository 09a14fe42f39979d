package story

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
)

// Statement is a pointer to one of the statement types of this package.
// Optional expressions in a statement are nil when absent.
type Statement interface {
	Place() diag.Span
	statement()
}

// Block is statements in order.
type Block []Statement

// At is where a statement was written: its own logical line, without its block.
type At struct{ diag.Span }

func (At) statement() {}

// Label is an entry point. Its body may be empty, and the story runs on into
// whatever follows it in the same script.
type Label struct {
	At
	Name   string   // In full: a local label is "global.local".
	Was    []string // Former names, which saves and seen lines may still use.
	Title  string   // What it is called in the format that it was lowered from, if any.
	Params *expr.Params
	Body   Block
	// Storylet is set on a label that `call any` may pick. The story neither runs
	// into such a label nor out of it: it returns at its end.
	Storylet *Storylet
}

// Storylet says when a label fits.
type Storylet struct {
	Group     string
	Once      bool
	Priority  int
	Condition *expr.Expr
}

// CallAny calls the storylet of a group that fits best.
type CallAny struct {
	At
	Group string
}

// Cutscene is a block that plays by itself, and is skipped and rolled back whole.
type Cutscene struct {
	At
	Body Block
}

// Say is a line of dialogue or narration.
type Say struct {
	At
	ID         string // See [AssignIDs].
	ExplicitID bool
	Who        *expr.Expr // A character or a name; nil for the narrator.
	Text       string     // Escapes are resolved; a literal bracket, brace or percent sign is doubled.
	Extend     bool       // The text continues the line before.
	NoInteract bool       // The line is shown and the story runs on.
	ShowsImage bool       // Attributes bring the speaker's hidden image on stage.
	Attributes []string   // Kept after the line; "-name" removes one.
	Temporary  []string   // For this line only.
	Args       *expr.Args // Character options for this line only.
	With       *expr.Expr // Plays before the line appears.
}

// ImageSpec says which image to show or hide, and how.
type ImageSpec struct {
	Name     []string   // The tag, then attributes; empty when Source is set.
	Source   *expr.Expr // Of `show expression`, and of `show text "..."` as a call of Text.
	As       string
	Layer    string // Empty for master.
	At       []*expr.Expr
	Timeline *Timeline // An inline block, applied after At.
	ZOrder   *expr.Expr
	Behind   []string
	Text     bool // Source was written as in `show text "..."`, from the tag on.
	Strict   bool // When several images fit equally well, show a placeholder rather than the first.
}

// Show puts an image on stage.
type Show struct {
	At
	Image ImageSpec
	With  *expr.Expr
}

// Scene clears a layer, then shows the image if it names one.
type Scene struct {
	At
	Image ImageSpec
	With  *expr.Expr
}

// Hide takes an image off the stage.
type Hide struct {
	At
	Image ImageSpec
	With  *expr.Expr
}

// ShowLayer transforms a whole layer: until its next scene, or for good when
// written as `camera`.
type ShowLayer struct {
	At
	Layer      string
	Camera     bool
	Transforms []*expr.Expr
	Timeline   *Timeline
	With       *expr.Expr
}

// With runs a transition over what changed since the last interaction.
type With struct {
	At
	Transition *expr.Expr
}

// Pause waits for a click, or until its seconds run out.
type Pause struct {
	At
	Seconds *expr.Expr
}

// Target is the label of a jump or a call: a name in full, or an expression.
type Target struct {
	diag.Span
	Label string
	Expr  *expr.Expr
}

// Jump continues at a label.
type Jump struct {
	At
	Target Target
}

// Call runs a label and comes back. A `from` clause is a Label after the Call.
type Call struct {
	At
	Target Target
	Args   *expr.Args
}

// Return leaves a called label, or ends the game.
type Return struct {
	At
	Value *expr.Expr
}

// Menu offers choices. A named menu is a Label with no body before the Menu.
type Menu struct {
	At
	Caption *Say // Several plain captions are one Say, joined by line breaks.
	Choices []*Choice
	Set     *expr.Expr // A list or set of the choices taken, which are not offered again.
	Args    *expr.Args
	With    *expr.Expr
}

// Choice is one option of a menu.
type Choice struct {
	diag.Span
	ID         string
	ExplicitID bool
	Text       string
	Args       *expr.Args
	Condition  *expr.Expr
	Body       Block
}

// If runs the first branch whose condition holds.
type If struct {
	At
	Branches []Branch[Block]
}

// Branch is one arm of an if. The condition of an else is nil.
type Branch[Body any] struct {
	diag.Span
	Condition *expr.Expr
	Body      Body
}

// While repeats its body for as long as the condition holds.
type While struct {
	At
	Condition *expr.Expr
	Body      Block
}

// Python is a `$` line or a python block.
type Python struct {
	At
	Code  *expr.Block
	Block bool   // Or else a $ line.
	Hide  bool   // Its assignments are local.
	Store string // Of `python in name`.
}

// Pass does nothing.
type Pass struct{ At }

// Play plays or queues sound. `voice` is a Play on the voice channel.
type Play struct {
	At
	Channel                 string
	Files                   *expr.Expr // A file, an audio alias or a list of them.
	Queue                   bool
	Loop, NoLoop, IfChanged bool
	FadeIn, FadeOut, Volume *expr.Expr
}

// SustainVoice lets the voice that is playing carry on through the next line.
type SustainVoice struct{ At }

// Stop silences a channel.
type Stop struct {
	At
	Channel string
	FadeOut *expr.Expr
}

// Movie plays a movie over the whole screen.
type Movie struct {
	At
	File        *expr.Expr
	Unskippable bool
}

// Input asks the player for text.
type Input struct {
	At
	Variable        string // May be dotted, as in persistent.name.
	Prompt          string
	Default, Length *expr.Expr
}

// WindowMode says when the dialogue window is drawn while nobody speaks.
type WindowMode uint8

// The window modes.
const (
	WindowAuto WindowMode = iota // From a line until the next scene or menu.
	WindowShow
	WindowHide
)

// Window is `window show`, `hide` or `auto`, and the same for `nvl`.
type Window struct {
	At
	Mode WindowMode
	With *expr.Expr
}

// NVLClear empties the NVL page.
type NVLClear struct{ At }

// Notify shows a short message that does not wait for the player.
type Notify struct {
	At
	Message *expr.Expr
}

// Achieve grants an achievement.
type Achieve struct {
	At
	Name string
}

// Run calls a command registered from Go.
type Run struct {
	At
	Command string
	Args    *expr.Args
}

// ScreenVerb is what a UseScreen statement does.
type ScreenVerb uint8

// The verbs of `show screen`, `hide screen` and `call screen`.
const (
	ShowScreen ScreenVerb = iota
	HideScreen
	CallScreen
)

// UseScreen shows, hides or calls a screen.
type UseScreen struct {
	At
	Verb ScreenVerb
	Name *expr.Expr // Gives the screen's name; a constant unless written with `expression`.
	Args *expr.Args
	With *expr.Expr
}

// Unsupported is a statement that Novella cannot run. It is a warning when the
// game loads. Play passes over it if it only decorates, and stops otherwise.
type Unsupported struct {
	At
	Message    string
	Decoration bool
}
