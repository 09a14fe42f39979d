package edit

import (
	"slices"

	"github.com/novella-vn/novella/internal/story"
)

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

// Scenes returns every label and named menu with its ways, but no items and no ending's routes.
func (p *Project) Scenes() (scenes []Scene) {
	for _, f := range p.chapters() {
		for _, n := range f.load().scenes {
			scenes = append(scenes, p.outline(n))
		}
	}
	return scenes
}

func (p *Project) outline(n *node) Scene {
	kind, last := n.ending()
	return Scene{Name: n.label.Name, Ref: n.ref(), EndLine: n.lastOfScene().endLine(), Ending: Ending{Kind: kind, Ref: last.ref()}, Ways: p.ways(n)}
}

// Scene returns the scene of a label.
func (p *Project) Scene(name string) (Scene, error) {
	n, err := p.scene(name)
	if err != nil {
		return Scene{}, err
	}
	scene := p.outline(n)
	scene.Items, scene.Ending.Routes = p.readAll(n.contents()), p.routes(n)
	return scene, nil
}

// SceneAt returns the name of the innermost scene that a line lies in, or "".
func (p *Project) SceneAt(file string, line int) string {
	if f := p.file(file); f != nil {
		for _, n := range slices.Backward(f.scenes) {
			if n.ref().Line <= line && line <= n.lastOfScene().endLine() {
				return n.label.Name
			}
		}
	}
	return ""
}

func (n *node) isStorylet() bool { return n.label != nil && n.label.Storylet != nil }

// beginsScene reports whether the story runs on into n as into another scene.
func (n *node) beginsScene() bool { return n.label != nil && !n.isStorylet() }

// isAside reports whether n is no part of a scene that it stands after.
func (n *node) isAside() bool {
	return n.isStorylet() || n.parent.kind == fileKind && n.kind == Script && n.statement == nil
}

// contents returns what a scene holds: its block, and what follows as far as the next
// label. Many scripts do not indent under their labels.
func (n *node) contents() []*node {
	nodes := slices.Clone(n.children)
	if n.kind == Menu {
		nodes = []*node{n}
	}
	kept := len(nodes) // Comments after these may belong to what comes next.
	for next := n.sibling(1); next != nil && !next.beginsScene() && !n.isStorylet(); next = next.sibling(1) {
		if next.isAside() {
			nodes = nodes[:kept]
		} else if nodes = append(nodes, next); next.kind != Comment {
			kept = len(nodes)
		}
	}
	return nodes[:kept]
}

// lastOfScene returns the node with which a scene's text ends.
func (n *node) lastOfScene() *node {
	if all := n.contents(); len(all) > 0 && all[len(all)-1].last > n.last {
		return all[len(all)-1]
	}
	return n
}

// own returns the statements of a scene, as far as the first label among them.
func (n *node) own() []*node {
	all := slices.DeleteFunc(n.contents(), func(c *node) bool { return c.kind == Comment || c.isStorylet() })
	if i := slices.IndexFunc(all, func(c *node) bool { return c != n && c.beginsScene() }); i >= 0 {
		return all[:i]
	}
	return all
}

// endOf returns the slot after the last statement of a scene, a choice or a branch.
func endOf(n *node) slot {
	if last := lastStatement(n.block()); last != nil {
		return after(last)
	} else if len(n.children) > 0 {
		return before(n.children[0])
	}
	return slot{parent: n}
}

// block returns the statements of a scene, a choice or a branch.
func (n *node) block() []*node {
	if n.label != nil {
		return n.own()
	}
	return n.statements()
}

// leaves reports whether n is a jump or a return.
func (n *node) leaves() bool {
	_, jumps := n.statement.(*story.Jump)
	return jumps || n.kind == Return
}

// falls reports whether the story may come out at the end of some statements.
func falls(nodes []*node) bool {
	reached := true
	for _, n := range nodes {
		if !n.isStorylet() {
			reached = (reached || n.holdsLabel()) && n.letsThrough()
		}
	}
	return reached
}

func (n *node) holdsLabel() bool {
	return !n.walk(func(inner *node) bool { return !inner.beginsScene() })
}

func (n *node) letsThrough() bool {
	switch n.kind {
	case Label, Cutscene:
		return falls(n.children)
	case If, Menu:
		menu, isMenu := n.statement.(*story.Menu)
		mayPass := isMenu && menu.Set != nil || !slices.ContainsFunc(n.arms(), func(arm *node) bool { return arm.condition == nil })
		return mayPass || !n.armsLeave()
	}
	return !n.leaves()
}

// armsLeave reports whether n is a menu or an if whose every choice or branch leads away.
func (n *node) armsLeave() bool {
	arms := n.arms()
	return len(arms) > 0 && !slices.ContainsFunc(arms, func(arm *node) bool { return falls(arm.children) })
}

// runsOn returns the label that a scene runs on into, or nil.
func (n *node) runsOn() *node {
	if !falls(n.own()) {
		return nil
	}
	s := endOf(n)
	for parent, next := s.parent, s.next; ; parent, next = parent.parent, parent.sibling(1) {
		for ; next != nil && parent.kind != If && parent.kind != Menu; next = next.sibling(1) {
			if next.beginsScene() {
				return next
			} else if next.kind != Comment && !next.isAside() {
				return nil
			}
		}
		if !hasBody(parent.kind) || parent.isStorylet() {
			return nil
		}
	}
}

// needlessReturn returns a scene's closing return if what stands just before it leads away.
func (n *node) needlessReturn() *node {
	own := n.own()
	if last := len(own) - 1; last > 0 && own[last].code() == "return" && !own[last-1].letsThrough() &&
		own[last].note() == nil && n.file.Comment(own[last].line()) == "" {
		return own[last]
	}
	return nil
}

// targetOf returns where a jump or a call leads.
func targetOf(s story.Statement) story.Target {
	switch s := s.(type) {
	case *story.Jump:
		return s.Target
	case *story.Call:
		return s.Target
	}
	return story.Target{}
}

func (p *Project) ways(scene *node) (ways []Way) {
	var visit func(nodes []*node, under Way)
	visit = func(nodes []*node, under Way) {
		for _, n := range nodes {
			way := under
			switch {
			case n.isStorylet():
				continue
			case n.beginsScene() && n != scene:
				return
			case n.kind == Choice:
				way.Kind, way.Arm, way.Text, way.Condition = ByChoice, n.ref(), p.typed(n.choice.Text), story.Source(n.condition)
			case n.kind == Branch:
				way.Kind, way.Arm, way.Text, way.Condition = ByBranch, n.ref(), "", story.Source(n.condition)
			case n.kind == Call:
				way.Kind = ByCall
			}
			if n.kind == Jump || n.kind == Call {
				way.To, way.Ref = targetOf(n.statement).Label, n.ref()
				ways = append(ways, way)
			}
			visit(n.children, way)
		}
	}
	visit(scene.own(), Way{Kind: ByJump, From: scene.label.Name})
	if next := scene.runsOn(); next != nil {
		ways = append(ways, Way{Kind: ByRunningOn, From: scene.label.Name, To: next.label.Name, Ref: scene.ref()})
	}
	return ways
}
