package paint

import (
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// reference draws what a string stands for: a colour, an image or a file.
func (j *job) reference(s string, c Context) Drawing {
	if strings.HasPrefix(s, "#") {
		if tint, ok := builtin.ColorOf(value.Str(s)); ok {
			return filled(&display.Fill{Color: tint}, c.Room)
		}
		j.warnf("%q is not a colour", s)
		return j.standIn(s, c)
	}
	if isFile(s) {
		return j.file(s, c)
	}
	return j.named(strings.Fields(s), c)
}

// isFile reports whether a string that is no colour is a path rather than a name.
func isFile(s string) bool {
	extension := path.Ext(s)
	return len(extension) > 2 && !strings.Contains(extension, " ")
}

func (j *job) named(name []string, c Context) Drawing {
	key := strings.Join(name, " ")
	source, ok := j.lookUp(name)
	switch {
	case !ok:
		j.warnf("there is no image %q", key)
		return j.standIn(key, c)
	case slices.Contains(j.names, key):
		j.warnf("the image %q contains itself", key)
		return j.standIn(key, c)
	}
	outer := j.attributes
	j.names, j.attributes = append(j.names, key), name[1:]
	d := j.draw(source, c)
	j.names, j.attributes = j.names[:len(j.names)-1], outer
	return d
}

func (j *job) lookUp(name []string) (value.Value, bool) {
	catalog := j.world.Catalog()
	holds := func(condition *expr.Expr) bool { return j.holds(condition, nil) }
	if source, ok := catalog.Source(name, holds); ok {
		return source, true
	}
	if resolved, ok := catalog.Resolve(name, nil, true); ok {
		return catalog.Source(resolved, holds)
	}
	return nil, false
}

const prefixMark = "[prefix_]"

// expand fills in the variables of a name or a path.
func (j *job) expand(s string, c Context) string {
	if !strings.Contains(s, "[") || j.world.Catalog().HasFile(s) {
		return s
	}
	if strings.Contains(s, prefixMark) {
		for _, prefix := range c.Prefixes {
			if name := j.interpolate(strings.ReplaceAll(s, prefixMark, prefix), c); j.exists(name) {
				return name
			}
		}
		s = strings.ReplaceAll(s, prefixMark, "")
	}
	return j.interpolate(s, c)
}

func (j *job) interpolate(s string, c Context) string {
	filled, err := j.world.Thread().Interpolate(s, c.Locals)
	if err != nil {
		j.warnf("in the image %q: %v", s, err)
		return s
	}
	return filled
}

func (j *job) exists(s string) bool {
	if isFile(s) {
		return j.world.Catalog().HasFile(s)
	}
	_, ok := j.lookUp(strings.Fields(s))
	return ok || strings.HasPrefix(s, "#")
}

// candidate returns the first of several sources that the game has, or else the last.
func (j *job) candidate(sources value.Tuple, c Context) value.Value {
	for i, source := range sources {
		if s, ok := source.(value.Str); !ok || i == len(sources)-1 || j.exists(j.expand(string(s), c)) {
			return source
		}
	}
	return nil
}
