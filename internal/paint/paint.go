// Package paint turns image sources, transforms and the stage into display lists,
// with Ren'Py's arithmetic of sizes and places.
//
// A drawing is a function of its source, its room, the time and a seed; what a
// Painter keeps between frames only saves work. Whatever cannot be drawn becomes
// a placeholder and one warning. A Painter is not safe for concurrent use.
package paint

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// Limits on sources that hold others, or themselves.
const (
	maxDepth    = 100
	maxWork     = 200_000 // Sources and copies of them in one drawing.
	maxWarnings = 1000
)

// Placement says where a drawing goes in its room.
type Placement = timeline.Placement

// Drawing is a source at one moment, with its top left corner at the origin.
type Drawing struct {
	Node display.Node
	Size display.Size
	Placement
	// Next is when it next changes, on the clock it was drawn by: the present
	// while it moves, and display.Never if it is still.
	Next time.Duration
}

var nothing = Drawing{Next: display.Never}

// Corner returns where the drawing's top left corner goes in a room: at a whole
// pixel, unless it asks for subpixel.
func (d Drawing) Corner(room display.Size) (x, y float64) {
	x, y = d.Placement.Corner(d.Size.W, d.Size.H, room.W, room.H)
	if d.Subpixel {
		return x, y
	}
	const slack = 1e-6 // What should be whole may fall just short.
	return math.Trunc(x + math.Copysign(slack, x)), math.Trunc(y + math.Copysign(slack, y))
}

// Placed returns the drawing's node at its place in a room.
func (d Drawing) Placed(room display.Size) display.Node {
	x, y := d.Corner(room)
	return display.Moved(d.Node, x, y)
}

// Movies gives the frames of Movie sources.
type Movies interface {
	// Frame returns what a movie shows a time t after it began, and when that next
	// changes. The bitmap has no Pixels while there is nothing to show.
	Frame(file string, loop bool, t time.Duration) (frame display.Bitmap, size display.Size, next time.Duration)
}

// Painter draws for one game. Its fields may be set between drawings.
type Painter struct {
	// Movies may be nil, and a Movie then shows its still image if it has one.
	Movies Movies
	// Bitmap finds the pixels of a record of kind Bitmap by its field "key". The
	// size is that of the bitmap's Dst, or else of its pixels. It may be nil.
	Bitmap func(key value.Value) (display.Bitmap, bool)
	// Level gives the picture of a record of kind Level, which fills the stage. It may be nil.
	Level func(source *value.Record) display.Node
	// TextStyle is what the keywords of a Text change.
	TextStyle text.Style
	// Stage is what a ShowingSwitch looks at when it is not itself on a stage.
	Stage stage.Stage
	// Looks gives the look of Button objects by key, where it is not that of their [Context].
	Looks map[string]string
	// Mark may be nil.
	Mark Mark

	pictures *picture.Cache
	fonts    *text.Fonts
	size     display.Size
	warn     func(message string)

	warned     map[string]bool
	programs   cache[programKey, *timeline.Program]
	conditions cache[string, *expr.Expr]
	figure     *image.RGBA
}

// New returns a painter for a stage of some size. warn, which may be nil, hears
// each message once.
func New(pictures *picture.Cache, fonts *text.Fonts, size display.Size, warn func(message string)) *Painter {
	return &Painter{
		TextStyle: text.Style{Size: text.DefaultSize, Color: color.NRGBA{255, 255, 255, 255}},
		pictures:  pictures, fonts: fonts, size: size, warn: warn, warned: map[string]bool{}, Looks: map[string]string{},
	}
}

func (p *Painter) warnf(format string, args ...any) {
	if p.warn == nil || len(p.warned) >= maxWarnings {
		return
	}
	if message := fmt.Sprintf(format, args...); !p.warned[message] {
		p.warned[message] = true
		p.warn(message)
	}
}

// Context is the circumstances in which a source is drawn.
type Context struct {
	Room   display.Size  // What it may fill.
	Time   time.Duration // Since it was shown.
	Clock  time.Duration // The story's time, which the traits of objects keep.
	Look   string        // Of the button that it is in, such as [Hover].
	Seed   uint64
	Events timeline.Events // For `on` blocks, on the same clock.
	// Prefixes stand in turn for "[prefix_]" in a name, as in "hover_", "idle_";
	// the empty one is tried last.
	Prefixes []string
	Locals   expr.Locals // For "[variables]" in names and text.

	// TextScale and HighContrast are the player's preferences, which the choices of a Menu object follow.
	TextScale    float64
	HighContrast bool

	button display.Size // Of the Button object that it is in, once that is known.
	detail bool         // It is a part of an image, and not the one at the back.
}

// later returns the context of something that began at since.
func (c Context) later(since time.Duration) Context {
	c.Time, c.Events = c.Time-since, justShown
	return c
}

// part returns the context of child i, which makes random choices of its own.
func (c Context) part(i int, room display.Size) Context {
	c.Seed, c.Room, c.detail = timeline.Mix(c.Seed, uint64(i)), room, c.detail || i > 0
	return c
}

var justShown = timeline.Events{{Name: timeline.Show}}

// delayed returns a time on a clock that began at since, on the clock outside.
func delayed(next, since time.Duration) time.Duration {
	if next == display.Never || since > 0 && next > display.Never-since {
		return display.Never
	}
	return next + since
}

// job is one drawing under way.
type job struct {
	*Painter
	world      stage.World
	stage      stage.Stage
	image      *stage.Image // The one being drawn, if it is on stage.
	names      []string     // Of the images being drawn, from the outermost.
	attributes []string     // Of the innermost of those.
	depth      int
	work       int
	spill      float64 // How much taller the Button object being drawn must be to hold its choice.
}

func (p *Painter) begin(w stage.World) *job { return &job{Painter: p, world: w, stage: p.Stage} }

// spend reports whether the drawing may do n more pieces of work.
func (j *job) spend(n int) bool {
	if j.work += n; j.work > maxWork {
		j.warnf("an image has too many parts to draw them all")
	}
	return j.work <= maxWork
}

// spendOnCopies is spend for n copies of a node, which may itself be made of copies.
func (j *job) spendOnCopies(node display.Node, n int) bool {
	return j.spend(n * max(leaves(node), 1))
}

func leaves(node display.Node) (n int) {
	g, ok := node.(*display.Group)
	if !ok {
		return 1
	}
	for _, child := range g.Children {
		n += leaves(child)
	}
	return n
}

// Draw draws a frozen source a time t after it was shown.
func (p *Painter) Draw(w stage.World, source value.Value, room display.Size, t time.Duration, seed uint64) Drawing {
	return p.DrawIn(w, source, Context{Room: room, Time: t, Clock: t, Seed: seed, Events: justShown})
}

// DrawIn is Draw with all of the circumstances given.
func (p *Painter) DrawIn(w stage.World, source value.Value, c Context) Drawing {
	return p.begin(w).draw(source, c)
}

// Moving applies a motion to what subject draws in the room that it leaves. The
// subject's node is wrapped as it is, so the caller may fill an empty group later.
func (p *Painter) Moving(w stage.World, m *stage.Motion, c Context, subject func(room display.Size) Drawing) Drawing {
	return p.begin(w).chain(m.Links, m.Position, c, subject)
}
