package runner

import (
	"encoding/base64"
	"io"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// addQueries declares the functions that only read the game and its state.
func (t functionTable) addQueries() {
	t.ask("renpy.has_label", "name", func(m *machine, c call) bool { return m.game.HasLabel(c.Text("name", "")) })
	t.add("renpy.get_all_labels", "", func(m *machine, _ call) (value.Value, error) {
		set := m.state.Heap.NewSet()
		for _, label := range sortedKeys(m.game.Story.Labels) {
			if err := m.addTo(set, value.Str(label)); err != nil {
				return nil, err
			}
		}
		return set, nil
	})
	t.ask("renpy.has_screen", "name", func(m *machine, c call) bool { return m.game.Story.Screens[c.Text("name", "")] != nil })
	t.ask("renpy.has_image", "name exact?", func(m *machine, c call) bool {
		name := m.imageName(c)
		if len(name) == 0 {
			return false
		}
		found, ok := m.game.Catalog.Resolve(name, nil, false)
		return ok && (!c.Flag("exact", false) || len(found) == len(name))
	})
	t.ask("renpy.loadable", "filename", func(m *machine, c call) bool {
		_, ok := m.game.Assets.Find(c.Text("filename", ""))
		return ok
	})
	t["renpy.exists"] = t["renpy.loadable"]
	t.add("renpy._read_file", "name", (*machine).readFile)
	t.add("renpy.list_files", "", func(m *machine, _ call) (value.Value, error) {
		return m.state.Heap.NewList(texts(m.game.Assets.Paths())...), nil
	})

	t.add("renpy.list_slots", "", func(m *machine, _ call) (value.Value, error) {
		return m.state.Heap.NewList(texts(m.slots())...), nil
	})
	t.ask("renpy.can_load", "filename", func(m *machine, c call) bool { return slices.Contains(m.slots(), c.Text("filename", "")) })

	t.ask("renpy.seen_label", "label", func(m *machine, c call) bool { return m.seen(factLabel, c.Text("label", "")) })
	t.ask("renpy.seen_image", "name", func(m *machine, c call) bool {
		name := m.imageName(c)
		return len(name) > 0 && m.seen(factImage, ImageKey(name))
	})
	t.ask("renpy.seen_audio", "filename", func(m *machine, c call) bool {
		return m.seen(factAudio, m.game.AudioKey(c.Text("filename", "")))
	})

	t.ask("renpy.showing", "name layer?", func(m *machine, c call) bool {
		name := m.imageName(c)
		if len(name) == 0 {
			return false
		}
		layer := m.layerOf(name[0], c.Text("layer", ""))
		m.asked(factStage, layer)
		return m.state.Stage.Showing(name, layer)
	})
	t.add("renpy.get_showing_tags", "layer?", func(m *machine, c call) (value.Value, error) {
		m.asked(factStage, c.Text("layer", ""))
		var tags []string
		for _, image := range m.state.Stage.Layer(c.Text("layer", "")).Images {
			if !image.Leaving {
				tags = append(tags, image.Tag)
			}
		}
		return m.state.Heap.NewList(texts(tags)...), nil
	})
	t.add("renpy.get_attributes", "tag layer?", func(m *machine, c call) (value.Value, error) {
		m.asked(factStage, c.Text("layer", ""))
		if image, ok := m.state.Stage.Find(c.Text("tag", ""), c.Text("layer", "")); ok {
			return texts(image.Attributes()), nil
		}
		return value.None, nil
	})
	t.add("renpy.call_stack_depth", "", func(m *machine, _ call) (value.Value, error) {
		return value.Int(m.state.Calls.Len()), nil
	})
	t.add("renpy.get_game_runtime", "", func(m *machine, _ call) (value.Value, error) {
		return value.Float(m.state.Clock.Seconds()), nil
	})
	t.add("renpy.substitute", "s", func(m *machine, c call) (value.Value, error) {
		text, err := m.localise(c.Text("s", ""))
		return value.Str(text), err
	})
}

// maxOpened keeps a file in base64 within the limit of a string.
const maxOpened = 8 << 20

// readFile returns one of the game's files in base64, for CPython's renpy.open_file.
func (m *machine) readFile(c call) (value.Value, error) {
	name := c.Text("name", "")
	file, err := m.game.Assets.Open(name)
	if err != nil {
		return nil, expr.Errorf("FileNotFoundError", "the game has no file %q", name)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxOpened+1))
	if len(data) > maxOpened {
		return nil, expr.Errorf("OSError", "%q is larger than the %d MB that renpy.open_file reads", name, maxOpened>>20)
	}
	return value.Str(base64.StdEncoding.EncodeToString(data)), err
}

func (m *machine) slots() []string {
	if m.persistent.Slots == nil {
		return nil
	}
	return m.persistent.Slots()
}

// imageName returns the words of the argument "name": a text, or a tuple of them.
func (m *machine) imageName(c call) []string {
	var words []string
	for _, part := range itemsOf(&m.state.Heap, c.Get("name")) {
		words = slices.AppendSeq(words, strings.FieldsSeq(m.state.Heap.Str(part)))
	}
	return words
}

func texts(all []string) value.Tuple {
	items := make(value.Tuple, len(all))
	for i, text := range all {
		items[i] = value.Str(text)
	}
	return items
}
