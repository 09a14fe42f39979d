package runner

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/value"
)

// presentVariable holds the outermost objects that have been told that they are present.
const presentVariable = "_objects_present"

// stagedRoots returns the keys of the objects that are images on stage, from the back.
func (m *machine) stagedRoots() (roots []string) {
	for _, l := range m.state.Stage.Layers() {
		for _, image := range l.Images {
			if len(image.Name) > 0 && !image.Leaving && m.game.Objects[image.Name[0]] != nil && !slices.Contains(roots, image.Name[0]) {
				roots = append(roots, image.Name[0])
			}
		}
	}
	return roots
}

// presentRoots adds to those the objects whose screens are up.
func (m *machine) presentRoots() []string {
	roots := m.stagedRoots()
	for _, s := range m.state.Screens {
		for _, key := range m.game.RootsOf(s.Name) {
			if !slices.Contains(roots, key) && !m.objectStaged(s.Name) {
				roots = append(roots, key)
			}
		}
	}
	return roots
}

// RootsOf returns the keys of the outermost objects that an image's tag stands for: one
// for an object, and any number for scenery.
func (g *Game) RootsOf(tag string) (roots []string) {
	if g.Objects[tag] != nil {
		return []string{tag}
	}
	for _, part := range g.Catalog.Parts(tag) {
		roots = append(roots, part.Text("image", ""))
	}
	return roots
}

// presentObjects returns the keys of all the objects that are present, parents first.
func (m *machine) presentObjects() []string { return m.game.families(m.presentRoots()) }

// families returns some objects, each followed by all that it holds.
func (g *Game) families(roots []string) (keys []string) {
	var add func(o value.Value)
	add = func(v value.Value) {
		if o, _ := v.(*value.Record); o != nil {
			keys = append(keys, o.Text("key", ""))
			children, _ := o.Get("children").(value.Tuple)
			for _, child := range children {
				add(child)
			}
		}
	}
	for _, root := range roots {
		add(g.Objects[root])
	}
	return keys
}

// settleObjects puts up the controls of the objects on stage, and tells the objects
// that have come or gone since it last ran.
func (m *machine) settleObjects() error {
	if len(m.game.Objects) == 0 {
		return nil
	}
	m.raiseControls()
	was, now := m.keysIn(presentVariable), m.presentRoots()
	if slices.Equal(was, now) {
		return nil
	}
	m.state.Variables.Set(presentVariable, texts(now))
	m.notePrefabs()
	for _, change := range [...]struct {
		roots, others []string
		events        [2]string
	}{{was, now, [2]string{"OnHide", "OnDestroy"}}, {now, was, [2]string{"OnCreate", "OnShow"}}} {
		only := slices.DeleteFunc(slices.Clone(change.roots), func(key string) bool { return slices.Contains(change.others, key) })
		for _, key := range m.game.families(only) {
			for _, event := range change.events {
				if event != "OnCreate" && event != "OnDestroy" && !m.currentObject(key).Flag("visible", true) {
					continue
				}
				if err := m.raise(key, event); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// keysIn returns the keys of objects that a variable lists.
func (m *machine) keysIn(variable string) (keys []string) {
	listed, _ := m.state.Variables.Get(variable)
	for _, key := range itemsOf(&m.state.Heap, listed) {
		if key, ok := key.(value.Str); ok {
			keys = append(keys, string(key))
		}
	}
	return keys
}

// laidPrefix and the name of a prefab name the variable that lists the parts that it had
// when it was shown. A later version of the game needs that to tell new parts from hidden ones.
const laidPrefix = "_objects_laid:"

func (m *machine) notePrefabs() {
	for _, name := range m.state.Stage.Scenery() {
		if parts := m.game.RootsOf(name); !slices.Equal(parts, m.keysIn(laidPrefix+name)) {
			m.state.Variables.Set(laidPrefix+name, texts(parts))
		}
	}
}

// refitPrefabs gives the prefabs on stage the parts that they have in this version of the game.
func (m *machine) refitPrefabs() {
	for _, name := range m.state.Stage.Scenery() {
		if laid := m.keysIn(laidPrefix + name); laid != nil && !slices.Equal(laid, m.game.RootsOf(name)) {
			m.state.Stage = m.state.Stage.Refit(m, name, laid, m.state.Clock)
		}
	}
	m.notePrefabs()
}

// raiseControls keeps up a screen for each object on stage that has one, under the story's own.
func (m *machine) raiseControls() {
	var wanted []Screen
	for _, key := range m.stagedRoots() {
		if name := object.ControlsPrefix + key; m.game.Story.Screens[name] != nil {
			if i := m.screenIndex(name); i >= 0 {
				wanted = append(wanted, m.state.Screens[i])
			} else {
				wanted = append(wanted, Screen{Name: name, ShownAt: m.state.Clock})
			}
		}
	}
	for _, s := range m.state.Screens {
		if !strings.HasPrefix(s.Name, object.ControlsPrefix) {
			wanted = append(wanted, s)
		}
	}
	if !slices.EqualFunc(wanted, m.state.Screens, func(a, b Screen) bool { return a.Name == b.Name }) {
		m.state.Screens = wanted
	}
}

// raise tells an object of an event.
func (m *machine) raise(key, event string) error {
	return m.runActions(value.NewRecord("ObjectEvent", value.Field{Name: "object", Value: value.Str(key)}, value.Field{Name: "event", Value: value.Str(event)}))
}
