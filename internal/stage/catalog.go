package stage

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// Catalog is a game's images by name. Once the definitions have run it is only
// read, and is safe for concurrent use.
type Catalog struct {
	byName  map[string]*entry
	byTag   map[string][]*entry
	layered []*layered      // Those with an `auto` group.
	proxies []*entry        // Those defined as a LayeredImageProxy.
	files   map[string]bool // The keys of the picture files.
	defined int             // How many definitions have run.
}

// entry is one name and what it shows: a source, or layers.
type entry struct {
	name    []string
	source  value.Value
	layered *layered
	order   int // Of the definition; 0 for a file or a built-in image.
}

// IsBackdropTag reports whether a tag is, by custom, that of a background.
func IsBackdropTag(tag string) bool {
	word, _, _ := strings.Cut(strings.ToLower(tag), "_")
	return word == "bg" || word == "cg" || word == "background" || word == "event"
}

// NewCatalog returns the images that a game's files define. Each picture is named
// by its path and, under images/, also by its base name; preferBaseName says
// which rule wins when the two give one name to different files.
func NewCatalog(paths []string, preferBaseName bool) *Catalog {
	c := &Catalog{byName: map[string]*entry{}, byTag: map[string][]*entry{}, files: map[string]bool{}}
	rules := []func(stem string) string{pathName, baseName}
	if preferBaseName {
		slices.Reverse(rules)
	}
	for _, rule := range rules {
		for _, file := range paths {
			if assets.IsPicture(file) {
				key := assets.InnerKey(file)
				c.files[key], c.files[assets.Key(file)] = true, true
				source := value.NewRecord("Image", value.Field{Name: "file", Value: value.Str(file)})
				c.offer(strings.Fields(rule(strings.TrimSuffix(key, path.Ext(key)))), source)
			}
		}
	}
	c.offer([]string{"black"}, value.Str("#000"))
	c.offer([]string{"white"}, value.Str("#fff"))
	return c
}

func pathName(stem string) string {
	if top, rest, ok := strings.Cut(stem, "/"); ok && (top == "images" || top == "sprites" || top == "characters") {
		stem = rest
	}
	return strings.ReplaceAll(stem, "/", " ")
}

func baseName(stem string) string {
	if !strings.HasPrefix(stem, "images/") {
		return ""
	}
	return path.Base(stem)
}

// offer adds an image unless its name is taken.
func (c *Catalog) offer(name []string, source value.Value) {
	if len(name) > 0 && c.find(name) == nil {
		c.claim(name).source = source
	}
}

// claim returns the entry of a name, which it adds if need be.
func (c *Catalog) claim(name []string) *entry {
	e := c.find(name)
	if e == nil {
		e = &entry{name: slices.Clone(name)}
		c.byName[strings.Join(name, " ")] = e
		c.byTag[name[0]] = append(c.byTag[name[0]], e)
	}
	return e
}

// Define names a frozen source, in place of whatever had the name.
func (c *Catalog) Define(name []string, source value.Value) {
	if len(name) == 0 {
		return
	}
	e := c.define(name, source, nil)
	if r, _ := source.(*value.Record); r.Type() == proxyKind {
		c.proxies = append(c.proxies, e)
		c.linkProxies()
	}
	for _, l := range c.layered {
		l.adopt(name)
	}
}

func (c *Catalog) define(name []string, source value.Value, l *layered) *entry {
	c.defined++
	e := c.claim(name)
	e.source, e.layered, e.order = source, l, c.defined
	return e
}

const proxyKind = "LayeredImageProxy"

// linkProxies makes each proxy whose layered image is defined by now a copy of
// it, with the proxy's transforms added.
func (c *Catalog) linkProxies() {
	for _, e := range c.proxies {
		proxy, _ := e.source.(*value.Record)
		if target := c.find(strings.Fields(proxy.Text("name", ""))); proxy.Type() == proxyKind && target != nil && target.layered != nil {
			copied := *target.layered
			copied.at = slices.Concat(copied.at, listed(proxy.Get("transform")))
			e.source, e.layered = nil, &copied
		}
	}
}

func (c *Catalog) find(name []string) *entry {
	key := make([]byte, 0, 128)
	for i, word := range name {
		if i > 0 {
			key = append(key, ' ')
		}
		key = append(key, word...)
	}
	return c.byName[string(key)]
}

// definition returns the source of an image that is not layered, or nil.
func (c *Catalog) definition(name []string) value.Value {
	if e := c.find(name); e != nil {
		return e.source
	}
	return nil
}

// Names returns the name of every image, sorted. A layered image is listed once,
// with no attributes.
func (c *Catalog) Names() []string { return slices.Sorted(maps.Keys(c.byName)) }

// Attributes returns those that the images of a tag have, sorted.
func (c *Catalog) Attributes(tag string) []string {
	var attributes []string
	for _, e := range c.byTag[tag] {
		if attributes = append(attributes, e.name[1:]...); e.layered != nil {
			attributes = slices.AppendSeq(attributes, maps.Keys(e.layered.groupOf))
		}
	}
	slices.Sort(attributes)
	return slices.Compact(attributes)
}

// HasFile reports whether the game has a picture file, there or under images/.
func (c *Catalog) HasFile(file string) bool {
	key := assets.Key(file)
	return c.files[key] || c.files["images/"+key]
}

// HasTag reports whether any image has the tag.
func (c *Catalog) HasTag(tag string) bool { return len(c.byTag[tag]) > 0 }

// Source returns what a resolved name shows. holds decides the conditions of a
// layered image; if it is nil, none holds.
func (c *Catalog) Source(name []string, holds func(condition *expr.Expr) bool) (value.Value, bool) {
	if len(name) == 0 {
		return nil, false
	}
	if source := c.definition(name); source != nil {
		return source, true
	}
	for n := len(name); n > 0; n-- {
		if e := c.find(name[:n]); e != nil && e.layered != nil && e.layered.accepts(name[n:]) {
			return e.layered.assemble(name[n:], holds), true
		}
	}
	return nil, false
}
