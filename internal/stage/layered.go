package stage

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// layered is a layered image with its properties evaluated.
type layered struct {
	name    []string
	format  string              // Of image_format; empty for none.
	box     *value.Record       // The Fixed that holds the layers, less its children.
	at      value.Tuple         // The transforms of the whole.
	parts   []*part             // From the back.
	groupOf map[string][]string // The exclusive groups of every attribute there is.
}

// part is one statement of a layered image.
type part struct {
	pieces    []piece
	firstOnly bool // It is an `if`, of which one arm is drawn.

	// An `auto` group adopts the images whose names begin with these words.
	auto    []string
	group   string
	options *value.Record
}

// piece is one picture and when it is drawn.
type piece struct {
	attribute           string // Empty if it needs none.
	isDefault           bool
	condition           *expr.Expr
	ifAll, ifAny, ifNot []string
	source              value.Value // Nil for `null`.
}

// conflict reports whether two attributes exclude each other.
func (l *layered) conflict(a, b string) bool {
	return a != b && slices.ContainsFunc(l.groupOf[a], func(g string) bool { return slices.Contains(l.groupOf[b], g) })
}

// admits reports whether an attribute exists and can join the others.
func (l *layered) admits(others []string, attribute string) bool {
	_, exists := l.groupOf[attribute]
	return exists && !slices.ContainsFunc(others, func(other string) bool { return l.conflict(other, attribute) })
}

func (l *layered) accepts(attributes []string) bool {
	return !slices.ContainsFunc(attributes, func(a string) bool { return !l.admits(attributes, a) })
}

// choose returns the required attributes, and the optional ones that they leave room for.
func (l *layered) choose(required, optional []string) ([]string, bool) {
	if !l.accepts(required) {
		return nil, false
	}
	chosen := slices.Clone(required)
	for _, attribute := range optional {
		if !slices.Contains(chosen, attribute) && l.admits(chosen, attribute) {
			chosen = append(chosen, attribute)
		}
	}
	return chosen, true
}

// assemble returns the source that draws the image with these attributes.
func (l *layered) assemble(attributes []string, holds func(*expr.Expr) bool) value.Value {
	if o := l.object(); o != nil {
		return transformed(o, l.at) // A box round it would lose its place.
	}
	active := slices.Clone(attributes)
	for _, p := range l.parts {
		for i := range p.pieces {
			if piece := &p.pieces[i]; piece.isDefault && l.admits(attributes, piece.attribute) {
				active = append(active, piece.attribute)
			}
		}
	}
	children := make(value.Tuple, 0, len(l.parts))
	for _, p := range l.parts {
		for i := range p.pieces {
			piece := &p.pieces[i]
			if !piece.suits(active) || piece.condition != nil && (holds == nil || !holds(piece.condition)) {
				continue
			}
			if piece.source != nil {
				children = append(children, piece.source)
			}
			if p.firstOnly {
				break
			}
		}
	}
	return transformed(l.box.With("children", children), l.at)
}

func (p *piece) suits(active []string) bool {
	isActive := func(attribute string) bool { return slices.Contains(active, attribute) }
	return (p.attribute == "" || isActive(p.attribute)) && containsAll(active, p.ifAll) &&
		(len(p.ifAny) == 0 || slices.ContainsFunc(p.ifAny, isActive)) && !slices.ContainsFunc(p.ifNot, isActive)
}

func transformed(source value.Value, at value.Tuple) value.Value {
	if len(at) == 0 {
		return source
	}
	return value.NewRecord("At", value.Field{Name: "child", Value: source}, value.Field{Name: "transforms", Value: at})
}

// adopt gives an image to the `auto` groups that its name fits: mo_face_grin or,
// as a path gives it, mo face grin.
func (l *layered) adopt(name []string) {
	for _, p := range l.parts {
		if p.auto == nil {
			continue
		}
		last := len(name) - 1
		attribute, ok := name[last], slices.Equal(name[:last], p.auto)
		if last == 0 {
			attribute, ok = strings.CutPrefix(name[0], strings.Join(p.auto, "_")+"_")
		}
		full := prefixed(p.options, attribute)
		if ok && attribute != "" && !slices.ContainsFunc(p.pieces, func(other piece) bool { return other.attribute == full }) {
			l.addAttribute(p, attribute, value.Str(strings.Join(name, " ")), p.options)
		}
	}
}
