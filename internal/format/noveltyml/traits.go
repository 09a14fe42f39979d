package noveltyml

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
)

// logLines is how many lines ShowLog shows unless it says.
const logLines = 20.0

// shortestInterval keeps a trait from repeating many times in one frame.
const shortestInterval = 0.02

// swings gives the property that each trait moves between two values, and its value at rest.
var swings = map[string]struct {
	property string
	rest     float64
}{
	"AnimateRotation": {"rotate", 0}, "AnimateScale": {"zoom", 1}, "AnimateOpacity": {"alpha", 1}, "AnimateColor": {"matrixcolor", 0},
	"AnimateX": {"xoffset", 0}, "AnimateY": {"yoffset", 0}, "AnimateTextureX": {"xoffset", 0}, "AnimateTextureY": {"yoffset", 0},
}

// warpers gives each mode's curve, and the curve that retraces it.
var warpers = map[string][2]string{
	"linear": {"linear", "linear"}, "curve": {"ease", "ease"}, "squared": {"easeout_quad", "easein_quad"},
	"sqrt": {"warp (lambda t: t ** 0.5)", "warp (lambda t: 1 - (1 - t) ** 0.5)"},
}

// conditions gives the fact on which each trait shows an object.
var conditions = map[string]string{
	"ShowOnWait": "waiting", "ShowOnSkip": "skipping", "ShowOnAutoPlay": "auto", "ShowDialogue": "speaking", "ShowName": "named",
}

// traits sets what a thing's traits do, and writes the timelines of those that move it.
func (w *lowering) traits(t *thing, c *call) {
	var timelines, when []string
	for _, trait := range t.traits() {
		w.At = trait.place()
		if fact := conditions[trait.tag]; fact != "" && !t.isText() || strings.HasPrefix(trait.tag, "ShowOn") {
			when = append(when, "_facts."+fact)
		}
		slot := fmt.Sprintf("_facts.slot(%.0f).", get(trait, "slot", 0.0))
		if get(trait, "hide", false) {
			when = append(when, slot+"used")
		}
		switch trait.tag {
		case "ShowLog":
			w.needs(trait, t.isText(), "a text")
			c.text("text_of", fmt.Sprintf("_facts.log(%.0f)", get(trait, "lines", logLines)))
			c.flag("keeps_end", true)
		case "GameStateInfo":
			w.needs(trait, t.isText(), "a text")
			c.text("text_of", slot+map[string]string{"0": "caption", "1": "line", "2": "time"}[get(trait, "type", "0")])
		case "GameStateThumbnail":
			w.needs(trait, t.tag == "Image", "an Image")
			c.text("picture_of", slot+"picture")
		case "Portrait":
			w.needs(trait, t.parent == nil && !t.laidOut || t.element.Tag == "Instance", "an object that is an asset")
		case "ConstantRotation":
			if speed := get(trait, "speed", 1.0); math.Abs(speed) > 1e-6 {
				turn := max(2*math.Pi/math.Abs(speed), shortestInterval)
				timelines = append(timelines, w.timeline(trait, turn, "rotate 0.0", "linear "+decimal(turn)+" rotate "+decimal(math.Copysign(360, speed))))
			}
		default:
			if swings[trait.tag].property != "" {
				timelines = append(timelines, w.swing(trait))
			}
		}
	}
	if c.text("when", strings.Join(when, " and ")); len(timelines) > 0 {
		c.set("traits", emit.Tuple(timelines...))
	}
}

func (w *lowering) needs(trait *node, suits bool, what string) {
	if !suits {
		w.faults.Add(diag.Errorf(trait.place(), "misplaced-tag", "<%s> is a trait of %s", trait.tag, what))
	}
}

// swing writes the timeline of a trait that goes from one value to another, again and again.
func (w *lowering) swing(trait *node) string {
	swing := swings[trait.tag]
	at := func(end string) string {
		n := get(trait, end, swing.rest)
		switch trait.tag {
		case "AnimateColor":
			return "matrixcolor TintMatrix(" + get(trait, end, white).literal() + ")"
		case "AnimateRotation":
			n *= 180 / math.Pi
		}
		return swing.property + " " + decimal(n)
	}
	interval, curves := max(get(trait, "interval", 1.0), shortestInterval), warpers[get(trait, "mode", "linear")]
	if !get(trait, "reverse", false) {
		return w.timeline(trait, interval, at("from"), curves[0]+" "+decimal(interval)+" "+at("to"))
	}
	half := " " + decimal(interval/2) + " "
	return w.timeline(trait, interval, at("from"), curves[0]+half+at("to"), curves[1]+half+at("from"))
}

// timeline writes a transform that repeats some steps, unless it has been written. It
// returns the transform, how far into it the trait begins, and what it moves.
func (w *lowering) timeline(trait *node, period float64, steps ...string) string {
	body := strings.Join(steps, "\n")
	if w.constants[body] == "" {
		w.constants[body] = "_objects.trait" + strconv.Itoa(len(w.constants)+1)
		w.Block("transform "+w.constants[body], func() {
			for _, step := range append(steps, "repeat") {
				w.Line("%s", step)
			}
		})
	}
	offset := math.Mod(math.Mod(get(trait, "offset", 0.0), period)+period, period)
	moved := "object"
	if strings.HasPrefix(trait.tag, "AnimateTexture") {
		moved = "texture"
	}
	return emit.Tuple(w.constants[body], decimal(offset), emit.Literal(moved))
}
