package player

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/level"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// levelEasing is how long the camera takes to close in, and an object to fade.
const levelEasing = time.Second

// scene is a level on stage. What the player can change of it is in the story's
// variables; this holds only what eases after them.
type scene struct {
	level.Place
	source *value.Record
	node   display.Node
	moment level.Moment

	available []bool
	names     []string // Of the points that are available.
	focus     int      // The point that the camera closes in on.
	closeness float64
	drawnAt   time.Duration // As handed to Step.
}

// levels is what a look has of an adventure.
type levels struct {
	scene, lastScene *scene
	levelMoves       bool
	maps             []string
	loaded           map[string]*tiled.Level
}

// levelOn returns the image of the level on a stage, or nil.
func levelOn(s stage.Stage) (*stage.Image, *value.Record) {
	for _, layer := range s.Layers() {
		for _, image := range layer.Images {
			if source, ok := image.Source.(*value.Record); ok && source.Kind == story.LevelKind && !image.Leaving {
				return image, source
			}
		}
	}
	return nil, nil
}

// levelIn returns the level in a file, which is nil if it cannot be played.
func (p *Player) levelIn(file string) *tiled.Level {
	l := p.look
	found, known := l.loaded[file]
	if !known {
		loaded, faults := tiled.Load(p.game.Assets, file)
		if faults.HasErrors() {
			p.options.Warn(faults.Errors().Error())
		} else {
			found = loaded
		}
		l.loaded[file] = found
	}
	return found
}

func (p *Player) newScene(source *value.Record) *scene {
	loaded := p.levelIn(source.Text("map", ""))
	if loaded == nil {
		return nil
	}
	size := p.look.size
	w, h := p.look.cache.Get(loaded.Backdrop).Size()
	backdrop := display.Size{W: cmp.Or(w, max(loaded.Width, 0), size.W), H: cmp.Or(h, max(loaded.Height, 0), size.H)}
	return &scene{Place: level.Place{Level: loaded, Size: backdrop, Stage: size}, source: source}
}

// drawnLevel returns the picture of a level that is on stage, or has just left it.
func (l *look) drawnLevel(source *value.Record) display.Node {
	for _, s := range []*scene{l.scene, l.lastScene} {
		if s != nil && s.source == source {
			return s.node
		}
	}
	return nil
}

func (p *Player) numberIn(variable string) float64 {
	if n, _ := value.Number(orNone(p.variable(variable))); math.Abs(n) < math.MaxInt32 {
		return n
	}
	return 0
}

// followLevel draws the level on stage, before the screens that stand on it are laid out.
func (p *Player) followLevel() {
	l, state := p.look, p.runner.State()
	l.levelMoves = false
	image, source := levelOn(state.Stage)
	passed := 1.0 // A level that has just come is as it should be at once.
	if l.scene != nil && l.scene.source == source {
		passed = min(p.now-l.scene.drawnAt, longestEase).Seconds() / levelEasing.Seconds()
	} else if l.scene, l.lastScene = nil, cmp.Or(l.scene, l.lastScene); source != nil {
		l.scene = p.newScene(source)
	}
	s := l.scene
	if s == nil {
		return
	}
	if p.isOn(reducedMotion) {
		passed = 1
	}
	p.findPoints(s)
	m := &s.moment
	m.Walking, m.Night = source.Flag("walking", false) && len(s.Entries) > 0, source.Flag("night", false)
	m.X, m.Left = p.numberIn(story.WalkerX), p.variable(story.WalkerLeft) == value.Bool(true)
	m.Strode, m.Outlines = p.walk.strode, p.walk.debugging
	moving := false
	ease := func(v *float64, on bool) {
		if on {
			*v, moving = min(*v+passed, 1), moving || *v+passed < 1
		} else {
			*v, moving = max(*v-passed, 0), moving || *v-passed > 0
		}
	}
	for i, on := range s.available {
		ease(&m.Presence[i], on)
	}
	switch {
	case m.Walking:
		log := logOn(state)
		if log != nil {
			id, _ := p.variable(story.WalkerFocus).(value.Int)
			s.focus = slices.IndexFunc(s.Points, func(point tiled.Point) bool { return point.ID == int(id) })
		}
		ease(&s.closeness, log != nil)
		m.Camera, m.Brightness = s.Follow(m.X).Toward(s.Beside(s.focus, m.X), s.closeness), 1
	case p.isOn(reducedMotion):
		m.Camera, m.Brightness, _ = s.Pan(0)
	default:
		var pans bool
		m.Camera, m.Brightness, pans = s.Pan(max(p.clock()-image.Shown, 0))
		moving = moving || pans
	}
	s.drawnAt, s.node, l.levelMoves = p.now, s.Draw(*m, p.levelPicture), moving && p.overlays.page == nil
}

// longestEase bounds one step of easing, which may come after a long rest.
const longestEase = 100 * time.Millisecond

// findPoints asks the level's screen which of its points are available. The button of
// each returns its id.
func (p *Player) findPoints(s *scene) {
	s.available, s.names = make([]bool, len(s.Points)), make([]string, len(s.Points))
	if s.moment.Presence == nil {
		s.moment.Presence, s.focus = make([]float64, len(s.Points)), level.None
	}
	name := s.source.Text("points", "")
	if name == "" {
		return
	}
	summary := screen.Summarize(p.look.host, []screen.Instance{{Key: name, Name: name}})
	p.reportScreenFaults(summary.Faults)
	for _, offer := range summary.Offers {
		action, ok := offer.Trigger.Actions[0].(*value.Record)
		if !ok || action.Kind != "Return" {
			continue
		}
		if i := slices.IndexFunc(s.Points, func(point tiled.Point) bool { return action.Get("value") == value.Int(point.ID) }); i >= 0 {
			s.available[i], s.names[i] = true, offer.Label
		}
	}
}

func (p *Player) levelPicture(file string, over display.Rect) display.Node {
	l := p.look
	if found := l.cache.Get(file); found.Err() == nil {
		w, h := found.Size()
		return &display.Picture{Picture: found, Src: display.Rect{W: w, H: h}, Dst: over}
	}
	// It is drawn at the size that it shows at, so that its name can be read.
	zoom := l.scene.moment.Camera.Zoom
	room := display.Size{W: over.W * zoom, H: over.H * zoom}
	source := record("Placeholder", field("base", value.Str("bg")), field("text", value.Str(file)))
	g := display.NewGroup(l.painter.Draw(l.host, source, room, 0, 0).Node)
	g.Matrix = display.Scale(1/zoom, 1/zoom).Then(display.Translate(over.X, over.Y))
	return g
}

// levelFiles returns the pictures of the level on stage, and the backdrops that it leads to.
func (p *Player) levelFiles() []string {
	s := p.look.scene
	if s == nil {
		return nil
	}
	if p.look.maps == nil {
		p.look.maps = tiled.Maps(p.game.Assets)
	}
	files := s.Pictures()
	for _, file := range p.look.maps {
		leads := slices.ContainsFunc(s.Points, func(point tiled.Point) bool { return tiled.Key(point.To.Level) == tiled.NameOf(file) })
		if leads && p.levelIn(file) != nil {
			files = append(files, p.levelIn(file).Backdrop)
		}
	}
	return files
}

// walking returns the level whose points the story waits on, or nil.
func (p *Player) walking() *scene {
	s, in := p.look.scene, p.runner.Interaction()
	if _, source := levelOn(p.runner.State().Stage); s == nil || s.source != source || !s.moment.Walking ||
		in.Kind != runner.CallScreen || in.Screen != source.Text("points", "") {
		return nil
	}
	return s
}
