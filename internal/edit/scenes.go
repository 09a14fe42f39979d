package edit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/workspace"
)

// NewScene is a scene to create. Only its title is needed.
type NewScene struct {
	Title string `json:"title"` // As typed: "The Old Pier" becomes the_old_pier.
	// Chapter is a script's path, or else the title of a new one. By default it is that
	// of the scene that Link leads from, or else that of the start.
	Chapter    string  `json:"chapter,omitempty"`
	Background string  `json:"background,omitempty"`
	Transition string  `json:"transition,omitempty"` // "fade" if empty.
	Music      string  `json:"music,omitempty"`      // A file.
	Items      []Item  `json:"items,omitempty"`
	Ending     *Ending `json:"ending,omitempty"` // End if absent.
	Link       *Link   `json:"link,omitempty"`   // A way into it, made in the same step.
}

// CreateScene adds a scene at the end of its chapter.
func (p *Project) CreateScene(s NewScene) (*Change, error) {
	return p.do("Add scene", func(d *draft) error {
		if s.Link != nil {
			from, err := d.scene(s.Link.From)
			if err != nil {
				return err
			}
			s.Chapter = cmp.Or(s.Chapter, from.file.Name)
		}
		d.name = d.sceneName(s.Title, "", nil)
		body, err := d.bodyOf(s)
		if err != nil {
			return err
		}
		f, err := d.chapter(s.Chapter)
		if err != nil {
			return err
		}
		created, err := d.insert(edgeOf(f, Last), Item{Kind: Label, Name: d.name, Body: body})
		if err == nil && s.Link != nil {
			err = d.linkNew(*s.Link)
		}
		d.focus = created
		return err
	})
}

// linkNew connects a new scene. The one before it in the file must not seem to run on into it.
func (d *draft) linkNew(link Link) error {
	from, err := d.scene(link.From)
	if err != nil {
		return err
	}
	if next := from.runsOn(); next != nil && next.label.Name == d.name {
		if err := d.lead(from, ""); err != nil {
			return err
		}
	}
	return d.connect(link, d.name)
}

func (d *draft) bodyOf(s NewScene) (body []Item, err error) {
	if s.Background != "" {
		body = append(body, Item{Kind: Background, Image: s.Background, With: flag(s.Transition != "None", cmp.Or(s.Transition, "fade"))})
	}
	if s.Music != "" {
		body = append(body, Item{Kind: Play, Sound: &Part{Kind: TextPart, Text: s.Music}, More: "if_changed"})
	}
	ending := cmp.Or(s.Ending, &Ending{Kind: End})
	last, err := ending.item()
	for _, r := range ending.Routes {
		if r.Scene != d.name {
			err = cmp.Or(err, d.checkTarget(r.Scene))
		}
	}
	return append(append(body, s.Items...), last), err
}

// chapter returns the script of a path or a title, which it begins if there is none.
func (d *draft) chapter(title string) (*file, error) {
	main := d.mainChapter()
	name := cmp.Or(strings.TrimSpace(title), main)
	if !script.IsScript(name) {
		name = path.Join(path.Dir(main), cmp.Or(slug(name), "chapter")+path.Ext(main))
	}
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || game.LanguageOf(name) != "" {
		return nil, fmt.Errorf("%q cannot be a chapter of the game", title)
	}
	for _, f := range d.files {
		if assets.Key(f.Name) == assets.Key(name) {
			return f.load(), nil
		}
	}
	if found, ok := d.work.Files().Find(name); ok && script.IsScript(found) {
		return nil, fmt.Errorf("%s cannot be read; mend it first", found)
	}
	d.setText(name, "")
	f := d.file(name)
	if model := d.file(main); model != nil {
		f.eol, f.unit = model.eol, model.unit
	}
	return f, nil
}

// RenameScene gives a scene the name that a title makes, and a `was` so that saves follow.
func (p *Project) RenameScene(name, title string) (*Change, error) {
	return p.doTo("Rename scene", name, func(d *draft, n *node) error {
		if title == name {
			d.name, d.focus = name, d.pin(n)
			return nil
		} else if slug(title) == "" {
			return errNoName
		}
		owner := name[:strings.LastIndexByte(name, '.')+1]
		d.name, d.focus = d.sceneName(title, owner, n.label), d.pin(n)
		return d.rename(workspace.Symbol{Kind: workspace.Label, Name: name}, d.name[len(owner):])
	})
}

var errNoName = errors.New("a name needs a letter or a digit")

func (d *draft) rename(symbol workspace.Symbol, word string) error {
	if strings.HasSuffix("."+symbol.Name, "."+word) {
		return nil
	}
	if d.edited {
		return errors.New("a name must be changed before anything else in the same step")
	}
	fixes, caveat, err := d.work.Rename(symbol, word)
	if d.applyFixes(fixes); caveat != "" {
		d.notes = append(d.notes, caveat)
	}
	return err
}

// DeleteScene removes a scene. The ways into it lead to another instead, or with none
// are disconnected. The notes say what becomes of each.
func (p *Project) DeleteScene(name, instead string) (*Change, error) {
	return p.doTo("Delete scene", name, func(d *draft, scene *node) error {
		nodes, gone := scene.parts()
		if err := cmp.Or(d.checkTarget(instead), d.checkDeletion(nodes, gone, instead)); err != nil {
			return err
		}
		var pins []*pin
		for _, n := range nodes {
			pins = append(pins, d.pin(n))
		}
		d.noteMentions(name)
		if err := d.divert(gone, instead); err != nil {
			return err
		}
		d.removeAll(slices.Clone(pins[1:]))
		d.remove(d.find(pins[0]), true)
		d.focus = nil
		return nil
	})
}

// parts returns a scene's label and what it holds outside its block, and the labels in them all.
func (n *node) parts() (nodes []*node, labels map[string]bool) {
	nodes = append([]*node{n}, slices.DeleteFunc(n.contents(), func(c *node) bool { return c.within(n) })...)
	labels = map[string]bool{}
	for _, part := range nodes {
		for inner := range part.all() {
			if inner.label != nil {
				labels[inner.label.Name] = true
			}
		}
	}
	return nodes, labels
}

func (p *Project) checkDeletion(nodes []*node, gone map[string]bool, instead string) error {
	name := nodes[0].label.Name
	if gone[p.config().StartLabel] {
		return errors.New("the game begins with this scene, so it cannot be deleted")
	} else if gone[instead] {
		return fmt.Errorf("%s is being deleted, so nothing can lead to it", instead)
	}
	for _, def := range nodes[0].file.script.Definitions {
		at := int(def.Place().Start)
		if slices.ContainsFunc(nodes, func(n *node) bool { return n.start() <= at && at < n.end() }) {
			return fmt.Errorf("%s holds a definition, on line %d, which the rest of the game may need; move or delete that first", name, def.Place().Position().Line)
		}
	}
	return nodes[0].checkWhole(gone)
}

// checkWhole returns an error if a label outside a scene takes its name from it.
func (n *node) checkWhole(inside map[string]bool) error {
	for _, other := range n.file.scenes {
		if strings.HasPrefix(other.label.Name, n.label.Name+".") && !inside[other.label.Name] {
			return fmt.Errorf("%s belongs to %s, and cannot stand without it", other.label.Name, n.label.Name)
		}
	}
	return nil
}

// noteMentions tells of what names a label and is no jump or call, such as a button.
func (d *draft) noteMentions(label string) {
	for _, use := range d.work.Uses(workspace.Symbol{Kind: workspace.Label, Name: label}) {
		if d.edited || use.Role == workspace.Defines {
			continue
		}
		at := use.Span.Position()
		var n *node
		if !use.InObjects {
			n = d.nodeOf(use.Span)
		}
		if (n == nil || n.kind != Jump && n.kind != Call) && d.SceneAt(at.File, at.Line) != label {
			d.note("Line %d of %s still names %s, and needs to be changed.", at.Line, at.File, label)
		}
	}
}

// divert leads the ways into some scenes to another, or to none.
func (d *draft) divert(gone map[string]bool, to string) error {
	respellings := map[*file][]splice{}
	var others []*pin
	for _, scene := range d.Scenes() {
		for _, way := range scene.Ways {
			if !gone[way.To] || gone[way.From] {
				continue
			}
			n, err := d.item(way.Ref)
			if err != nil {
				return err
			}
			if d.notes = append(d.notes, way.fate(to)); n.kind == Jump || n.kind == Call && to != "" {
				respellings[n.file] = append(respellings[n.file], redirected(n, to))
			} else {
				others = append(others, d.pin(n))
			}
		}
	}
	for f, edits := range respellings {
		d.apply(f, edits...)
	}
	for _, at := range others {
		if err := d.lead(d.find(at), to); err != nil {
			return err
		}
	}
	return nil
}

// fate says what becomes of a way that is led to another scene, or to none.
func (w Way) fate(to string) string {
	subject, does := called(w.From), "now leads to "+called(to)
	switch w.Kind {
	case ByChoice:
		subject = fmt.Sprintf("The choice “%s” in %s", w.Text, called(w.From))
	case ByBranch:
		subject = "A branch in " + called(w.From)
	case ByCall:
		if does = "now calls " + called(to); to == "" {
			return fmt.Sprintf("%s no longer calls %s.", called(w.From), called(w.To))
		}
	}
	if to == "" {
		does = "now ends the story"
	}
	return subject + " " + does + "."
}

// MoveScene takes a scene to the end of a chapter, which may be new.
func (p *Project) MoveScene(name, chapter string) (*Change, error) {
	return p.doTo("Move scene", name, func(d *draft, scene *node) error {
		_, inside := scene.parts()
		to, err := d.chapter(chapter)
		switch err = cmp.Or(err, scene.checkWhole(inside)); {
		case err != nil:
			return err
		case to == scene.file:
			d.focus = d.pin(scene)
			return nil
		case scene.parent.kind != fileKind || strings.Contains(name, "."):
			return fmt.Errorf("%s is part of another scene, and moves with that", name)
		case to.isRenPy() != scene.file.isRenPy():
			return errors.New("a scene cannot move between a .rpy and a .novella chapter, since some lines would change their meaning")
		}
		at := d.pin(scene)
		if err := d.spellOut(scene.file, inside); err != nil {
			return err
		}
		scene = d.find(at)
		f, first, last := scene.file, cmp.Or(scene.note(), scene), scene.lastOfScene()
		note := f.lift(first.first, scene.first-1, "", to)
		text := note + f.lift(scene.first, last.last, "", to)
		d.apply(f, f.without(first.first, last.last, first.index == 0, last.sibling(1) == nil))
		d.focus = d.pinAt(to.Name, d.put(edgeOf(to, Last), passage{text: text})+len(note), false)
		return nil
	})
}

// spellOut writes a jump wherever the story runs on into some scenes, or out of them.
func (d *draft) spellOut(f *file, scenes map[string]bool) error {
	for _, n := range f.scenes {
		if next := n.runsOn(); next != nil && scenes[n.label.Name] != scenes[next.label.Name] {
			now, err := d.scene(n.label.Name)
			if err != nil {
				return err
			}
			if err := d.lead(now, next.label.Name); err != nil {
				return err
			}
		}
	}
	return nil
}
