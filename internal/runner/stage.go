package runner

import (
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

func (m *machine) showImage(spec *story.ImageSpec, backdrop bool) error {
	request := stage.Request{
		Name: spec.Name, As: spec.As, Layer: spec.Layer, Behind: spec.Behind, Strict: spec.Strict, Backdrop: backdrop,
	}
	var err error
	if spec.Source != nil {
		if request.Source, err = m.evalFrozen(spec.Source); err != nil {
			return err
		}
		if spec.Strict && spec.As == "" { // Ren'Py's tag is the expression as it is written.
			request.As = spec.Source.String()
		}
	} else if text := m.textVariable(spec.Name); text != nil {
		request.As, request.Name, request.Source = request.Tag(), nil, text
	}
	if request.At, err = m.transforms(spec.At, spec.Timeline); err != nil {
		return err
	}
	zorder, err := m.eval(spec.ZOrder)
	if err == nil {
		request.ZOrder, err = asZOrder(zorder)
	}
	if err == nil {
		m.put(request)
	}
	return err
}

// textVariable returns what `show text NAME` shows, or nil if the words name an
// image or no variable.
func (m *machine) textVariable(name []string) value.Value {
	if len(name) != 2 || name[0] != "text" || m.game.Catalog.HasTag("text") {
		return nil
	}
	v, _ := m.Get(name[1])
	if _, isText := v.(value.Str); isText {
		return value.NewRecord("Text", value.Field{Name: "text", Value: v})
	}
	if picture, ok := v.(*value.Record); ok {
		return picture
	}
	return nil
}

func asZOrder(v value.Value) (*int, error) {
	if !isSet(v) {
		return nil, nil
	}
	n, err := asNumber("zorder", v, 0)
	return new(int(min(max(n, -1e9), 1e9))), err
}

// put shows an image now, and counts it as seen.
func (m *machine) put(request stage.Request) {
	request.Layer = m.layerOf(request.Tag(), request.Layer)
	// The seed is no draw, so that adding a picture changes no roll of the dice.
	request.Now, request.Seed = m.state.Clock, mix(m.state.Random^uint64(m.state.Clock))
	for _, word := range request.Name {
		request.Seed = mix(request.Seed + uint64(story.Hash(word)))
	}
	if m.watch.Picture != nil && request.Source != nil {
		m.watch.Picture(request.Source)
	}
	m.state.Stage = m.state.Stage.Show(m, request)
	for _, layer := range m.state.Stage.Layers() {
		m.thread.Used.Steps += stepsPerImage * int64(len(layer.Images))
	}
	if image, ok := m.state.Stage.Find(request.Tag(), request.Layer); ok && len(image.Name) > 0 {
		m.mark(m.persistent.Images, ImageKey(image.Name))
	}
}

// layerOf returns the layer that is named, or else the one that Ren'Py's
// config.tag_layer gives a tag.
func (m *machine) layerOf(tag, named string) string {
	if layers, ok := m.game.constants.Get("config.tag_layer"); ok && named == "" {
		if n, _ := m.state.Heap.Len(layers); n > 0 {
			layer, _ := m.thread.GetItem(layers, value.Str(tag)) // Most tags have none.
			return textIn(layer)
		}
	}
	return named
}

// hide takes the image of a tag off the stage.
func (m *machine) hide(tag, layer string) {
	m.state.Stage = m.state.Stage.Hide(m, tag, m.layerOf(tag, layer), m.state.Clock)
}

// ImageKey returns the name under which an image counts as seen.
func ImageKey(name []string) string {
	key := slices.Clone(name)
	slices.Sort(key[1:])
	return strings.Join(key, " ")
}

// transforms evaluates an `at` list and the inline timeline that follows it.
func (m *machine) transforms(at []*expr.Expr, inline *story.Timeline) ([]value.Value, error) {
	var transforms []value.Value
	for _, e := range at {
		v, err := m.evalFrozen(e)
		if err != nil {
			return nil, err
		}
		transforms = append(transforms, v)
	}
	if inline != nil {
		transforms = append(transforms, timeline.Value(&m.thread, inline, nil))
	}
	return transforms, nil
}

func (m *machine) scene(spec *story.ImageSpec) error {
	m.clearLayer(spec.Layer)
	if len(spec.Name) == 0 && spec.Source == nil {
		return nil
	}
	return m.showImage(spec, true)
}

func (m *machine) clearLayer(layer string) {
	m.state.Stage = m.state.Stage.Clear(layer)
	if layer == stage.Screens {
		m.state.Screens = nil
	}
	if m.state.Window == story.WindowAuto {
		m.state.WindowShown = false
	}
}

func (m *machine) hideImage(spec *story.ImageSpec) error {
	if spec.As != "" || spec.Source == nil {
		m.hide(stage.Request{As: spec.As, Name: spec.Name}.Tag(), spec.Layer)
		return nil
	}
	source, err := m.evalFrozen(spec.Source)
	if err != nil {
		return err
	}
	// It may have been shown by the same expression, by the same value or by name.
	whole := stage.Request{Source: source}.Tag()
	word, _, _ := strings.Cut(strings.TrimSpace(whole), " ")
	for _, tag := range []string{spec.Source.String(), whole, word} {
		if _, shown := m.state.Stage.Find(tag, m.layerOf(tag, spec.Layer)); shown {
			m.hide(tag, spec.Layer)
			break
		}
	}
	return nil
}

func (m *machine) showLayer(s *story.ShowLayer) error {
	at, err := m.transforms(s.Transforms, s.Timeline)
	if err == nil {
		m.state.Stage = m.state.Stage.SetLayerTransform(m, s.Layer, at, m.state.Clock, s.Camera)
	}
	return err
}

// showAttributes changes a speaker's picture. One that is off stage comes on
// only if appear is set and it is no side image.
func (m *machine) showAttributes(character *value.Record, attributes []string, appear bool) {
	tag := character.Text("image", "")
	if tag == "" || len(attributes) == 0 {
		return
	}
	if _, shown := m.state.Stage.Find(tag, m.layerOf(tag, "")); shown || appear && !m.onlySideImage(character, tag) {
		m.put(stage.Request{Name: append([]string{tag}, attributes...), Strict: !appear})
	} else {
		m.state.Stage = m.state.Stage.Remember(m, tag, attributes, !appear)
	}
}

// onlySideImage reports whether a character is pictured in the window and not on
// stage: by its option, or because all its images are side images.
func (m *machine) onlySideImage(character *value.Record, tag string) bool {
	return character.Flag("side_image", false) || !m.game.Catalog.HasTag(tag) && m.game.Catalog.HasTag("side")
}

// transitionOf returns a statement's `with` clause, and whether it plays before
// the statement.
func transitionOf(statement story.Statement) (transition *expr.Expr, first bool) {
	switch s := statement.(type) {
	case *story.Say:
		return s.With, true
	case *story.Menu:
		if s.With == nil && s.Caption != nil {
			return s.Caption.With, true
		}
		return s.With, true
	case *story.Show:
		return s.With, false
	case *story.Scene:
		return s.With, false
	case *story.Hide:
		return s.With, false
	case *story.ShowLayer:
		return s.With, false
	case *story.Window:
		return s.With, false
	case *story.UseScreen:
		if s.Verb != story.CallScreen {
			return s.With, false
		}
	}
	return nil, false
}

func (r *Runner) transitionClause(statement story.Statement) error {
	// A change of expression is part of the picture that the transition leads to.
	if s, ok := statement.(*story.Say); ok {
		character, err := r.speaker(s)
		if err != nil {
			return err
		}
		r.showAttributes(character, s.Attributes, s.ShowsImage)
	}
	transition, _ := transitionOf(statement)
	return r.transition(transition)
}

func (r *Runner) transition(e *expr.Expr) error {
	v, err := r.eval(e)
	if err != nil {
		return err
	}
	in, err := r.transitionTo(v)
	if err != nil || in.Kind != Transition {
		return err
	}
	return r.wait(in)
}

// transitionTo prepares a transition from what the player last saw. None plays
// nothing, and makes the present picture the start of the next one.
// Of a dict by layer, the story waits only for the entry None.
func (m *machine) transitionTo(transition value.Value) (Interaction, error) {
	if layers, ok := transition.(value.Dict); ok {
		whole, err := m.startLayerTransitions(layers)
		if whole == nil || err != nil {
			return Interaction{}, err
		}
		transition = whole
	}
	if transition == value.None {
		m.shown = m.state.Snapshot()
		return Interaction{}, nil
	}
	transition = m.state.Heap.Freeze(transition)
	duration, ok := builtin.TransitionDuration(transition)
	if !ok {
		return Interaction{}, m.notATransition(transition)
	}
	return Interaction{Kind: Transition, Transition: transition, From: new(m.shown), Timed: true, Duration: duration}, nil
}

// startTransition plays a transition, or a dict of them, while the story goes on.
func (m *machine) startTransition(transition value.Value) (err error) {
	if layers, ok := transition.(value.Dict); ok {
		transition, err = m.startLayerTransitions(layers)
	}
	if isSet(transition) {
		m.notify(Notice{Transition: m.state.Heap.Freeze(transition)})
	}
	return err
}

// startLayerTransitions starts the longest of those for named layers, on the whole
// picture. It returns the one for no layer, or nil.
func (m *machine) startLayerTransitions(layers value.Dict) (whole value.Value, err error) {
	var longest Notice
	var most time.Duration
	names, transitions := m.state.Heap.Entries(layers)
	for i, transition := range transitions {
		transition = m.state.Heap.Freeze(transition)
		switch duration, ok := builtin.TransitionDuration(transition); {
		case !ok && transition != value.None:
			return nil, m.notATransition(transition)
		case names[i] == value.None:
			whole = transition
		case duration > most:
			longest, most = Notice{Transition: transition}, duration
		}
	}
	if most > 0 && !isSet(whole) {
		m.notify(longest)
	}
	return whole, nil
}

func (m *machine) notATransition(v value.Value) error {
	return expr.Errorf("TypeError", "%s is not a transition", m.state.Heap.Repr(v))
}

func (r *Runner) pause(s *story.Pause) error {
	seconds, err := r.eval(s.Seconds)
	if err != nil {
		return err
	}
	duration, err := asDuration("a pause", seconds)
	if err != nil {
		return err
	}
	return r.wait(Interaction{Kind: Pause, Timed: isSet(seconds), Duration: duration})
}

func (r *Runner) movie(s *story.Movie) error {
	v, err := r.eval(s.File)
	if err != nil {
		return err
	}
	file, err := asText("a movie's file", v)
	if err != nil {
		return err
	}
	return r.wait(Interaction{Kind: Movie, File: file, Unskippable: s.Unskippable})
}
