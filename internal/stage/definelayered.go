package stage

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// DefineLayered adds a layered image. eval gives the frozen value of an
// expression; its first error is returned, and nothing is added.
func (c *Catalog) DefineLayered(def *story.LayeredImage, eval func(*expr.Expr) (value.Value, error)) error {
	b := layeredBuilder{catalog: c, eval: eval, layered: &layered{name: def.Name, groupOf: map[string][]string{}}}
	b.whole(b.options(nil, def.Properties))
	for _, layer := range def.Layers {
		b.parts = append(b.parts, b.part(layer))
	}
	if b.err != nil || len(def.Name) == 0 {
		return b.err
	}
	if slices.ContainsFunc(b.parts, func(p *part) bool { return p.auto != nil }) {
		for _, name := range c.Names() {
			if strings.HasPrefix(name, def.Name[0]) {
				b.adopt(c.byName[name].name)
			}
		}
		c.layered = append(c.layered, b.layered)
	}
	c.define(def.Name, nil, b.layered)
	c.linkProxies()
	return nil
}

type layeredBuilder struct {
	*layered
	catalog *Catalog
	eval    func(*expr.Expr) (value.Value, error)
	err     error
}

func (b *layeredBuilder) value(e *expr.Expr) value.Value {
	if b.err != nil {
		return value.None
	}
	v, err := b.eval(e)
	if b.err = err; err != nil {
		return value.None
	}
	return v
}

// options evaluates properties over those inherited from a group.
func (b *layeredBuilder) options(inherited *value.Record, properties []story.Property) *value.Record {
	options := inherited
	for _, p := range properties {
		v := value.Value(value.Bool(true))
		if p.Value != nil {
			v = b.value(p.Value)
		}
		options = options.With(p.Name, v)
	}
	return options
}

// whole reads the properties of the image itself. Its size is that of its box.
func (b *layeredBuilder) whole(options *value.Record) {
	b.format = options.Text("image_format", "")
	b.box = value.NewRecord("Fixed", value.Field{Name: "xfit", Value: value.Bool(true)}, value.Field{Name: "yfit", Value: value.Bool(true)})
	for _, name := range [...]string{"xfit", "yfit", "fit_first", "xsize", "ysize", "xysize"} {
		if v := options.Get(name); v != nil {
			b.box, options = b.box.With(name, v), options.With(name, nil)
		}
	}
	b.at = transforms(options)
}

func (b *layeredBuilder) part(layer *story.Layer) *part {
	p := &part{options: b.options(nil, layer.Properties)}
	switch layer.Kind {
	case story.LayerAlways:
		p.pieces = append(p.pieces, newPiece(b.source(layer, p.options, ""), p.options))
	case story.LayerAttribute:
		b.addAttribute(p, layer.Name, b.source(layer, p.options, ""), p.options)
	case story.LayerIf:
		p.firstOnly = true
		for _, arm := range layer.Layers {
			options := b.options(nil, arm.Properties)
			piece := newPiece(b.source(arm, options, ""), options)
			piece.condition = arm.Condition
			p.pieces = append(p.pieces, piece)
		}
	case story.LayerGroup:
		if !p.options.Flag("multiple", false) {
			p.group = layer.Name
		}
		if p.options.Flag("auto", false) {
			p.auto = b.stem(layer.Name, p.options)
		}
		for _, attribute := range layer.Layers {
			options := b.options(p.options, attribute.Properties)
			b.addAttribute(p, attribute.Name, b.source(attribute, options, p.group), options)
		}
	}
	return p
}

// stem returns the words that begin the names of a group's images.
func (b *layeredBuilder) stem(group string, options *value.Record) []string {
	words := slices.Concat(b.name, []string{group, options.Text("variant", "")})
	return slices.DeleteFunc(words, func(w string) bool { return w == "" })
}

// source returns the picture of a layer, which is found by name unless it is given.
func (b *layeredBuilder) source(layer *story.Layer, options *value.Record, group string) value.Value {
	var source value.Value
	switch {
	case options.Flag("null", false):
		return nil
	case layer.Source != nil:
		source = b.value(layer.Source)
	case options.Get("image") != nil:
		source = options.Get("image")
	case layer.Name == "":
		return nil
	default:
		words := append(b.stem(group, options), layer.Name)
		source = value.Str(strings.Join(words, "_"))
		if b.format == "" && len(words) > len(b.name)+1 && b.catalog.find(words) != nil {
			source = value.Str(strings.Join(words, " "))
		}
	}
	if image, ok := source.(value.Str); ok && b.format != "" {
		return value.Str(strings.NewReplacer("{name}", strings.Join(b.name, "_"), "{image}", string(image)).Replace(b.format))
	}
	return source
}

func (l *layered) addAttribute(p *part, name string, source value.Value, options *value.Record) {
	piece := newPiece(source, options)
	piece.attribute, piece.isDefault = prefixed(options, name), options.Flag("default", false)
	p.pieces = append(p.pieces, piece)
	groups := l.groupOf[piece.attribute]
	if p.group != "" {
		groups = append(groups, p.group)
	}
	l.groupOf[piece.attribute] = groups
}

func prefixed(options *value.Record, attribute string) string {
	if prefix := options.Text("prefix", ""); prefix != "" {
		return prefix + "_" + attribute
	}
	return attribute
}

func newPiece(source value.Value, options *value.Record) piece {
	p := piece{ifAll: words(options.Get("if_all")), ifAny: words(options.Get("if_any")), ifNot: words(options.Get("if_not"))}
	if source != nil {
		p.source = transformed(source, transforms(options))
	}
	return p
}

// transforms returns the `at` list of a layer, and then its transform properties as one more.
func transforms(options *value.Record) value.Tuple {
	if options == nil {
		return nil
	}
	at := slices.Clone(listed(options.Get("at")))
	properties := slices.DeleteFunc(slices.Clone(options.Fields), func(f value.Field) bool {
		switch f.Name {
		case "at", "auto", "default", "multiple", "null", "prefix", "variant", "if_all", "if_any", "if_not",
			"image", "image_format", "offer_screen":
			return true
		}
		return false
	})
	if len(properties) > 0 {
		at = append(at, value.NewRecord("Transform", properties...))
	}
	return at
}

// listed reads a property that takes one value or a list of them.
func listed(v value.Value) value.Tuple {
	if items, ok := v.(value.Tuple); ok || v == nil {
		return items
	}
	return value.Tuple{v}
}

func words(v value.Value) []string {
	var all []string
	for _, item := range listed(v) {
		if word, ok := item.(value.Str); ok {
			all = append(all, string(word))
		}
	}
	return all
}
