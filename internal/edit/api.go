// Package edit reads scripts as forms, and turns what is done to the forms into
// the least change of the text. It writes no file.
//
// Every operation returns a [Change] and leaves the project as it was. Its error
// is a sentence for the writer, such as why the script would not read afterwards.
package edit

import (
	"errors"

	"github.com/novella-vn/novella/internal/workspace"
)

// Project is the scripts of a game at one moment. Make another after any change.
type Project struct{ work *workspace.Project }

// New returns the project as a workspace has it now. It costs little.
func New(work *workspace.Project) *Project { return &Project{work} }

// Change is what an operation would do.
type Change struct {
	Title string            // For the history, such as "Rename scene".
	Texts map[string]string // The whole new text of each script that differs, or is new.
	Ref   Ref               // Where the item, scene or definition stands afterwards, if it does.
	Name  string            // The name that a scene or a definition was given.
	Notes []string          // What else it does, or what will not follow it, in sentences.
}

// PartKind says what the Text and the Parts of a [Part] mean.
type PartKind string

// The kinds of part.
const (
	VariablePart   PartKind = "variable"   // Text is its name.
	NumberPart     PartKind = "number"     // Text is its digits, with any minus sign.
	TextPart       PartKind = "text"       // Text is the string itself, with no quotation marks.
	ConstantPart   PartKind = "constant"   // Text is "True", "False" or "None".
	VisitedPart    PartKind = "visited"    // Text is a label.
	ComparePart    PartKind = "compare"    // Text is ==, !=, <, <=, >, >=, in, not in, is or is not; two Parts.
	AndPart        PartKind = "and"        // Two Parts or more.
	OrPart         PartKind = "or"         // Two Parts or more.
	NotPart        PartKind = "not"        // One Part.
	ArithmeticPart PartKind = "arithmetic" // Text is +, -, *, /, // or %; two Parts.
	RawPart        PartKind = "raw"        // Text is any other expression.
)

// Part is an expression as a tree.
type Part struct {
	Kind  PartKind `json:"kind"`
	Text  string   `json:"text,omitempty"`
	Parts []Part   `json:"parts,omitempty"`
}

// Scene is a label with all that stands between it and the next one beside it.
type Scene struct {
	Name    string `json:"name"`
	Ref     Ref    `json:"ref"` // Its file is its chapter.
	EndLine int    `json:"endLine"`
	Items   []Item `json:"items"` // All of them, those of the ending too.
	Ending  Ending `json:"ending"`
	Ways    []Way  `json:"ways"`
}

// WayKind says how the story takes a [Way].
type WayKind string

// The kinds of way.
const (
	ByJump      WayKind = "jump"
	ByChoice    WayKind = "choice" // A jump under a choice.
	ByBranch    WayKind = "branch" // A jump under a branch.
	ByCall      WayKind = "call"
	ByRunningOn WayKind = "runs-on" // The scene ends, and the next in the file begins.
)

// Way leads from one scene to another.
type Way struct {
	Kind WayKind `json:"kind"`
	From string  `json:"from"`
	To   string  `json:"to"`
	// Ref is the jump or the call, or the label that runs on. Reconnect and Disconnect take it.
	Ref       Ref    `json:"ref"`
	Arm       Ref    `json:"arm,omitzero"`        // The choice or the branch that it stands under.
	Text      string `json:"text,omitempty"`      // Of that choice.
	Condition string `json:"condition,omitempty"` // Of that choice or branch, as script.
}

// EndingKind is a way for a scene to end.
type EndingKind string

// The endings. The last two are only ever read.
const (
	GoTo     EndingKind = "goto"    // One route.
	Choose   EndingKind = "choose"  // A route for each choice.
	BranchTo EndingKind = "branch"  // Routes with conditions, then one without.
	End      EndingKind = "end"     // No route.
	RunsOn   EndingKind = "runs-on" // One route, to the next scene in the file.
	Other    EndingKind = "other"   // A menu or an if that holds more than routes.
)

// Ending says where the story goes after a scene.
type Ending struct {
	Kind   EndingKind `json:"kind"`
	Routes []Route    `json:"routes,omitempty"`
	Ref    Ref        `json:"ref,omitzero"` // The item that it is, if any. Operations ignore it.
}

// Route is one way out of an ending.
type Route struct {
	Scene     string `json:"scene"` // Empty to end the story.
	Text      string `json:"text,omitempty"`
	Condition *Part  `json:"condition,omitempty"`
	Effects   []Item `json:"effects,omitempty"`
}

// Link says how to lead from a scene to another.
type Link struct {
	From      string  `json:"from"`
	Kind      WayKind `json:"kind"`                // A jump if empty.
	Text      string  `json:"text,omitempty"`      // Of a choice.
	Condition *Part   `json:"condition,omitempty"` // Of a branch, or perhaps of a choice.
}

// NewScene is a scene to create. Only its title is needed.
type NewScene struct {
	Title string `json:"title"` // As typed: "The Old Pier" becomes the_old_pier.
	// Chapter is a script's path, or else the title of a new one. By default it is that
	// of the scene that Link leads from, or else that of the start.
	Chapter    string  `json:"chapter,omitempty"`
	Background string  `json:"background,omitempty"`
	Transition string  `json:"transition,omitempty"` // "fade" if empty.
	Music      string  `json:"music,omitempty"`      // A file.
	Items      []Item  `json:"items,omitempty"`
	Ending     *Ending `json:"ending,omitempty"` // End if absent.
	Link       *Link   `json:"link,omitempty"`   // A way into it, made in the same step.
}

// DefinitionKind is what a definition defines.
type DefinitionKind string

// The kinds of definition.
const (
	Character DefinitionKind = "character" // Value is the name shown; it has Options.
	Variable  DefinitionKind = "variable"  // `default`.
	Constant  DefinitionKind = "constant"  // Any other `define`.
	Setting   DefinitionKind = "setting"   // A config. or theme. key.
	Image     DefinitionKind = "image"     // `image name = value`.
)

// Definition is a `define`, a `default` or an `image` of one line.
type Definition struct {
	Kind    DefinitionKind `json:"kind"`
	Name    string         `json:"name"`
	Ref     Ref            `json:"ref,omitzero"` // Operations ignore it.
	Value   Part           `json:"value"`
	Options []Option       `json:"options,omitempty"`
}

// Option is a keyword of a character, such as color or image.
type Option struct {
	Name  string `json:"name"`
	Value Part   `json:"value"`
}

var errSoon = errors.New("this cannot be done yet")

// ParsePart reads an expression as parts.
func ParsePart(source string) (Part, error) { return Part{}, errSoon }

// Script returns the part as an expression, with only the brackets that it needs.
func (p Part) Script() (string, error) { return "", errSoon }

// Chapters returns the scripts that may hold scenes, in the order they load.
func (p *Project) Chapters() []string { return nil }

// Scenes returns every label and named menu with its ways, but no items and no ending's routes.
func (p *Project) Scenes() []Scene { return nil }

// Scene returns the scene of a label.
func (p *Project) Scene(name string) (Scene, error) { return Scene{}, errSoon }

// SceneAt returns the name of the scene that a line lies in, or "".
func (p *Project) SceneAt(file string, line int) string { return "" }

// Item returns the item at a place, with its body.
func (p *Project) Item(at Ref) (Item, error) { return Item{}, errSoon }

// Insert adds items, with their bodies.
func (p *Project) Insert(at Place, items ...Item) (*Change, error) { return nil, errSoon }

// Update makes an item's own line say what item does. It leaves the body alone.
func (p *Project) Update(at Ref, item Item) (*Change, error) { return nil, errSoon }

// Move takes an item, with its body and the comment just above it, to another place.
func (p *Project) Move(from Ref, to Place) (*Change, error) { return nil, errSoon }

// Duplicate puts a copy of an item after it.
func (p *Project) Duplicate(at Ref) (*Change, error) { return nil, errSoon }

// Delete removes items. A menu or an if goes with its last choice or branch.
func (p *Project) Delete(at ...Ref) (*Change, error) { return nil, errSoon }

// Batch runs operations one after another as one change. Each sees what those before it did.
func (p *Project) Batch(title string, steps ...func(*Project) (*Change, error)) (*Change, error) {
	return nil, errSoon
}

// CreateScene adds a scene.
func (p *Project) CreateScene(s NewScene) (*Change, error) { return nil, errSoon }

// RenameScene gives a scene the name that a title makes, and a `was` so that saves follow.
func (p *Project) RenameScene(name, title string) (*Change, error) { return nil, errSoon }

// DeleteScene removes a scene. The ways into it lead to another instead, or with none
// are disconnected. The notes say what becomes of each.
func (p *Project) DeleteScene(name, instead string) (*Change, error) { return nil, errSoon }

// MoveScene takes a scene to the end of a chapter, which may be new.
func (p *Project) MoveScene(name, chapter string) (*Change, error) { return nil, errSoon }

// Connect adds a way to a scene.
func (p *Project) Connect(link Link, to string) (*Change, error) { return nil, errSoon }

// Reconnect leads a jump, a call, a return, or the end of a choice, a branch or a scene, to a scene.
func (p *Project) Reconnect(way Ref, to string) (*Change, error) { return nil, errSoon }

// Disconnect removes a call, and makes the story end where any other way led on.
func (p *Project) Disconnect(way Ref) (*Change, error) { return nil, errSoon }

// SetEnding gives a scene an ending in place of the one that it has.
func (p *Project) SetEnding(scene string, ending Ending) (*Change, error) { return nil, errSoon }

// Definitions returns the definitions that have a form, in the order they are written.
func (p *Project) Definitions() []Definition { return nil }

// Define adds a definition beside others of its kind. Its name may be as typed, and
// for a character may be empty. A setting that is already defined is changed.
func (p *Project) Define(d Definition) (*Change, error) { return nil, errSoon }

// Redefine changes the value and the options of the definition of d's name.
func (p *Project) Redefine(d Definition) (*Change, error) { return nil, errSoon }

// RenameDefinition gives a character, a variable or a constant the name that a title makes.
func (p *Project) RenameDefinition(name, title string) (*Change, error) { return nil, errSoon }

// Undefine removes a definition, unless the story uses it.
func (p *Project) Undefine(name string) (*Change, error) { return nil, errSoon }
