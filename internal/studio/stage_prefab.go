package studio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/preview"
	"github.com/novella-vn/novella/internal/value"
)

// stageLayout is the images of a stage as the children of a prefab.
type stageLayout struct {
	Markup  string   `json:"markup"`
	LeftOut []string `json:"leftOut"` // The tags of those that markup cannot name.
}

func layoutAt(ctx context.Context, p *project, req stageRequest) (stageLayout, error) {
	return develop(ctx, p, func(d *darkroom) (l stageLayout, err error) {
		at, err := d.find(req.File, req.Line, req.Label)
		if err != nil {
			return l, err
		}
		v := d.viewAt(at)
		var scripts, parts []string
		var open *noveltyml.Element // The layer of the last part.
		for _, f := range v.Figures {
			objects := d.objectsOf(v, f)
			markup := d.markupOf(f, objects)
			if markup == "" {
				l.LeftOut = append(l.LeftOut, f.Tag)
				continue
			}
			var layer *noveltyml.Element
			if f.Part != nil && len(objects) > 0 {
				layer, scripts = holderOf(objects[0].family, scripts)
			}
			const closing = "\n</Layer>"
			switch inner := onNewLines(markup, "\n", "  ") + closing; layer {
			case nil:
				parts = append(parts, markup)
			case open:
				parts[len(parts)-1] = strings.TrimSuffix(parts[len(parts)-1], closing) + inner
			default:
				parts = append(parts, unindented(layer.Open)+inner)
			}
			open = layer
		}
		if l.Markup = strings.Join(append(scripts, parts...), "\n"); len(parts) == 0 {
			err = errors.New("there is nothing on the stage to save")
		}
		return l, err
	})
}

// holderOf returns the layer that a part of a prefab is in, or nil, and adds to scripts those that its prefab needs.
func holderOf(family []*noveltyml.Element, scripts []string) (layer *noveltyml.Element, _ []string) {
	holders := family[:len(family)-1]
	if last := len(holders) - 1; last > 0 && holders[last].Tag == "Layer" {
		layer, holders = holders[last], holders[:last]
	}
	if len(holders) == 0 {
		return nil, scripts
	}
	for _, child := range holders[len(holders)-1].Children {
		if text := unindented(child.Span); child.Tag == "Script" && !slices.Contains(scripts, text) {
			scripts = append(scripts, text)
		}
	}
	return layer, scripts
}

// markupOf returns an element that stands where a figure does, or "".
func (d *darkroom) markupOf(f *preview.Figure, objects []sceneObject) string {
	m, number := f.Matrix, func(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100+0, 'f', -1, 64) }
	scale, radians, mirrored := math.Hypot(m.C, m.D), math.Atan2(-m.C, m.D), m.A*m.D < m.B*m.C
	wanted := [][2]string{{"name", f.Tag}}
	var text string
	var pivot display.Point
	if len(objects) > 0 {
		o := objects[0]
		if text = fmt.Sprintf(`<Instance of="%s"/>`, escaped(o.Name)); f.Part != nil {
			text = unindented(o.family[len(o.family)-1].Span)
		}
		own := o.record.Number("scale", 1)
		pivot.X = o.record.Number("pivot_x", 0)*own + o.record.Number("pivot_x"+object.ShareSuffix, 0)*f.Size.W
		pivot.Y = o.record.Number("pivot_y", 0)*own + o.record.Number("pivot_y"+object.ShareSuffix, 0)*f.Size.H
		scale, radians = scale*own, radians+o.record.Number("rotation", 0)
		if wanted = append(wanted, [2]string{"parent-position", ""}); o.State != "" {
			wanted = append(wanted, [2]string{"state", o.State})
		}
	} else {
		if text = d.imageMarkup(f); text == "" {
			return ""
		}
		if mirrored {
			wanted = append(wanted, [2]string{"mirror", "true"})
		}
		if pivot = (display.Point{X: f.Size.W / 2, Y: f.Size.H / 2}); !f.Backdrop || m != display.Identity() {
			wanted = append(wanted, [2]string{"pivot", "50%,50%"})
		} else {
			pivot = display.Point{}
		}
	}
	x, y := m.Apply(pivot.X, pivot.Y)
	unless := func(usual, n string) string { return map[bool]string{false: n}[n == usual] }
	wanted = append(wanted, [2]string{"position", number(math.Round(x)) + "," + number(math.Round(y))},
		[2]string{"scale", unless("1", number(scale))}, [2]string{"rotation", unless("0d", number(radians*180/math.Pi)+"d")})
	for _, attribute := range wanted {
		e, _ := noveltyml.Parse(diag.NewSource("", text))
		text = applied(e.Span, setAttribute(e, attribute[0], attribute[1]))
	}
	return text
}

// imageMarkup returns an Image, or a Set for a figure with expressions, so that lines can still change them.
func (d *darkroom) imageMarkup(f *preview.Figure) string {
	image := func(name string) string { return fmt.Sprintf(`<Image texture="%s"/>`, escaped(name)) }
	if file, _ := f.Source.(value.Str); f.Source != nil {
		if _, ok := d.shown.files.Find(string(file)); ok {
			return image(string(file))
		}
		return ""
	}
	if _, ok := d.survey.Game().Catalog.Source(f.Name, nil); !ok {
		return ""
	}
	looks := slices.DeleteFunc(d.looksOf(f), func(l look) bool { return len(l.Attributes) != 1 })
	if f.Backdrop || len(f.Name) != 2 || len(looks) < 2 {
		return image(strings.Join(f.Name, " "))
	}
	text := fmt.Sprintf("<Set state=\"%s\">\n", escaped(f.Name[1]))
	for _, l := range looks {
		text += fmt.Sprintf("  <State name=\"%s\">%s</State>\n", escaped(l.Word), image(f.Name[0]+" "+l.Word))
	}
	return text + "</Set>"
}

type prefabRequest struct {
	Title   string `json:"title"`
	Markup  string `json:"markup"`
	Replace bool   `json:"replace"`
}

type prefabResult struct {
	Name  string `json:"name"`
	Taken bool   `json:"taken"` // Studio has saved one of that name before, and nothing was written.
}

func savePrefab(t *transaction, req prefabRequest) (prefabResult, error) {
	result := prefabResult{Name: usableWord(req.Title)}
	if first := result.Name[0]; '0' <= first && first <= '9' {
		result.Name = "layout_" + result.Name
	}
	old := t.ownAsset(result.Name)
	if g := t.workspace.Game(); old != nil && old.Tag != "Prefab" || old == nil && g != nil && g.Catalog.HasTag(result.Name) {
		return result, fmt.Errorf("a picture or an object is already called %s; choose another name", result.Name)
	}
	if result.Taken = old != nil && !req.Replace; result.Taken {
		return result, nil
	}
	children := strings.TrimSpace(req.Markup)
	if old == nil {
		return result, t.addAsset(`<Prefab name="` + result.Name + `">` + onNewLines(children, "\n", "  ") + "\n</Prefab>")
	}
	before, after := t.offStage(old, children)
	return result, t.apply(setChildren(old, strings.Join(slices.Concat(before, []string{children}, after), "\n")))
}

var markupComment = regexp.MustCompile(`(?s)<!--.*?-->`)

// offStage returns what a prefab or a layer holds that no stage shows, and that new
// children lack: what goes before them, and the dialogue windows, which go after.
func (t *transaction) offStage(holder *noveltyml.Element, children string) (before, after []string) {
	src, at := holder.Span.Source, holder.Open.End
	comments := func(end int32) {
		for _, found := range markupComment.FindAllStringIndex(src.Text[at:end], -1) {
			before = append(before, unindented(src.Span(int(at)+found[0], int(at)+found[1])))
		}
	}
	for _, child := range holder.Children {
		comments(child.Span.Start)
		at = child.Span.End
		switch text := unindented(child.Span); {
		case child.Tag == "Layer":
			first, last := t.offStage(child, children)
			before, after = append(before, first...), append(after, last...)
		case child.Tag == "Meta", child.Tag == "Script" && !strings.Contains(children, text):
			before = append(before, text)
		case t.isWindow(child, nil):
			after = append(after, text)
		}
	}
	comments(holder.Span.End)
	return before, after
}

// isWindow reports whether an element shows dialogue, itself or through an asset not yet seen.
func (t *transaction) isWindow(e *noveltyml.Element, seen []string) bool {
	if of := e.Attribute("of"); of != nil && !slices.Contains(seen, of.Value) {
		for _, file := range t.workspace.Files().Paths() {
			if !strings.EqualFold(path.Ext(file), ".nml") {
				continue
			}
			if root, err := t.parseMarkup(file); err == nil {
				asset := assetNamed(append([]*noveltyml.Element{root}, root.Children...), of.Value)
				if asset != nil && t.isWindow(asset, append(seen, of.Value)) {
					return true
				}
			}
		}
	}
	return e.Tag == "ShowDialogue" || e.Tag == "ShowName" ||
		slices.ContainsFunc(e.Children, func(child *noveltyml.Element) bool { return t.isWindow(child, seen) })
}
