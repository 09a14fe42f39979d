package edit

// Ref names an item by the line that it begins on, counted from 1. It holds for
// one version of the file. Line 0 stands for the file itself.
type Ref struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Branch tells a branch from the whole if, which begins on the same line as its first.
	Branch bool `json:"branch,omitzero"`
}

// Kind says which fields of an [Item] count.
type Kind string

// The kinds of item, each with its fields.
const (
	Say        Kind = "say"      // Speaker, Attributes, Text, With.
	Show       Kind = "show"     // Image, At, As, Behind, Layer, ZOrder, With, Block.
	Hide       Kind = "hide"     // Image, Layer, With.
	Background Kind = "scene"    // As Show; Image may be empty.
	With       Kind = "with"     // With.
	Play       Kind = "play"     // Channel, Sound, FadeIn, FadeOut, Volume, Loop.
	Stop       Kind = "stop"     // Channel, FadeOut.
	Voice      Kind = "voice"    // Sound.
	Pause      Kind = "pause"    // Seconds, which is empty to wait for a click.
	Set        Kind = "set"      // Variable, Operator, Value.
	Input      Kind = "input"    // Variable, Text, and Value as the answer to start with.
	If         Kind = "if"       // Body: branches.
	Branch     Kind = "branch"   // Condition, which an else lacks; Body.
	Menu       Kind = "menu"     // Name, if any; Body: a Say as the caption, then choices.
	Choice     Kind = "choice"   // Text, Condition, Body.
	Jump       Kind = "jump"     // Target.
	Call       Kind = "call"     // Target, Arguments.
	Return     Kind = "return"   // Value, if any.
	Run        Kind = "run"      // Name, Arguments.
	Label      Kind = "label"    // A label within another: Name, Body.
	Cutscene   Kind = "cutscene" // Body.
	Comment    Kind = "comment"  // Text, without the #; it may have several rows.
	Script     Kind = "script"   // Text: whatever has no form, with its block, not indented.
)

// Item is a statement as a form. `pass` is never an item. Fields that are strings hold
// script, such as `dissolve` or `Dissolve(0.5)`, unless they say otherwise.
type Item struct {
	Kind Kind `json:"kind"`

	// Where it stands. Operations ignore these.
	Ref     Ref `json:"ref,omitzero"`
	EndLine int `json:"endLine,omitzero"` // The last line, with its block.

	// Speaker is a character's variable, `extend`, a name in quotation marks, or empty to narrate.
	Speaker    string   `json:"speaker,omitempty"`
	Attributes []string `json:"attributes,omitempty"` // Those after an "@" last for one line.
	// Text is as a writer types it, with no escapes. [name] shows a variable that the game
	// has and {b} is a tag; all other brackets, and quotes, \ and %, stand for themselves.
	Text string `json:"text,omitempty"`

	Image  string `json:"image,omitempty"` // "ada smile", or `expression "a.png"`.
	At     string `json:"at,omitempty"`    // "left", or "left, flipped".
	As     string `json:"as,omitempty"`
	Behind string `json:"behind,omitempty"`
	Layer  string `json:"layer,omitempty"`
	ZOrder string `json:"zorder,omitempty"`
	With   string `json:"with,omitempty"`
	Block  string `json:"block,omitempty"` // The rows of an animation block, not indented.

	Channel string `json:"channel,omitempty"`
	Sound   *Part  `json:"sound,omitempty"` // Text for a file, or a variable for an alias.
	FadeIn  string `json:"fadeIn,omitempty"`
	FadeOut string `json:"fadeOut,omitempty"`
	Volume  string `json:"volume,omitempty"`
	Loop    string `json:"loop,omitempty"` // "loop", "noloop" or empty.
	Seconds string `json:"seconds,omitempty"`

	Variable  string `json:"variable,omitempty"`
	Operator  string `json:"operator,omitempty"` // "=", "+=", "-=", "*=" and so on.
	Value     *Part  `json:"value,omitempty"`
	Condition *Part  `json:"condition,omitempty"`

	Name      string `json:"name,omitempty"`
	Target    string `json:"target,omitempty"`    // A label's name in full.
	Arguments string `json:"arguments,omitempty"` // Without their brackets.

	// More is the clauses that the form lacks, such as `id ferry_late`. An update keeps them.
	More    string `json:"more,omitempty"`
	Comment string `json:"comment,omitempty"` // At the end of its line, without the #.
	Body    []Item `json:"body,omitempty"`
}

// Where is a side of an item.
type Where string

// The sides. First and Last lie within a label, a choice, a branch, a menu, an if or a file.
const (
	Before Where = "before"
	After  Where = "after"
	First  Where = "first"
	Last   Where = "last" // But before a closing jump or return, and before an else.
)

// Place is where items may be put.
type Place struct {
	Ref   Ref   `json:"ref"`
	Where Where `json:"where"`
}
