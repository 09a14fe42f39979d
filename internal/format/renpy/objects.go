package renpy

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Projects make styles, galleries, music rooms and achievements in Python too.
// Such an object is a namespace here, whose methods note in a list what they are
// told. Complete turns the notes into the definitions that a script would hold.

// notes is the variable that holds the list.
const notes = "_renpy_notes"

func note(t *expr.Thread, kind string, fields ...value.Field) error {
	list, ok := variable(t, notes).(value.List)
	if !ok {
		list = t.Heap.NewList()
	}
	t.Heap.Append(list, value.NewRecord(kind, fields...))
	return t.Host.Set(notes, list)
}

func variable(t *expr.Thread, name string) value.Value {
	v, _ := t.Host.Get(name)
	return v
}

// noting returns a method that notes its object and its arguments.
func noting(kind, object string) function {
	return func(t *expr.Thread, args expr.Arguments) (value.Value, error) {
		return value.None, note(t, kind, value.Field{Name: "object", Value: value.Str(object)},
			value.Field{Name: "args", Value: t.Heap.Freeze(value.Tuple(args.Positional))})
	}
}

// objectFunction returns the constructor or the method of a name, or nil.
func objectFunction(name string) function {
	object, method := name, ""
	if i := strings.LastIndexByte(name, '.'); i >= 0 {
		object, method = name[:i], name[i+1:]
	}
	if style, ok := strings.CutPrefix(object, "style."); ok && slices.Contains([]string{"set_parent", "take", "clear"}, method) {
		return noting(method, style)
	}
	switch name {
	case "Gallery", "MusicRoom":
		return constant(value.Namespace("_" + name))
	case "Style":
		return newStyle
	case "style.create", "achievement.register", "_Gallery.button", "_MusicRoom.add":
		return noting(method, "")
	case "_Gallery.image", "_Gallery.display", "_Gallery.unlock_image":
		return noting("image", "")
	case "_Gallery.unlock", "_Gallery.condition", "_Gallery.allprior", "_Gallery.transform":
		return constant(value.None) // Novella's gallery unlocks a picture once it has been seen.
	}
	return nil
}

// newStyle returns a style with no name of its own. `style.name = Style(parent)`
// names it by inheriting from it.
func newStyle(t *expr.Thread, args expr.Arguments) (value.Value, error) {
	if len(args.Positional) == 0 {
		return nil, expr.Errorf("TypeError", "Style() needs a parent")
	}
	count, _ := t.Heap.Len(variable(t, notes))
	name := "unnamed" + strconv.Itoa(count)
	_, err := noting("set_parent", name)(t, args)
	return value.Namespace("style." + name), err
}

// Complete adds to a story what its definitions have made in Python.
func Complete(t *expr.Thread, s *story.Story) {
	c := &completion{thread: t, story: s, styles: map[string]*story.Style{}}
	all, _ := t.Heap.Items(variable(t, notes))
	for _, item := range all {
		if n, ok := item.(*value.Record); ok {
			if args, _ := n.Get("args").(value.Tuple); len(args) > 0 {
				c.add(n.Kind, n.Text("object", ""), args)
			} else if n.Kind == "clear" {
				c.style(n.Text("object", "")).Clear = true
			}
		}
	}
	c.styleVariables()
	for _, name := range slices.Sorted(maps.Keys(c.styles)) {
		c.define(c.styles[name])
	}
}

type completion struct {
	thread  *expr.Thread
	story   *story.Story
	styles  map[string]*story.Style
	button  string
	gallery *story.Gallery
	images  int
}

func (c *completion) define(d story.Definition) { c.story.Definitions = append(c.story.Definitions, d) }

func (c *completion) add(kind, object string, args value.Tuple) {
	first := c.thread.Heap.Str(args[0])
	switch kind {
	case "set_parent":
		c.style(object).Parent = styleName(args[0])
	case "take":
		c.style(object).Take = styleName(args[0])
	case "create": // A description may follow the parent.
		if created := c.style(first); len(args) > 1 {
			created.Parent = styleName(args[1])
		}
	case "register":
		c.define(&story.Achievement{Name: first, Title: first})
	case "add":
		c.define(&story.Track{Title: strings.TrimSuffix(path.Base(first), path.Ext(first)), File: first})
		delete(c.story.Screens, "music_room") // It is made of the object's own actions.
	case "button":
		c.button, c.gallery = first, nil
	case "image":
		c.galleryImage(args)
	}
}

// galleryImage adds a picture, given as its layers, to the last button.
func (c *completion) galleryImage(layers value.Tuple) {
	if c.gallery == nil {
		c.gallery = &story.Gallery{Title: c.button}
		c.define(c.gallery)
		delete(c.story.Screens, "gallery")
	}
	text, _ := layers[0].(value.Str)
	name := strings.Fields(string(text))
	if len(layers) > 1 || len(name) == 0 || path.Ext(string(text)) != "" {
		c.images++
		name = []string{"_gallery", strconv.Itoa(c.images)}
		if source := construct(c.thread, "Fixed", expr.Arguments{Positional: layers}); source != nil {
			c.define(&story.Image{Name: name, Source: expr.Constant(source)})
		}
		c.gallery.Unlocked = true // No story shows it by this name.
	}
	c.gallery.Images = append(c.gallery.Images, name)
}

func (c *completion) style(name string) *story.Style {
	if c.styles[name] == nil {
		c.styles[name] = &story.Style{Name: name}
	}
	return c.styles[name]
}

// styleVariables reads the assignments `style.name = parent` and
// `style.name.property = value`.
func (c *completion) styleVariables() {
	names := slices.DeleteFunc(c.thread.Host.Names(), func(name string) bool { return !strings.HasPrefix(name, "style.") })
	slices.Sort(names)
	for _, full := range names {
		v := c.thread.Heap.Freeze(variable(c.thread, full))
		if name, property, ok := strings.Cut(strings.TrimPrefix(full, "style."), "."); ok {
			c.style(name).Properties = append(c.style(name).Properties, story.Property{Name: property, Value: expr.Constant(v)})
		} else if parent := styleName(v); parent != name {
			c.style(name).Parent = parent
		}
	}
}

// styleName returns the name of a style that is given as an object or as text.
func styleName(style value.Value) string {
	switch s := style.(type) {
	case value.Namespace:
		return strings.TrimPrefix(string(s), "style.")
	case value.Str:
		return string(s)
	}
	return ""
}
