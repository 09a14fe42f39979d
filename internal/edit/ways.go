package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Link says how to lead from a scene to another.
type Link struct {
	From      string  `json:"from"`
	Kind      WayKind `json:"kind"`                // A jump if empty.
	Text      string  `json:"text,omitempty"`      // Of a choice. By default it is the scene's name.
	Condition *Part   `json:"condition,omitempty"` // Of a branch, or perhaps of a choice.
}

// Connect adds a way to a scene. A choice or a branch joins those that the scene ends
// with; if there are none, the way that the scene went before becomes one of them.
func (p *Project) Connect(link Link, to string) (*Change, error) {
	return p.do("Connect scenes", func(d *draft) error { return d.connect(link, to) })
}

func (d *draft) connect(link Link, to string) error {
	scene, err := d.scene(link.From)
	if err := cmp.Or(err, d.needTarget(to)); err != nil {
		return err
	}
	kind, last := scene.ending()
	s, route := endOf(scene), Route{Scene: to, Condition: link.Condition}
	if last != nil && last != scene {
		s = above(last)
	}
	var old []Route // Where it goes now, if that is one scene.
	if kind == GoTo || kind == RunsOn {
		old = d.routes(scene)
	}
	switch link.Kind {
	case "", ByJump:
		if len(old) > 0 && old[0].Scene != to {
			d.note("%s no longer leads to %s.", called(link.From), called(old[0].Scene))
		}
		return d.lead(openEnd(scene), to)
	case ByChoice:
		route.Text = cmp.Or(link.Text, titleOf(to))
		if last != nil && last.kind == Menu {
			d.focus, err = d.insert(after(last.children[len(last.children)-1]), route.arm(Choice))
			return err
		} else if last != nil && last.kind != Jump && last.kind != Return {
			return fmt.Errorf("%s does not end with choices; give it another ending first", link.From)
		}
		for i := range old {
			old[i].Text = titleOf(old[i].Scene)
		}
		return d.endWith(scene, Ending{Kind: Choose, Routes: append(old, route)}, len(old))
	case ByBranch:
		switch {
		case link.Condition == nil:
			return errors.New("a branch needs a condition")
		case last != nil && last.kind == If:
			d.focus, err = d.insert(above(last.lastStatement()), route.arm(Branch))
			return err
		case kind != Choose && kind != Other:
			return d.endWith(scene, Ending{Kind: BranchTo, Routes: append([]Route{route}, old...)}, 0)
		}
		return d.addBefore(scene, s, Item{Kind: If, Body: []Item{route.arm(Branch)}})
	case ByCall:
		return d.addBefore(scene, s, Item{Kind: Call, Target: to})
	}
	return fmt.Errorf("scenes cannot be connected by %q", link.Kind)
}

// addBefore puts an item in the slot before a scene's ending.
func (d *draft) addBefore(scene *node, s slot, item Item) (err error) {
	if _, last := scene.ending(); last == scene {
		return errors.New("this scene is a menu, so only a choice can lead from it")
	}
	d.focus, err = d.insert(s, item)
	return err
}

// endWith sets an ending of routes, and turns to one of them.
func (d *draft) endWith(scene *node, ending Ending, route int) error {
	at := d.pin(scene)
	if err := cmp.Or(d.setEnding(scene, ending), d.checkSyntax()); err != nil {
		return err
	}
	if _, last := d.find(at).ending(); last != nil && route < len(last.arms()) {
		d.focus = d.pin(last.arms()[route])
	}
	return nil
}

// openEnd returns the first route of a scene that ends the story, or else the scene.
func openEnd(scene *node) *node {
	if kind, last := scene.ending(); kind == Choose || kind == BranchTo {
		arms := last.arms()
		if i := slices.IndexFunc(arms, func(arm *node) bool { return arm.lastStatement().kind == Return }); i >= 0 {
			return arms[i]
		}
	}
	return scene
}

// Reconnect leads a jump, a call, a return, or the end of a choice, a branch or a scene, to a scene.
func (p *Project) Reconnect(way Ref, to string) (*Change, error) {
	if err := p.needTarget(to); err != nil {
		return nil, err
	}
	return p.doAt("Reconnect", way, func(d *draft, n *node) error { return d.lead(n, to) })
}

// Disconnect removes a call, and makes the story end where any other way led on.
func (p *Project) Disconnect(way Ref) (*Change, error) {
	return p.doAt("Disconnect", way, func(d *draft, n *node) error { return d.lead(n, "") })
}

func (p *Project) needTarget(scene string) error {
	if p.labels()[scene] == nil {
		return noScene(scene)
	}
	return nil
}

// checkTarget is needTarget for a way that may also end the story.
func (p *Project) checkTarget(scene string) error {
	if scene == "" {
		return nil
	}
	return p.needTarget(scene)
}

// lead makes a way go to a scene, or to none.
func (d *draft) lead(n *node, to string) (err error) {
	if n.label != nil || isArm(n.kind) {
		block := n.block()
		switch last := lastStatement(block); {
		case last != nil && last.leaves():
			n = last
		case !falls(block):
			return errors.New("every way through this already leads somewhere; reconnect one of them, or add a choice or a branch")
		default:
			d.focus, err = d.insert(endOf(n), leadsTo(to))
			return err
		}
	}
	switch {
	case n.kind == Call && to == "":
		d.remove(n, false)
	case n.kind == Call || n.leaves():
		d.focus = d.pin(n)
		d.apply(n.file, redirected(n, to))
	default:
		return errors.New("this line is not a way to another scene")
	}
	return nil
}

// redirected makes a jump, a call or a return lead to a scene, or return.
func redirected(n *node, to string) splice {
	name, target := localName(to, before(n).scope()), targetOf(n.statement)
	switch {
	case n.kind == Return && to == "", to != "" && target.Label == to:
		return recoded(n, n.code())
	case to == "":
		return recoded(n, "return")
	case target.Label == "":
		return recoded(n, "jump "+name)
	}
	return respelled(target.Start, target.End, name)
}
