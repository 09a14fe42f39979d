// Package svg draws the still, self-contained part of SVG: shapes and paths with
// fills, strokes and gradients, groups, use, clip paths, masks and simple style
// sheets. [Document.Dropped] names whatever else a file asks for.
//
// As in a browser, an attribute that makes no sense is ignored. The work and the
// memory that a drawing can take are bounded, whatever its file says.
package svg

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes = 64 << 20
	maxElements  = 500_000
	maxNesting   = 256
)

var errTooComplex = errors.New("the drawing is too complex")

// Document is a parsed SVG file.
type Document struct {
	root    *element
	ids     map[string]*element
	dropped map[string]bool
}

// element has its attributes, with those set by style sheets merged in.
type element struct {
	name       string
	attributes map[string]string
	children   []*element
}

func (e *element) get(name string) string { return e.attributes[name] }

// ReadSize returns a drawing's own size, having read no further than its first tag.
func ReadSize(r io.Reader) (w, h float64, err error) {
	root, err := readRoot(newDecoder(r))
	if err != nil {
		return 0, 0, err
	}
	size := ownSize(root)
	return size.x, size.y, nil
}

func ownSize(root *element) point {
	size := point{length(root.get("width"), 0, 0), length(root.get("height"), 0, 0)}
	view, ok := viewBox(root)
	switch {
	case size.x > 0 && size.y > 0:
		return size
	case !ok:
		return point{cmp.Or(size.x, 300), cmp.Or(size.y, 150)} // What browsers assume.
	case size.x > 0:
		return view.size.times(size.x / view.size.x)
	case size.y > 0:
		return view.size.times(size.y / view.size.y)
	}
	return view.size
}

func newDecoder(r io.Reader) *xml.Decoder {
	d := xml.NewDecoder(transform.NewReader(io.LimitReader(r, maxFileBytes), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	d.Strict = false // Some editors declare entities of their own.
	// Other encodings are read as UTF-8, as nothing drawn needs more than ASCII.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return d
}

func readRoot(d *xml.Decoder) (*element, error) {
	for {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			if start.Name.Local != "svg" {
				return nil, errors.New("its first tag is not <svg>")
			}
			return newElement(start), nil
		}
	}
}

func newElement(start xml.StartElement) *element {
	e := &element{name: start.Name.Local, attributes: make(map[string]string, len(start.Attr))}
	for _, a := range start.Attr {
		// Editors keep notes under names of their own that clash with those of SVG.
		if a.Name.Space == "" || a.Name.Local == "href" {
			e.attributes[a.Name.Local] = strings.TrimSpace(a.Value)
		}
	}
	return e
}

// Parse reads an SVG file.
func Parse(r io.Reader) (*Document, error) {
	d := newDecoder(r)
	root, err := readRoot(d)
	if err != nil {
		return nil, err
	}
	var sheets strings.Builder
	all := []*element{root}
	for open := []*element{root}; len(open) > 0; {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := newElement(token)
			parent.children = append(parent.children, e)
			if all, open = append(all, e), append(open, e); len(all) > maxElements || len(open) > maxNesting {
				return nil, fmt.Errorf("%w: it has more than %d elements, or they are nested more than %d deep", errTooComplex, maxElements, maxNesting)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if parent.name == "style" {
				sheets.Write(token)
			}
		}
	}
	return newDocument(all, sheets.String()), nil
}

func newDocument(all []*element, sheets string) *Document {
	doc := &Document{root: all[0], ids: map[string]*element{}, dropped: map[string]bool{}}
	sheet, understood := parseSheet(sheets)
	if !understood {
		doc.dropped["style rules other than by tag, class or id"] = true
	}
	for _, e := range slices.Backward(all) { // The first of two with the same id wins.
		sheet.apply(e)
		if id := e.get("id"); id != "" {
			doc.ids[id] = e
		}
		doc.noteDropped(e)
	}
	return doc
}

func (d *Document) noteDropped(e *element) {
	switch e.name {
	case "text":
		d.dropped["text"] = true
	case "image", "foreignObject":
		d.dropped["embedded pictures"] = true
	case "pattern":
		d.dropped["patterns"] = true
	case "animate", "animateMotion", "animateTransform", "set", "script":
		d.dropped["animation"] = true
	}
	for property, feature := range map[string]string{
		"filter": "filters", "mix-blend-mode": "blend modes", "vector-effect": "vector effects",
		"marker": "markers", "marker-start": "markers", "marker-mid": "markers", "marker-end": "markers",
	} {
		if v := e.get(property); v != "" && v != "none" && v != "normal" {
			d.dropped[feature] = true
		}
	}
	if fitsItsTarget(e) {
		d.dropped["clip paths and masks in objectBoundingBox units"] = true
	}
}

func fitsItsTarget(e *element) bool {
	return e.get("clipPathUnits") == "objectBoundingBox" || e.get("maskContentUnits") == "objectBoundingBox"
}

// Dropped names, in order, the features of the file that drawing leaves out.
func (d *Document) Dropped() []string { return slices.Sorted(maps.Keys(d.dropped)) }

// find returns the element that "#id" or "url(#id)" refers to, or nil.
func (d *Document) find(reference string) *element {
	if inside, ok := strings.CutPrefix(reference, "url("); ok {
		inside, _, _ = strings.Cut(inside, ")")
		reference = strings.Trim(inside, ` "'`)
	}
	if id, ok := strings.CutPrefix(reference, "#"); ok {
		return d.ids[id]
	}
	return nil
}
