package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/story"
)

// noteShown records the words of an image's name as used.
func (l *linter) noteShown(name []string) {
	if len(name) == 0 {
		return
	}
	if l.shown[name[0]] == nil {
		l.shown[name[0]] = map[string]bool{}
	}
	for _, attribute := range name[1:] {
		l.shown[name[0]][attribute] = true
	}
}

func (l *linter) checkShown(span diag.Span, spec *story.ImageSpec) {
	showsVariable := len(spec.Name) == 2 && spec.Name[0] == "text" && (l.isStoryVariable(spec.Name[1]) || l.valuesOf(spec.Name[1]) != nil)
	if len(spec.Name) > 0 && !showsVariable {
		l.checkImage(span, spec.Name)
	}
	l.checkSource(spec.Source.Tree())
}

func (l *linter) checkHidden(s *story.Hide) {
	if len(s.Image.Name) == 0 || s.Image.As != "" {
		return
	}
	if tag := s.Image.Name[0]; l.shown[tag] == nil && !l.game.Catalog.HasTag(tag) && !l.mentions.has(tag) && tag != "text" {
		l.report(diag.Warningf(within(s.Span, tag), unknownImage, "no image has the tag %q, so this hides nothing", tag).Suggest(tag, l.tags()))
	}
}

// checkAttributes checks the attributes in a line whose speaker has an image tag.
func (l *linter) checkAttributes(s *story.Say, tag string) {
	name := slices.Concat([]string{tag}, s.Attributes, s.Temporary)
	if tag == "" {
		l.report(diag.Warningf(within(s.Span, name[1]), unknownAttribute,
			"%q changes no picture, as the character %s was defined without image=", name[1], s.Who))
		return
	}
	l.noteShown(name)
	if _, ok := l.game.Catalog.Resolve(append([]string{"side"}, withoutRemoved(name)...), nil, false); !ok {
		l.checkImage(s.Span, name)
	}
}

func withoutRemoved(name []string) []string {
	return slices.DeleteFunc(slices.Clone(name), func(word string) bool { return strings.HasPrefix(word, "-") })
}

// checkImage reports a name that no image fits, whatever is on stage already.
func (l *linter) checkImage(span diag.Span, name []string) {
	key := strings.Join(name, " ")
	fault, known := l.images[key]
	if !known {
		fault = l.imageFault(withoutRemoved(name))
		l.images[key] = fault
	}
	if fault.code != "" {
		d := diag.Warningf(within(span, fault.word), fault.code, "%s", fault.message)
		if fault.meant != "" {
			d = d.Suggest(fault.word, []string{fault.meant})
		}
		l.report(d)
	}
}

// imageFault is what is wrong with an image's name. Its code is empty if nothing is.
type imageFault struct{ code, message, word, meant string }

func (l *linter) imageFault(name []string) imageFault {
	fits := func(words ...string) bool {
		_, ok := l.game.Catalog.Resolve(words, nil, false)
		return ok
	}
	whole, tag := strings.Join(name, " "), name[0]
	switch {
	case fits(name...), l.failedToDefine(whole), len(name) == 1 && l.game.Catalog.HasTag(tag), l.fitsScenery(name):
		return imageFault{}
	case !l.game.Catalog.HasTag(tag):
		return imageFault{unknownImage, fmt.Sprintf("there is no image %q", whole), whole, l.closest(whole, l.game.Catalog.Names)}
	}
	for _, attribute := range name[1:] {
		if !fits(tag, attribute) {
			return imageFault{unknownAttribute, fmt.Sprintf("no image of %q has the attribute %q", tag, attribute),
				attribute, l.closest(attribute, func() []string { return l.game.Catalog.Attributes(tag) })}
		}
	}
	return imageFault{unknownAttribute, fmt.Sprintf("no image of %q has all of these attributes", tag), strings.Join(name[1:], " "), ""}
}

// failedToDefine reports whether the catalog may lack a name because its definition did not run.
func (l *linter) failedToDefine(name string) bool {
	return l.incomplete && (l.mentions.has(name) || slices.ContainsFunc(story.Defined[*story.Image](l.game.Story), func(d *story.Image) bool {
		return strings.Join(d.Name, " ") == name
	}))
}

func (l *linter) tags() []string {
	names := l.game.Catalog.Names()
	for i, name := range names {
		names[i], _, _ = strings.Cut(name, " ")
	}
	return names
}

func (l *linter) checkLayers(layers []*story.Layer) {
	for _, layer := range layers {
		if file, ok := literalText(layer.Source.Tree()); ok && assets.KindOf(file) != "" {
			l.checkFile(layer.Source.Span(), file)
		}
		l.checkLayers(layer.Layers)
	}
}

// checkSource checks an expression, which may be absent, that gives a picture.
func (l *linter) checkSource(t *expr.Tree) {
	if t == nil {
		return
	}
	l.checkFilesIn(t, true)
	written, ok := literalText(t)
	_, isColor := markup.ParseColor(written)
	if name := strings.Fields(written); ok && len(name) > 0 && !isColor && !strings.ContainsAny(written, "[./") {
		l.checkImage(t.Span, name)
	}
}
