package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/runner"
)

// ownMarkup is where Studio puts prefabs, and its copies of a package's objects.
const ownMarkup = "objects.nml"

var escaped = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "\n", "&#10;").Replace

func childOf(e *noveltyml.Element, tag string) *noveltyml.Element {
	if i := slices.IndexFunc(e.Children, func(child *noveltyml.Element) bool { return child.Tag == tag }); i >= 0 {
		return e.Children[i]
	}
	return nil
}

func fixAt(src *diag.Source, start, end int, text string) diag.Fix {
	return diag.Fix{Span: src.Span(start, end), Text: text}
}

// removal takes away a span with the space before it.
func removal(s diag.Span) diag.Fix {
	return fixAt(s.Source, len(strings.TrimRight(s.Source.Text[:s.Start], " \t\r\n")), int(s.End), "")
}

// applied returns the text of a span after some fixes within it.
func applied(s diag.Span, fixes ...diag.Fix) string {
	text := s.Content()
	slices.SortStableFunc(fixes, func(a, b diag.Fix) int { return cmp.Compare(b.Span.Start, a.Span.Start) })
	for _, fix := range fixes {
		text = text[:fix.Span.Start-s.Start] + fix.Text + text[fix.Span.End-s.Start:]
	}
	return text
}

// indentOf returns the space at the start of the line that a span begins on.
func indentOf(s diag.Span) string {
	line := s.Source.Text[strings.LastIndexByte(s.Source.Text[:s.Start], '\n')+1 : s.Start]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// unindented returns the text of a span after some fixes, as if it began a line.
func unindented(s diag.Span, fixes ...diag.Fix) string {
	return strings.ReplaceAll(strings.ReplaceAll(applied(s, fixes...), "\r\n", "\n"), "\n"+indentOf(s), "\n")
}

// onNewLines returns a text with a line end and an indent before each line. An empty line gets no indent.
func onNewLines(text, newline, indent string) (lines string) {
	for line := range strings.SplitSeq(text, "\n") {
		if lines += newline; line != "" {
			lines += indent + line
		}
	}
	return lines
}

// setAttribute gives an attribute a value, or with none takes it away.
func setAttribute(e *noveltyml.Element, name, value string) diag.Fix {
	src, old, written := e.Open.Source, e.Attribute(name), name+`="`+escaped(value)+`"`
	end := int(e.Open.Start) + len("<"+e.Tag)
	switch {
	case old != nil && value == "":
		return removal(old.Span)
	case old != nil:
		return diag.Fix{Span: old.Span, Text: written}
	case value == "":
		return fixAt(src, end, end, "")
	case len(e.Attributes) > 0 && (name != "name" || e.Tag == "Instance"):
		end = int(e.Attributes[len(e.Attributes)-1].Span.End)
	}
	return fixAt(src, end, end, " "+written)
}

// addChild puts markup at the end of an element, laid out as its other children are.
func addChild(e *noveltyml.Element, markup string) diag.Fix {
	src, outer := e.Span.Source, indentOf(e.Span)
	newline, inner := "\n", outer+"  "
	if strings.Contains(src.Text, "\r\n") {
		newline = "\r\n"
	}
	if len(e.Children) > 0 && indentOf(e.Children[0].Span) != outer {
		inner = indentOf(e.Children[0].Span)
	} else if strings.Contains(outer, "\t") {
		inner = outer + "\t"
	}
	markup = onNewLines(markup, newline, inner)
	before := func(end int) int { return len(strings.TrimRight(src.Text[:end], " \t\r\n")) }
	if e.Empty {
		slash := strings.LastIndexByte(src.Text[:e.Open.End], '/')
		return fixAt(src, before(slash), int(e.Open.End), ">"+markup+newline+outer+"</"+e.Tag+">")
	}
	closing := strings.LastIndexByte(src.Text[:e.Span.End], '<')
	return fixAt(src, before(closing), closing, markup+newline+outer)
}

// setChildren puts markup in place of all that an element holds.
func setChildren(e *noveltyml.Element, markup string) diag.Fix {
	fix := addChild(e, markup)
	if !e.Empty {
		fix.Span.Start = e.Open.End
	}
	return fix
}

func (t *transaction) parseMarkup(file string) (*noveltyml.Element, error) {
	src, err := t.source(file)
	if err != nil {
		return nil, err
	}
	root, faults := noveltyml.Parse(src)
	if faults.HasErrors() {
		return nil, fmt.Errorf("%s has a mistake to mend first: %w", file, faults.Errors()[0])
	}
	return root, nil
}

// editTag changes an element. If that is in a package, it changes a copy of the whole
// asset, which the game keeps and which takes the package's place by its higher version.
func (t *transaction) editTag(ref tagRef, alter func(*noveltyml.Element) diag.Fix) error {
	root, err := t.parseMarkup(ref.File)
	if err != nil {
		return err
	}
	family := lineage(root, func(s diag.Span) bool { return int(s.Start) == ref.Offset })
	if family == nil {
		return fmt.Errorf("%s has changed; try again", ref.File)
	}
	fix := alter(family[len(family)-1])
	i := slices.IndexFunc(family, func(e *noveltyml.Element) bool { return e.Attribute("name") != nil })
	if holder, _ := assets.Split(ref.File); holder == "" || i < 0 {
		return t.apply(fix)
	}
	name, version := family[i].Attribute("name").Value, versionOf(family[i])
	if own := t.ownAsset(name); own != nil && versionOf(own) >= version {
		return fmt.Errorf("%s now has its own %s; try again", ownMarkup, name)
	}
	newer := setAttribute(family[i], "version", strconv.FormatFloat(version+1, 'f', -1, 64))
	return t.addAsset(unindented(family[i].Span, fix, newer))
}

func versionOf(asset *noveltyml.Element) (version float64) {
	if written := asset.Attribute("version"); written != nil {
		version, _ = strconv.ParseFloat(written.Value, 64)
	}
	return version
}

// addAsset writes an asset into the game's own markup.
func (t *transaction) addAsset(markup string) error {
	if _, ok := t.stamps[ownMarkup]; !ok {
		return t.create(ownMarkup, []byte("<NoveltyML>"+onNewLines(markup, "\n", "  ")+"\n</NoveltyML>\n"))
	}
	root, err := t.parseMarkup(ownMarkup)
	if err != nil {
		return err
	}
	if root.Tag == "" || root.Attribute("name") != nil {
		return fmt.Errorf("put <NoveltyML> and </NoveltyML> round what %s holds, so that it can take more", ownMarkup)
	}
	return t.apply(addChild(root, markup))
}

// ownAsset returns the asset of a name in the game's own markup, or nil.
func (t *transaction) ownAsset(name string) *noveltyml.Element {
	root, err := t.parseMarkup(ownMarkup)
	if err != nil {
		return nil
	}
	return assetNamed(root.Children, name)
}

// assetNamed returns the asset of a name that has the highest version, or nil.
func assetNamed(all []*noveltyml.Element, name string) (found *noveltyml.Element) {
	for _, asset := range all {
		if own := asset.Attribute("name"); own != nil && own.Value == name && (found == nil || versionOf(asset) > versionOf(found)) {
			found = asset
		}
	}
	return found
}

const buttonMarkup = `<Button name="%s" text="%s" size="%d,56" pivot="50%%,50%%" position="%d,%d">
  <Default><Image texture="null" color="#C0202430"/></Default>
  <Hover><Image texture="null" color="#E0405070"/></Hover>
  <Label font-size="24"/>
</Button>`

// addButton makes a plain Button that stands in the middle of the stage, and returns its name.
func (t *transaction) addButton(caption string) (string, error) {
	g := t.workspace.Game()
	if g == nil {
		return "", errors.New("mend the game's errors first")
	}
	stem := strings.Join(append([]string{"button"}, usableWords(caption)...), "_")
	name := stem
	for n := 2; g.Catalog.HasTag(name) || t.ownAsset(name) != nil; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	width := min(max(200, 48+14*utf8.RuneCountInString(caption)), g.Config.Width)
	text := strings.NewReplacer("[", "[[", "{", "{{").Replace(caption)
	return name, t.addAsset(fmt.Sprintf(buttonMarkup, name, escaped(text), width, g.Config.Width/2, g.Config.Height/2))
}

type attributeRequest struct {
	Ref   tagRef `json:"ref"`
	Name  string `json:"name"`
	Value string `json:"value"` // Empty to take it away.
}

func setObjectAttribute(t *transaction, req attributeRequest) (none, error) {
	if !slices.Contains(append(noveltyml.Events(), "action", "state", "locked"), req.Name) {
		return none{}, fmt.Errorf("the stage editor does not set %q", req.Name)
	}
	if req.Name == "action" && req.Value != "" {
		if _, fault := (expr.Dialect{}).ParseExpr(diag.NewSource("", req.Value).Whole()); fault != nil {
			return none{}, errors.New("that is not an action: " + fault.Message)
		}
	}
	return none{}, t.editTag(req.Ref, func(e *noveltyml.Element) diag.Fix { return setAttribute(e, req.Name, req.Value) })
}

// traitSettings are what a trait starts with, so that it can be seen to work.
var traitSettings = map[string]string{
	"AnimateX":         ` from="-10" to="10" interval="3" mode="curve" reverse="true"`,
	"AnimateY":         ` from="0" to="-12" interval="3" mode="curve" reverse="true"`,
	"AnimateRotation":  ` from="-5d" to="5d" interval="3" mode="curve" reverse="true"`,
	"AnimateScale":     ` from="1" to="1.05" interval="1.5" mode="curve" reverse="true"`,
	"AnimateOpacity":   ` from="1" to="0.6" interval="1" mode="curve" reverse="true"`,
	"AnimateColor":     ` from="#FFFFFF" to="#FFD9A0" interval="3" mode="curve" reverse="true"`,
	"AnimateTextureX":  ` from="0" to="100" interval="3"`,
	"AnimateTextureY":  ` from="0" to="100" interval="3"`,
	"ConstantRotation": ` speed="60d"`,
}

type traitRequest struct {
	Ref   tagRef `json:"ref"`
	Trait string `json:"trait"`
}

// toggleTrait adds a trait to an object, or takes it away.
func toggleTrait(t *transaction, req traitRequest) (none, error) {
	if !slices.Contains(noveltyml.Traits(), req.Trait) {
		return none{}, fmt.Errorf("there is no trait %q", req.Trait)
	}
	return none{}, t.editTag(req.Ref, func(e *noveltyml.Element) diag.Fix {
		markup, traits := "<"+req.Trait+traitSettings[req.Trait]+"/>", childOf(e, "Traits")
		switch {
		case traits == nil:
			return addChild(e, "<Traits>\n  "+markup+"\n</Traits>")
		case childOf(traits, req.Trait) == nil:
			return addChild(traits, markup)
		case len(traits.Children) == 1 && !strings.Contains(traits.Span.Content(), "<!--"):
			return removal(traits.Span)
		}
		return removal(childOf(traits, req.Trait).Span)
	})
}

// objectFunctions returns the functions and the handlers of the game's object scripts that an event can call.
func objectFunctions(p *project, _ none) (names []string, _ error) {
	g := p.workspace.Game()
	if g == nil {
		return nil, nil
	}
	for _, routines := range []map[string]runner.Routine{g.Scripts().Functions, g.Scripts().Handlers} {
		for name, routine := range routines {
			const mostGiven = 2 // The sender, and the time that has passed.
			if routine.Position().File != "" && routine.Least <= mostGiven && !strings.HasPrefix(name, runner.Novel+".") {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names, nil
}
