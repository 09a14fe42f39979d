package tiled

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/diag"
)

// maxNesting is far deeper than any file that Tiled writes.
const maxNesting = 64

var errTooDeep = fmt.Errorf("it is nested more than %d deep", maxNesting)

// element is a part of a map or a tileset. JSON is read into the shape of the XML.
type element struct {
	diag.Span
	name       string
	attributes map[string]string
	children   []*element
}

func newElement(src *diag.Source, at int64, name string) *element {
	return &element{Span: src.Span(int(at), int(at)), name: name, attributes: map[string]string{}}
}

func (e *element) all(name string) []*element {
	var found []*element
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// picture returns the file that an image layer or a tile names, and the element
// with its width and height.
func (e *element) picture() (file string, size *element) {
	if images := e.all("image"); len(images) > 0 {
		return images[0].attributes["source"], images[0]
	}
	sides := map[string]string{"width": e.attributes["imagewidth"], "height": e.attributes["imageheight"]}
	return e.attributes["image"], &element{Span: e.Span, attributes: sides}
}

// properties returns the custom properties, as the attributes of an element.
func (e *element) properties() *element {
	found := &element{Span: e.Span, attributes: map[string]string{}}
	list := e.all("property")
	for _, group := range e.all("properties") {
		list = append(list, group.all("property")...)
		for name, text := range group.attributes { // JSON before Tiled 1.2.
			found.attributes[name] = text
		}
	}
	for _, p := range list {
		found.attributes[p.attributes["name"]] = norm.NFC.String(strings.TrimSpace(p.attributes["value"]))
	}
	return found
}

// class returns an object's type, which Tiled 1.9 alone calls its class.
func (e *element) class() string {
	if class := e.attributes["class"]; class != "" {
		return class
	}
	return e.attributes["type"]
}

// maxElements is for a map and its tilesets together.
const (
	maxElements     = 200_000
	tooManyElements = "a map and its tilesets may have at most %d elements"
)

// readElement reads a file of XML or of JSON, whichever it holds, and adds its elements to a count.
func readElement(files fs.FS, name string, count *int) (*element, *diag.Diagnostic) {
	src, fault := diag.Read(files, name)
	if fault != nil {
		return nil, fault
	}
	*count += strings.Count(src.Text, "<") - strings.Count(src.Text, "</") + strings.Count(src.Text, "{")
	if *count > maxElements {
		return nil, diag.Errorf(src.Span(0, 0), "too-large", tooManyElements, maxElements)
	}
	if strings.HasPrefix(strings.TrimSpace(src.Text), "{") {
		return readJSON(src)
	}
	return readXML(src)
}

func malformed(src *diag.Source, at int64, language string, err error) *diag.Diagnostic {
	message := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		message = syntax.Msg
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		message = "it ends too soon"
	}
	at = min(at, int64(len(strings.TrimRight(src.Text, " \t\r\n"))))
	return diag.Errorf(src.Span(int(at), int(at)), "bad-map", "this is not well-formed %s: %s", language, message)
}

func readXML(src *diag.Source) (*element, *diag.Diagnostic) {
	d := xml.NewDecoder(strings.NewReader(src.Text))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []*element
	for {
		at := d.InputOffset()
		token, err := d.Token()
		if err == nil && len(open) > maxNesting {
			err = errTooDeep
		}
		if err != nil {
			return nil, malformed(src, d.InputOffset(), "XML", err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			e := newElement(src, at, t.Name.Local)
			for _, a := range t.Attr {
				e.attributes[a.Name.Local] = a.Value
			}
			if len(open) > 0 {
				open[len(open)-1].children = append(open[len(open)-1].children, e)
			}
			open = append(open, e)
		case xml.EndElement:
			if len(open) == 1 {
				return open[0], nil
			}
			open = open[:len(open)-1]
		}
	}
}

// singular names the items of JSON's lists as XML does.
var singular = map[string]string{"tilesets": "tileset", "tiles": "tile", "objects": "object", "properties": "property"}

type jsonReader struct {
	*json.Decoder
	src *diag.Source
}

func readJSON(src *diag.Source) (*element, *diag.Diagnostic) {
	r := jsonReader{json.NewDecoder(strings.NewReader(src.Text)), src}
	r.UseNumber()
	top := newElement(src, 0, "")
	if err := r.member(top, "", 0); err != nil {
		return nil, malformed(src, r.InputOffset(), "JSON", err)
	}
	return top.children[0], nil
}

// member reads the next value into parent: as an attribute, a child or several.
func (r jsonReader) member(parent *element, key string, depth int) error {
	token, err := r.Token()
	switch {
	case err != nil:
		return err
	case depth > maxNesting:
		return errTooDeep
	case token == json.Delim('['):
		if name, ok := singular[key]; ok {
			key = name
		}
		for r.More() && err == nil {
			err = r.member(parent, key, depth+1)
		}
	case token == json.Delim('{'):
		err = r.object(parent, key, depth)
	default:
		if token != nil {
			parent.attributes[key] = fmt.Sprint(token)
		}
		return nil
	}
	if err == nil {
		_, err = r.Token()
	}
	return err
}

func (r jsonReader) object(parent *element, key string, depth int) error {
	e := newElement(r.src, r.InputOffset()-1, key)
	for r.More() {
		name, err := r.Token()
		if err == nil {
			err = r.member(e, fmt.Sprint(name), depth+1)
		}
		if err != nil {
			return err
		}
	}
	switch key {
	case "layers":
		e.name = e.attributes["type"]
	case "tiles": // Before Tiled 1.2, by id.
		for _, tile := range e.children {
			tile.attributes["id"], tile.name = tile.name, "tile"
		}
		parent.children = append(parent.children, e.children...)
		return nil
	}
	parent.children = append(parent.children, e)
	return nil
}
