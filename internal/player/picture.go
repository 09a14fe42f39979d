package player

import (
	"image/color"
	"time"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/transition"
	"github.com/novella-vn/novella/internal/value"
)

const (
	// mostLayouts bounds the layouts of one step, for screens whose timers and
	// `on` actions keep setting each other off.
	mostLayouts = 8
	// lookAhead is how many statements are searched for pictures to prepare.
	lookAhead = 48
	// menuBlur is the radius of the blur behind the game menu, on the default stage.
	menuBlur = 12
)

// picture is the last frame, in the parts that are used again.
type picture struct {
	root      display.Node
	scene     display.Node // The story without the player's menus, for thumbnails.
	stage     display.Node // The layers under the dialogue window.
	backdrop  display.Node // What a page of the game menu stands on.
	instances []screen.Instance
	screens   *screen.Frame

	at, next time.Duration // The story times at which it was made and goes out of date.
	failures uint64

	// When each key of [Player.age] began: those of earlier layouts, and of this one.
	ages, asked map[string]time.Duration
	ticking     bool // A screen changes with the clock.

	// A transition of the session, such as into a menu. The story does not wait for it.
	change value.Value
	from   display.Node
	began  time.Duration // As handed to Step.
}

// due notes a story time at which the picture changes.
func (p *Player) due(t time.Duration) { p.picture.next = min(p.picture.next, t) }

// change starts a transition from the picture on show to whatever comes next.
func (p *Player) change(t value.Value) {
	p.stale = true
	if p.picture.root != nil && !p.pace.skipping() {
		p.picture.change, p.picture.from, p.picture.began = p.preferred(t), p.picture.root, p.now
	}
}

// Opening returns what the first step will show, unless it moves the story on.
func (p *Player) Opening() display.Node {
	p.settle()
	return p.picture.root
}

// settle brings the picture up to date.
func (p *Player) settle() {
	pic := &p.picture
	if !p.stale && p.clock() >= pic.next && p.clock() != pic.at {
		p.stale = true
		p.carryOut(p.look.engine.Expired(p.clock()), false)
	}
	if failures := p.look.cache.Failures(); failures != pic.failures {
		pic.failures, p.stale = failures, true
	}
	for i := 0; p.stale && i < mostLayouts; i++ {
		p.stale = false
		p.compose()
		p.reportScreenFaults(pic.screens.Faults)
		p.carryOut(pic.screens.Triggers, false)
	}
}

func (p *Player) compose() {
	l, pic := p.look, &p.picture
	l.host.Refresh(p.runner)
	l.painter.Stage = p.runner.State().Stage
	p.followLevel()
	pic.instances, pic.asked, pic.ticking = p.instances(), nil, false
	pic.screens = l.engine.Layout(l.host, pic.instances, p.clock())
	pic.at, pic.next, p.wait.drawn = p.clock(), pic.screens.Next, true
	if p.inStory() && !p.controls.hidden {
		pic.ages = pic.asked
	}
	if l.levelMoves || pic.ticking {
		p.due(p.clock())
	}

	story, own := display.NewGroup(), display.NewGroup()
	for _, layer := range pic.screens.Layers {
		if layer.ZOrder >= ownZOrder {
			own.Children = append(own.Children, layer.Node)
		} else {
			story.Children = append(story.Children, p.fadedIn(layer))
		}
	}
	switch {
	case p.phase == atMainMenu:
		pic.root = p.onBlack(story, own)
	case p.overlays.page != nil:
		pic.root = p.onBlack(pic.backdrop, own)
	default:
		pic.scene = p.drawStory(story)
		pic.root = display.NewGroup(pic.scene, own)
	}
	if length, _ := builtin.TransitionDuration(pic.change); p.now-pic.began < length {
		pic.root = transition.Draw(pic.change, pic.from, pic.root, l.size, p.now-pic.began, p.transitionEnv(nil))
		p.due(p.clock())
	} else {
		pic.change, pic.from = nil, nil
	}
	l.projector.Sweep()
	l.fonts.Trim()
}

func (p *Player) onBlack(nodes ...display.Node) display.Node {
	black := &display.Fill{Rect: p.look.size.Rect(), Color: color.NRGBA{A: 0xff}}
	return display.NewGroup(append([]display.Node{black}, nodes...)...)
}

// blurStage keeps the scene as the backdrop of a menu that is opening.
func (p *Player) blurStage() {
	blurred := display.NewGroup(p.onBlack(p.picture.stage))
	blurred.Blur = menuBlur * p.game.Config.Scale()
	p.picture.backdrop = blurred
}

// fadedIn returns a layer, faint if it is a called screen that is still coming in.
func (p *Player) fadedIn(layer screen.Layer) display.Node {
	in := p.runner.Interaction()
	if in.Kind != runner.CallScreen || layer.Key != storyKey(in.Screen) || !p.isOn(transitions) {
		return layer.Node
	}
	for _, s := range p.runner.State().Screens {
		if age := p.clock() - s.ShownAt; s.Called && age < in.Duration && !p.wait.whole {
			faint := display.NewGroup(layer.Node)
			faint.Alpha = float64(age) / float64(in.Duration)
			p.due(p.clock())
			return faint
		}
	}
	return layer.Node
}

func (p *Player) drawStory(screens display.Node) display.Node {
	l, in, w := p.look, p.runner.Interaction(), &p.wait
	if in.Kind == runner.Movie {
		return p.drawMovie(in.File)
	}
	state := p.runner.State()
	under, over, next := l.painter.Layers(l.host, state.Stage, p.clock())
	p.picture.stage = under
	p.due(next)
	after := p.onBlack(under, screens, over)
	if in.Kind != runner.Transition {
		return after
	}
	l.otherHost.Look(in.From)
	if w.before == nil {
		w.before = l.otherEngine.Layout(l.otherHost, p.instancesBefore(in.From), w.since).Root
	}
	under, over, _ = l.painter.Layers(l.otherHost, in.From.Stage, p.clock())
	move := func(move *value.Record, progress float64) display.Node {
		under, over := l.painter.Move(l.host, in.From.Stage, state.Stage, move, progress, p.clock())
		return p.onBlack(under, screens, over)
	}
	if p.inStory() {
		p.due(p.clock())
	}
	return transition.Draw(p.preferred(in.Transition), p.onBlack(under, w.before, over), after, l.size, w.elapsed, p.transitionEnv(move))
}

func (p *Player) transitionEnv(move func(*value.Record, float64) display.Node) transition.Env {
	l := p.look
	return transition.Env{
		Move: move, Warp: paint.Warp,
		Image: func(source value.Value, elapsed time.Duration) display.Node {
			return l.painter.Draw(l.host, source, l.size, elapsed, 0).Placed(l.size)
		},
	}
}

// drawMovie draws a movie as large as fits the stage.
func (p *Player) drawMovie(file string) display.Node {
	l, w := p.look, &p.wait
	frame, size, next := l.projector.Frame(file, false, w.elapsed)
	if w.finished = next == display.Never; !w.finished && p.inStory() {
		p.due(p.clock() + next - w.elapsed)
	}
	if frame.Pixels == nil {
		return p.onBlack()
	}
	scale := min(l.size.W/size.W, l.size.H/size.H)
	frame.Dst = display.Rect{W: size.W * scale, H: size.H * scale}
	frame.Dst.X, frame.Dst.Y = (l.size.W-frame.Dst.W)/2, (l.size.H-frame.Dst.H)/2
	return p.onBlack(&frame)
}

// predict has the pictures of the next scenes decoded while the player reads. A
// transition has enough to do, and is when the most memory is in use.
func (p *Player) predict() {
	changing := p.picture.change != nil || p.runner.Interaction().Kind == runner.Transition
	if p.wait.predicted || p.pace.fast || p.phase == atMainMenu || changing && p.options.Ahead == nil {
		return
	}
	p.wait.predicted = true
	ahead := p.look.otherHost
	ahead.Look(p.runner.State())
	var sounds []string
	files := p.levelFiles()
	for _, statement := range p.game.Ahead(p.runner.State().At, lookAhead) {
		if stage, ok := ahead.Preview(statement); ok {
			files = append(files, paint.StageFiles(ahead, stage)...)
		} else if p.options.Ahead != nil {
			sounds = append(sounds, ahead.Sounds(statement)...)
		}
	}
	p.look.cache.Prefetch(files...)
	if len(sounds) > 0 {
		p.options.Ahead(sounds)
	}
}
