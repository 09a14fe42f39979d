package edit

import (
	"errors"
	"fmt"
	"slices"
)

// EndingKind is a way for a scene to end.
type EndingKind string

// The endings. The last two are only ever read.
const (
	GoTo     EndingKind = "goto"    // One route.
	Choose   EndingKind = "choose"  // A route for each choice.
	BranchTo EndingKind = "branch"  // Routes with conditions, then one without.
	End      EndingKind = "end"     // No route.
	RunsOn   EndingKind = "runs-on" // One route, to the next scene in the file.
	Other    EndingKind = "other"   // It leads away, but holds more than routes.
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
	Effects   []Item `json:"effects,omitempty"` // What happens on the way.
}

// ending returns how a scene ends, and with which statement, if any.
func (n *node) ending() (EndingKind, *node) {
	own := n.own()
	last := lastStatement(own)
	// A return after a menu that may have nothing to offer only keeps the scene from running on.
	if i := len(own) - 2; i >= 0 && last.code() == "return" && own[i].kind == Menu && own[i].armsLeave() {
		last = own[i]
	}
	switch {
	case last == nil, last.letsThrough() && (last.kind != Menu || !last.armsLeave()):
		if n.runsOn() != nil {
			return RunsOn, nil
		}
		return End, nil
	case last.kind == Jump:
		return GoTo, last
	case last.kind == Return:
		return End, last
	case len(last.arms()) == 0 || slices.ContainsFunc(last.arms(), func(arm *node) bool { return !arm.isRoute() }):
		return Other, last
	case last.kind == Menu:
		return Choose, last
	}
	return BranchTo, last
}

// isRoute reports whether a choice or a branch is plain lines, and then a jump or a return.
func (n *node) isRoute() bool {
	last := n.lastStatement()
	return last != nil && (last.kind == Jump || last.kind == Return) &&
		!slices.ContainsFunc(n.children, func(c *node) bool { return len(c.children) > 0 })
}

// effects returns what a route holds before it leads away.
func (n *node) effects() []*node {
	return slices.DeleteFunc(slices.Clone(n.children[:n.lastStatement().index]), func(c *node) bool { return c.kind == passKind })
}

func (p *Project) routes(scene *node) (routes []Route) {
	switch kind, last := scene.ending(); kind {
	case GoTo:
		return []Route{{Scene: targetOf(last.statement).Label}}
	case RunsOn:
		return []Route{{Scene: scene.runsOn().label.Name}}
	case Choose, BranchTo:
		for _, arm := range last.arms() {
			routes = append(routes, p.route(arm))
		}
	}
	return routes
}

func (p *Project) route(arm *node) Route {
	item := p.readLine(arm)
	return Route{targetOf(arm.lastStatement().statement).Label, item.Text, item.Condition, p.readAll(arm.effects())}
}

// leadsTo returns the statement that goes to a scene, or with none ends the story.
func leadsTo(scene string) Item {
	if scene == "" {
		return Item{Kind: Return}
	}
	return Item{Kind: Jump, Target: scene}
}

func (r Route) arm(kind Kind) Item {
	return Item{Kind: kind, Text: r.Text, Condition: r.Condition, Body: append(slices.Clone(r.Effects), leadsTo(r.Scene))}
}

// item returns the statement that an ending is.
func (e Ending) item() (Item, error) {
	whole, arm, routes := Item{Kind: Menu}, Choice, e.Routes
	switch {
	case e.Kind == End:
		return leadsTo(""), nil
	case e.Kind != GoTo && e.Kind != Choose && e.Kind != BranchTo:
		return Item{}, fmt.Errorf("a scene cannot be given the ending %q", e.Kind)
	case len(routes) == 0:
		return Item{}, errors.New("choose where the story goes next")
	case e.Kind == GoTo:
		return leadsTo(routes[0].Scene), nil
	case e.Kind == BranchTo:
		if whole.Kind, arm = If, Branch; routes[len(routes)-1].Condition != nil {
			routes = append(slices.Clone(routes), Route{})
		}
	}
	for i, r := range routes {
		if arm == Branch && r.Condition == nil && (i == 0 || i < len(routes)-1) {
			return Item{}, errors.New("each branch but the last needs a condition, and there must be two")
		}
		whole.Body = append(whole.Body, r.arm(arm))
	}
	return whole, nil
}

// SetEnding gives a scene an ending in place of the one that it has.
func (p *Project) SetEnding(scene string, ending Ending) (*Change, error) {
	return p.doTo("Change ending", scene, func(d *draft, n *node) error {
		d.focus = d.pin(n)
		if kind, _ := n.ending(); kind == ending.Kind && (kind == RunsOn || kind == Other || kind == End) {
			return nil
		}
		return d.setEnding(n, ending)
	})
}

func (d *draft) setEnding(scene *node, ending Ending) error {
	item, err := ending.item()
	if err != nil {
		return err
	}
	for _, r := range ending.Routes {
		if err := d.checkTarget(r.Scene); err != nil && !slices.ContainsFunc(d.routes(scene), func(had Route) bool { return had.Scene == r.Scene }) {
			return err
		}
	}
	switch kind, last := scene.ending(); {
	case kind == Other:
		return errors.New("the scene ends with more than ways to other scenes; change that part among its lines")
	case last == nil:
		_, err = d.insert(endOf(scene), item)
	case last.leaves() && !hasBody(item.Kind):
		d.apply(last.file, redirected(last, item.Target))
	case last.kind == item.Kind:
		err = d.setRoutes(last, item.Body)
	case last == scene:
		return errors.New("this scene is a menu, so it can only end with a choice")
	default:
		err = d.replaceEnding(last, item)
	}
	return err
}

// replaceEnding keeps the caption of a menu as a line, and the comment of a jump.
func (d *draft) replaceEnding(last *node, item Item) error {
	old := d.pin(last)
	if comment := commentText(last.file.Comment(last.line())); item.Kind == If {
		item.Body[0].Comment = comment
	} else {
		item.Comment = comment
	}
	if caption := last.caption(); caption != "" || last.note() != nil || last.index == 0 {
		at, err := d.replace(last, item)
		if err == nil && caption != "" {
			d.put(before(d.find(at)), passage{text: caption, first: Say, last: Say})
		}
		return err
	}
	// This way it is set apart from the lines before it, or not, as its kind asks.
	_, err := d.insert(after(last), item)
	if err == nil {
		d.remove(d.find(old), false)
	}
	return err
}

// setRoutes makes the arms of a menu or an if into those wanted. It touches only those that differ.
func (d *draft) setRoutes(whole *node, want []Item) error {
	arms := whole.arms()
	same := func(arm *node, item Item) bool {
		return d.sameItems(arm, []Item{d.route(arm).arm(arm.kind)}, []Item{item})
	}
	// With the ends set aside, one that is added or taken away does not disturb the rest.
	var next *pin
	for len(arms) > 0 && len(want) > 0 && same(arms[len(arms)-1], want[len(want)-1]) {
		next, arms, want = d.pin(arms[len(arms)-1]), arms[:len(arms)-1], want[:len(want)-1]
	}
	var prev *pin
	for len(arms) > 0 && len(want) > 0 && same(arms[0], want[0]) {
		prev, arms, want = d.pin(arms[0]), arms[1:], want[1:]
	}
	var pins []*pin
	for _, arm := range arms {
		pins = append(pins, d.pin(arm))
	}
	// An else stays the last.
	if last := len(pins) - 1; whole.kind == If && next == nil {
		if err := d.setRoute(pins[last], want[len(want)-1]); err != nil {
			return err
		}
		next, pins, want = pins[last], pins[:last], want[:len(want)-1]
	}
	for ; len(pins) > 0 && len(want) > 0; prev, pins, want = pins[0], pins[1:], want[1:] {
		if err := d.setRoute(pins[0], want[0]); err != nil {
			return err
		}
	}
	var err error
	switch {
	case len(want) == 0:
		d.removeAll(pins)
	case prev != nil:
		_, err = d.insert(after(d.find(prev)), want...)
	default:
		_, err = d.insert(above(d.find(next)), want...)
	}
	return err
}

// sameItems reports whether two lists of items would be written alike beside n.
func (d *draft) sameItems(n *node, a, b []Item) bool {
	first, second := d.printer(before(n)), d.printer(before(n))
	first.items(a, "", false)
	second.items(b, "", false)
	return second.err == nil && first.out.String() == second.out.String()
}

func (d *draft) setRoute(at *pin, want Item) error {
	arm := d.find(at)
	want.Comment = d.readLine(arm).Comment
	if _, err := d.update(arm, want); err != nil {
		return err
	}
	arm = d.find(at)
	effects, exit := want.Body[:len(want.Body)-1], want.Body[len(want.Body)-1]
	d.apply(arm.file, redirected(arm.lastStatement(), exit.Target))
	arm = d.find(at)
	had, last := arm.effects(), d.pin(arm.lastStatement())
	for len(had) > 0 && len(effects) > 0 && d.sameItems(arm, d.readAll(had[:1]), effects[:1]) {
		had, effects = had[1:], effects[1:]
	}
	var pins []*pin
	for _, n := range had {
		pins = append(pins, d.pin(n))
	}
	if d.removeAll(pins); len(effects) == 0 {
		return nil
	}
	_, err := d.insert(before(d.find(last)), effects...)
	return err
}
