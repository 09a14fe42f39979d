package studio

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/preview"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
)

// isPosition reports whether a transform is a ready-made one that only places.
func isPosition(transform string) bool {
	return strings.HasPrefix(transform, "Position(") || slices.Contains(strings.Fields(
		"left midleft center midright right truecenter top topleft topright offscreenleft offscreenright"), transform)
}

// spot is where the handles have put an image.
type spot struct {
	// Position names a ready-made one. If it is empty, the image's middle is at X and Y,
	// which are fractions of the stage; or, if Standing, its foot is on the stage's.
	Position string       `json:"position"`
	X        float64      `json:"x"`
	Y        float64      `json:"y"`
	Standing bool         `json:"standing"`
	Pose     preview.Pose `json:"pose"`
}

// rows returns the spot as rows of a block. A new transform takes over the pose of the
// one before it, so what differs from that is written even if it is the usual.
func (s spot) rows(inherited preview.Pose) (rows []string) {
	switch {
	case s.Position != "":
	case s.Standing:
		rows = append(rows, "xcenter "+decimal(s.X)+" yalign 1.0")
	default:
		rows = append(rows, "xcenter "+decimal(s.X)+" ycenter "+decimal(s.Y))
	}
	if decimal(s.Pose.Zoom) != "1.0" || inherited.Zoom != 1 {
		rows = append(rows, "zoom "+decimal(s.Pose.Zoom))
	}
	if s.Pose.Mirrored {
		rows = append(rows, "xzoom -1.0")
	} else if inherited.Mirrored {
		rows = append(rows, "xzoom 1.0")
	}
	if degrees := int(math.Round(s.Pose.Rotate)); degrees != 0 {
		rows = append(rows, "rotate "+strconv.Itoa(degrees))
	} else if inherited.Rotate != 0 {
		rows = append(rows, "rotate None") // With 0, it would keep the room that turning takes.
	}
	return rows
}

// decimal returns a number with a point, which makes it a fraction in a position.
func decimal(n float64) string {
	text := strconv.FormatFloat(math.Round(n*1000)/1000+0, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// put makes an item show its image at the spot, and keeps whatever else it does.
func (s spot) put(item *edit.Item, inherited preview.Pose) error {
	if s.Position != "" && !isPosition(s.Position) || !(s.Pose.Zoom > 0) {
		return errors.New("a picture cannot be put there")
	}
	at, kept, err := transformsOf(*item)
	if err != nil {
		return err
	}
	if at = slices.DeleteFunc(at, isPosition); s.Position != "" {
		at = append(at, s.Position)
	}
	item.At, item.Block = strings.Join(at, ", "), strings.Join(append(s.rows(inherited), kept...), "\n")
	return nil
}

// specOf reads the transforms and the block of an item.
func specOf(item edit.Item) *story.ImageSpec {
	text := "show it"
	if item.At != "" {
		text += " at " + item.At
	}
	if item.Block != "" {
		text += ":\n    " + strings.ReplaceAll(item.Block, "\n", "\n    ")
	}
	if parsed, _ := script.Parse(diag.NewSource("item.novella", text)); len(parsed.Body) == 1 {
		return preview.Spec(parsed.Body[0])
	}
	return new(story.ImageSpec)
}

func sourcesOf(spec *story.ImageSpec) (at []string) {
	for _, transform := range spec.At {
		at = append(at, story.Source(transform))
	}
	return at
}

// transformsOf returns an item's `at` list, and the rows of its block without what the
// handles set. It is an error if the block changes any of that over time.
func transformsOf(item edit.Item) (at, rows []string, err error) {
	spec := specOf(item)
	if spec.Timeline == nil {
		return sourcesOf(spec), nil, nil
	}
	handled := strings.Fields("pos xpos ypos anchor xanchor yanchor align xalign yalign xcenter ycenter xycenter zoom rotate")
	isHandled := func(p story.Property) bool {
		return slices.Contains(handled, p.Name) || p.Name == "xzoom" && strings.Trim(story.Source(p.Value), "-.0") == "1"
	}
	rows = strings.Split(item.Block, "\n")
	leading := true
	for _, step := range spec.Timeline.Body {
		change, ok := step.(*story.Change)
		if leading = leading && ok && change.Duration == nil && change.Exprs == nil; !leading {
			for part := range story.Parts(step) {
				if change, ok := part.(*story.Change); ok && slices.ContainsFunc(change.Properties, isHandled) {
					return nil, nil, fmt.Errorf("line %d moves this picture over time, so the handles leave it alone; "+
						"change it in the script, or choose to change it from this line on", item.Ref.Line)
				}
			}
		} else if row := step.Place().Position().Line - 2; slices.ContainsFunc(change.Properties, isHandled) {
			var others []string
			for _, p := range slices.DeleteFunc(slices.Clone(change.Properties), isHandled) {
				others = append(others, p.Name+" "+story.Source(p.Value))
			}
			if comment := strings.Index(rows[row], " #"); comment >= 0 {
				others = append(others, rows[row][comment+1:])
			}
			rows[row] = strings.Join(others, " ")
		}
	}
	return sourcesOf(spec), slices.DeleteFunc(rows, func(row string) bool { return row == "" }), nil
}

// stageEdit is what every edit of the stage says.
type stageEdit struct {
	Here edit.Place `json:"here"`
	// Onward leaves earlier lines as they were, by adding a statement.
	Onward bool `json:"onward"`
}

// write writes a change to the statement at ref, which is the line that is shown or is
// above it, and returns where that line then is.
func (e stageEdit) write(t *transaction, ref edit.Ref, change *edit.Change, err error) (edit.Ref, error) {
	if err != nil {
		return edit.Ref{}, err
	}
	shown := e.Here.Ref
	if before, err := t.source(shown.File); err == nil && ref != shown && change.Texts[shown.File] != "" {
		shown.Line += strings.Count(change.Texts[shown.File], "\n") - strings.Count(before.Text, "\n")
	}
	return shown, t.setTexts(change.Texts)
}

func (e stageEdit) update(t *transaction, item edit.Item) (edit.Ref, error) {
	change, err := t.forms().Update(item.Ref, item)
	return e.write(t, item.Ref, change, err)
}

// insert adds a statement, and returns the line whose picture shows it.
func (e stageEdit) insert(t *transaction, item edit.Item) (edit.Ref, error) {
	change, err := t.forms().Insert(e.Here, item)
	shown, err := e.write(t, edit.Ref{}, change, err)
	if err == nil && e.Here.Where != edit.Before {
		shown = change.Ref
	}
	return shown, err
}

// restate alters a statement if that is in the scene, and otherwise adds a `show` like it.
func (e stageEdit) restate(t *transaction, f figureScript, m mention, alter func(item *edit.Item, added bool) error) (edit.Ref, error) {
	item, _ := t.forms().Item(m.Ref) // What has no form is shown again by its tag.
	added := item.Kind != edit.Show && item.Kind != edit.Background || !m.Here || e.Onward && !m.Now
	if added {
		again := f.item(edit.Show)
		if again.At, again.Block = item.At, item.Block; item.As != "" {
			again.Image, again.As = item.Image, item.As
		}
		item = again
	}
	if err := alter(&item, added); err != nil {
		return edit.Ref{}, err
	} else if added {
		return e.insert(t, item)
	}
	return e.update(t, item)
}

// item returns a statement that names the figure by its tag.
func (f figureScript) item(kind edit.Kind) edit.Item {
	item := edit.Item{Kind: kind, Image: f.Tag}
	if f.Layer != stage.Master {
		item.Layer = f.Layer
	}
	return item
}

type placeRequest struct {
	Edit   stageEdit    `json:"edit"`
	Figure figureScript `json:"figure"`
	Spot   spot         `json:"spot"`
}

func placeFigure(t *transaction, req placeRequest) (edit.Ref, error) {
	f, s := req.Figure, req.Spot
	if toRoom, ok := f.Room.Invert(); ok && f.Room != display.Identity() {
		s.X, s.Y = toRoom.Apply(s.X, s.Y)
		s.Position, s.Standing = "", false
	}
	s.X, s.Y = s.X-f.Offset.X, s.Y-f.Offset.Y
	return req.Edit.restate(t, f, f.Placed, func(item *edit.Item, added bool) error {
		if !added {
			return s.put(item, f.Inherits)
		}
		if _, _, err := transformsOf(*item); err != nil {
			item.Block = "" // The move is over, and the handles take it from there.
		}
		return s.put(item, f.Has)
	})
}

type addRequest struct {
	Edit stageEdit `json:"edit"`
	Kind string    `json:"kind"` // figure, background, music, sound or button.
	Name string    `json:"name"` // An image's name, a sound's file, or a new button's caption.
	Spot *spot     `json:"spot"`
	// Backdrop is the `scene` statement that a background goes into, if it is not to have a new one.
	Backdrop edit.Ref `json:"backdrop,omitzero"`
}

func addToStage(t *transaction, req addRequest) (_ edit.Ref, err error) {
	if req.Kind == "button" {
		if req.Name, err = t.addButton(req.Name); err != nil {
			return edit.Ref{}, err
		}
	}
	item := edit.Item{Kind: edit.Show, Image: req.Name}
	if !isImageName(req.Name) {
		item.Image, item.As = "expression "+strconv.Quote(req.Name), usableWord(strings.TrimSuffix(path.Base(req.Name), path.Ext(req.Name)))
	}
	switch req.Kind {
	case "music", "sound":
		item = edit.Item{Kind: edit.Play, Channel: req.Kind, Sound: &edit.Part{Kind: edit.TextPart, Text: req.Name}}
	case "background":
		item.Kind = edit.Background
		if old, _ := t.forms().Item(req.Backdrop); old.Kind == edit.Background {
			old.Image, old.As = item.Image, item.As
			return req.Edit.update(t, old)
		}
	}
	if req.Spot != nil {
		if err := req.Spot.put(&item, preview.Pose{Zoom: 1}); err != nil {
			return edit.Ref{}, err
		}
	}
	return req.Edit.insert(t, item)
}

// isImageName reports whether `show` can take a name as it stands.
func isImageName(name string) bool {
	parsed, faults := script.Parse(diag.NewSource("name.novella", "show "+name))
	if len(faults) > 0 || len(parsed.Body) != 1 || assets.IsPicture(name) {
		return false
	}
	spec := preview.Spec(parsed.Body[0])
	return spec != nil && strings.Join(spec.Name, " ") == name
}

type stackRequest struct {
	Edit stageEdit `json:"edit"`
	// Front goes behind Back, which is just behind it now.
	Front figureScript `json:"front"`
	Back  figureScript `json:"back"`
}

func stackFigure(t *transaction, req stackRequest) (edit.Ref, error) {
	front, back := req.Front, req.Back
	if front.Layer != back.Layer {
		return edit.Ref{}, fmt.Errorf("%s is on the layer %s, which is always in front of %s", front.Tag, front.Layer, back.Layer)
	}
	tags := func(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
	if item, _ := t.forms().Item(back.Entered.Ref); back.Entered.Here && !req.Edit.Onward &&
		back.Latest == back.Entered && front.Latest == front.Entered && front.ZOrder == back.ZOrder && slices.Equal(tags(item.Behind), []string{front.Tag}) {
		item.Behind = ""
		return req.Edit.update(t, item)
	}
	// `behind` counts only if the other is on stage by then, and nothing later puts it back.
	if back.Latest.Here && back.Latest.Ref.Line > front.Latest.Ref.Line {
		front.Latest.Here = false
	}
	return req.Edit.restate(t, front, front.Latest, func(item *edit.Item, added bool) error {
		if added {
			item.At, item.Block = "", ""
		}
		if item.Behind = back.Tag; front.ZOrder != back.ZOrder {
			item.ZOrder = strconv.Itoa(back.ZOrder)
		}
		return nil
	})
}

type figureRequest struct {
	Edit   stageEdit    `json:"edit"`
	Figure figureScript `json:"figure"`
}

// removeFigure hides an image from here on, or deletes the line that has only just shown it.
func removeFigure(t *transaction, req figureRequest) (edit.Ref, error) {
	f := req.Figure
	if item, _ := t.forms().Item(f.Entered.Ref); f.Entered.Now && f.Entered == f.Latest && item.Kind == edit.Show {
		change, err := t.forms().Delete(item.Ref)
		return req.Edit.write(t, item.Ref, change, err)
	}
	return req.Edit.insert(t, f.item(edit.Hide))
}

type lookRequest struct {
	Edit   stageEdit    `json:"edit"`
	Figure figureScript `json:"figure"`
	Look   look         `json:"look"`
}

// changeLook changes an expression from this line on.
func changeLook(t *transaction, req lookRequest) (edit.Ref, error) {
	f, e := req.Figure, stageEdit{Here: req.Edit.Here, Onward: true}
	if line, _ := t.forms().Item(e.Here.Ref); f.Speaks && line.Kind == edit.Say && (len(line.Attributes) > 0 || !f.Latest.Now) {
		line.Attributes = req.Look.Attributes
		return e.update(t, line)
	}
	return e.restate(t, f, f.Latest, func(item *edit.Item, added bool) error {
		tag, _, _ := strings.Cut(item.Image, " ")
		if item.Image = strings.Join(append([]string{tag}, req.Look.Attributes...), " "); added {
			item.At, item.Block = "", ""
		}
		return nil
	})
}

// imageTraits are the transforms that stand for traits on an image that is no object.
// Each is back where it began when its picture is taken.
var imageTraits = map[string]string{
	"floating":   "ease 1.5 yoffset -12\nease 1.5 yoffset 0",
	"swaying":    "easein 0.75 xoffset 12\nease 1.5 xoffset -12\neaseout 0.75 xoffset 0",
	"pulsing":    "ease 0.75 zoom 1.04\nease 0.75 zoom 1.0",
	"flickering": "ease 0.5 alpha 0.6\nease 0.5 alpha 1.0",
	"spinning":   "rotate 0\nlinear 3.0 rotate 360",
}

type animateRequest struct {
	Edit   stageEdit    `json:"edit"`
	Figure figureScript `json:"figure"`
	Trait  string       `json:"trait"`
	On     bool         `json:"on"`
}

func animateFigure(t *transaction, req animateRequest) (edit.Ref, error) {
	f, body := req.Figure, imageTraits[req.Trait]
	if req.On && body == "" {
		return edit.Ref{}, fmt.Errorf("a picture can be %s", strings.Join(slices.Sorted(maps.Keys(imageTraits)), ", "))
	}
	shown, err := req.Edit.restate(t, f, f.Placed, func(item *edit.Item, _ bool) error {
		at := slices.DeleteFunc(sourcesOf(specOf(*item)), func(name string) bool { return name == req.Trait })
		if len(at) == 0 && item.Block == "" {
			at = []string{"center"} // Where an image with no transform stands.
		}
		if req.On {
			at = slices.Insert(at, 0, req.Trait)
		}
		item.At = strings.Join(at, ", ")
		return nil
	})
	if g := t.workspace.Game(); err != nil || !req.On || g != nil && g.Story.Timelines["transform "+req.Trait] != nil {
		return shown, err
	}
	transform := "transform " + req.Trait + ":\n    " + strings.ReplaceAll(body+"\nrepeat", "\n", "\n    ")
	return shown, t.addDefinitions("traits", renpy.IsScript(shown.File), transform)
}
