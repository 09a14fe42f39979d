package graph

import (
	"cmp"
	"math"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// Scene is a label with its menus and conditions folded into it, so that only its
// ways out are left.
type Scene struct {
	*Node
	Exits   []*Exit
	Opening string    // Its first line, without text tags.
	End     diag.Span // Just after its last statement.
}

// Exit is a way out of a scene.
type Exit struct {
	Kind            EdgeKind
	Text, Condition string
	// To is a label, an ending, a return, or unknown.
	To *Node
	// Arm is the choice or the branch that it stands in, if it alone does.
	Arm diag.Span
	// By is the target of a jump or a call, or a return. It is nowhere if the story runs on.
	By diag.Span
	// Written says that By is in a statement of its own, and not in Python or a screen.
	Written     bool
	Unreachable bool

	order int32
}

// Scenes maps a game by its labels alone, in the order they are written.
func Scenes(g *runner.Game, loading diag.List) []*Scene {
	var scenes []*Scene
	for _, n := range Build(g, loading).Nodes {
		if n.Kind == Label {
			scenes = append(scenes, &Scene{Node: n, Exits: exitsOf(n)})
		}
	}
	statementsOf(g.Story, scenes, func(scene *Scene, statement story.Statement) {
		scene.End = statement.Place()
		scene.End.Start = scene.End.End
		say, _ := statement.(*story.Say)
		if menu, ok := statement.(*story.Menu); ok {
			say = menu.Caption
		}
		if say != nil && scene.Opening == "" {
			scene.Opening = plain(say.Text)
		}
	})
	return scenes
}

func exitsOf(label *Node) (exits []*Exit) {
	met := map[*Node]bool{}
	var walk func(n *Node, within Exit)
	walk = func(n *Node, within Exit) {
		for _, e := range n.Edges {
			exit := within
			switch {
			case e.joined:
				exit = Exit{Kind: Onward}
			case e.Kind == Calls || e.Kind == Action:
				exit = Exit{Kind: e.Kind, Condition: e.Condition}
				if n.Kind == Screen {
					exit.Text = n.Text
				}
			case n.Kind == Condition && n.Text == "while" && e.Condition == "": // The story goes on when a loop is done.
			case e.Kind != Onward:
				exit = Exit{Kind: e.Kind, Text: e.Text, Condition: e.Condition, Arm: e.Span}
			}
			switch e.To.Kind {
			case Menu, Condition, Call, Screen:
				if !met[e.To] {
					met[e.To] = true
					walk(e.To, exit)
				}
			case Unknown:
				if len(e.To.Edges) > 0 {
					walk(e.To, exit)
					continue
				}
				fallthrough
			default:
				exit.To, exit.By, exit.Unreachable = e.To, cmp.Or(e.Target, e.ends), e.Unreachable
				exit.Written, exit.order = e.written, orderOf(e, exit)
				exits = withExit(exits, exit)
			}
		}
	}
	walk(label, Exit{Kind: Onward})
	// A walk meets what follows a menu before the menu's second choice.
	slices.SortStableFunc(exits, func(a, b *Exit) int { return cmp.Compare(a.order, b.order) })
	return exits
}

// orderOf returns where in the script an exit is taken. A button's target is written elsewhere.
func orderOf(e *Edge, exit Exit) int32 {
	at := cmp.Or(exit.By, exit.Arm)
	if e.Kind == Calls || e.Kind == Action {
		at = e.Span
	}
	if at.Source == nil {
		return math.MaxInt32
	}
	return at.Start
}

func withExit(exits []*Exit, exit Exit) []*Exit {
	for _, had := range exits {
		if had.Kind == exit.Kind && had.To == exit.To && had.Arm == exit.Arm && (had.By == exit.By || exit.Kind == Calls) {
			had.Unreachable = had.Unreachable && exit.Unreachable
			return exits
		}
	}
	return append(exits, &exit)
}

// statementsOf visits each statement with the scene that it stands under, which may be nil.
func statementsOf(s *story.Story, scenes []*Scene, visit func(*Scene, story.Statement)) {
	named := make(map[string]*Scene, len(scenes))
	for _, scene := range scenes {
		named[scene.ID] = scene
	}
	for _, script := range s.Scripts {
		var under *Scene
		for statement := range script.Body.All() {
			if label, ok := statement.(*story.Label); ok {
				under = cmp.Or(named[label.Name], under)
			}
			if under != nil {
				visit(under, statement)
			}
		}
	}
}

// Walk notes the scenes and the exits that a playthrough takes.
type Walk struct {
	Scenes []*Scene // In the order they are first entered.
	Exits  map[*Exit]bool

	game    *runner.Game
	under   map[story.Statement]*Scene
	entered map[*Scene]bool
	last    story.Statement
}

// NewWalk returns a walk that has not begun.
func NewWalk(g *runner.Game, scenes []*Scene) *Walk {
	w := &Walk{game: g, under: map[story.Statement]*Scene{}, entered: map[*Scene]bool{}, Exits: map[*Exit]bool{}}
	statementsOf(g.Story, scenes, func(scene *Scene, statement story.Statement) { w.under[statement] = scene })
	return w
}

// Step is told of each position before it runs.
func (w *Walk) Step(at runner.Position) {
	statement := w.game.Statement(at)
	from, to := w.under[w.last], w.under[statement]
	if to == nil {
		return
	}
	if !w.entered[to] {
		w.entered[to], w.Scenes = true, append(w.Scenes, to)
	}
	if _, returned := w.last.(*story.Return); from != nil && !returned {
		if exit := from.exitTo(to, w.last.Place()); exit != nil {
			w.Exits[exit] = true
		}
	}
	w.last = statement
}

// exitTo returns the exit by which the statement at a place has led to a scene, if it has left this one.
func (s *Scene) exitTo(to *Scene, place diag.Span) (likeliest *Exit) {
	for _, exit := range s.Exits {
		switch {
		case exit.To != to.Node:
		case exit.By.Source == place.Source && place.Start <= exit.By.Start && exit.By.Start < place.End:
			return exit
		case s != to && (likeliest == nil || exit.Arm.Source != nil && exit.Arm.Start <= place.Start):
			likeliest = exit
		}
	}
	return likeliest
}
