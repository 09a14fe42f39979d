package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// This file lists the names of each sort, for completion.

func plain(kind Kind, names ...string) []Completion {
	found := make([]Completion, len(names))
	for i, name := range names {
		found[i].Symbol = Symbol{kind, name}
	}
	return found
}

func kindOf(v value.Value) Kind {
	if _, ok := v.(value.Function); ok {
		return Function
	}
	if v != nil && v.Type() == builtin.CharacterKind {
		return Character
	}
	return Constant
}

// declared returns the symbols of a kind that the scripts define or set.
func (p *Project) declared(kind Kind) (found []Completion) {
	at := map[string]int{}
	for use := range p.uses(kind) {
		i, known := at[use.Name]
		if !known && use.Role != Reads {
			i, at[use.Name], found = len(found), len(found), append(found, Completion{Symbol: use.Symbol})
		}
		if use.Role == Defines {
			if found[i].Detail = use.Span.Source.Name; kind == Variable {
				found[i].Detail = lineOf(use.Span)
			}
		}
	}
	return found
}

// labels has those that are local to the cursor's label by their short names.
func (c *cursor) labels() []Completion {
	global := ""
	for _, use := range c.index(c.script(c.src.Name)).uses {
		if use.Kind == Label && use.Role == Defines && int(use.Span.Start) < c.offset {
			// Only some statements that make a label begin a scope.
			if line := lineOf(use.Span); !strings.HasPrefix(line, "call") && (!strings.HasPrefix(line, "menu") || renpy.IsScript(c.src.Name)) {
				global, _, _ = strings.Cut(use.Name, ".")
			}
		}
	}
	found := c.declared(Label)
	for i, label := range found {
		if strings.HasPrefix(label.Name, global+".") {
			found[i].Name = label.Name[len(global):]
		}
	}
	return found
}

func (p *Project) groups() (found []Completion) {
	for _, s := range p.parsed() {
		for statement := range s.Body.All() {
			if label, ok := statement.(*story.Label); ok && label.Storylet != nil {
				found = append(found, plain(Label, label.Storylet.Group)...)
			}
		}
	}
	return found
}

// constants returns the names, ready-made or defined, whose values are such.
func (p *Project) constants(such func(name string, v value.Value) bool) (found []Completion) {
	if p.defined() == nil {
		return nil
	}
	host := runner.NewView(p.game, runner.NewPersistent(), nil).Thread().Host
	for _, name := range host.Names() {
		if v, ok := host.Get(name); ok && !strings.HasPrefix(name, "_") && such(name, v) {
			found = append(found, Completion{Symbol: Symbol{kindOf(v), name}})
		}
	}
	return found
}

func (p *Project) variables() []Completion {
	own := p.declared(Variable)
	for i := range own {
		if p.character(own[i].Name) != nil {
			own[i].Kind = Character
		}
	}
	return slices.Concat(own, keys(), p.constants(func(string, value.Value) bool { return true }), plain(Function, expr.LibraryNames()...))
}

func keys() (found []Completion) {
	for _, s := range settings() {
		found = append(found, Completion{Symbol{Setting, s.Name}, s.Doc})
	}
	return found
}

func (p *Project) speakers() []Completion {
	found := p.constants(func(_ string, v value.Value) bool { return kindOf(v) == Character })
	for i := range found {
		found[i].Name = strings.TrimPrefix(found[i].Name, "character.")
		found[i].Detail = p.character(found[i].Name).Text("name", "")
	}
	return found
}

func (p *Project) transitions() []Completion {
	return p.constants(func(_ string, v value.Value) bool {
		_, ok := builtin.TransitionDuration(v)
		return ok
	})
}

func (p *Project) transforms() []Completion {
	return p.constants(func(_ string, v value.Value) bool {
		record, ok := v.(*value.Record)
		return ok && timeline.IsTransform(record)
	})
}

func (p *Project) sounds() []Completion {
	found := p.constants(func(name string, _ value.Value) bool { return strings.HasPrefix(name, "audio.") })
	for i := range found {
		found[i].Symbol = Symbol{File, strings.TrimPrefix(found[i].Name, "audio.")}
	}
	return found
}

func (p *Project) commands() []Completion {
	if p.defined() == nil {
		return nil
	}
	return plain(Function, p.game.Commands()...)
}

func (p *Project) channels() []Completion {
	found := plain(Constant, "music", "sound", "audio", "voice")
	if p.defined() != nil {
		for _, channel := range story.Defined[*story.Channel](p.game.Story) {
			found = append(found, plain(Constant, channel.Name)...)
		}
	}
	return found
}

func (p *Project) assetFiles(pictures bool) []Completion {
	return plain(File, slices.DeleteFunc(p.files.Paths(), func(file string) bool {
		return script.IsScript(file) || assets.IsPicture(file) != pictures
	})...)
}

func (p *Project) tags() (found []Completion) {
	if p.defined() != nil {
		tags := map[string]string{}
		for _, part := range p.prefabParts() {
			tags[part.Text("image", "")] = part.Text("tag", "")
		}
		for _, name := range p.game.Catalog.Names() {
			tag := strings.Fields(name)[0]
			found = append(found, plain(Image, cmp.Or(tags[tag], tag))...)
		}
	}
	return found
}

// attributes returns those that some image has besides the tag and the attributes given.
func (p *Project) attributes(given []string) (found []Completion) {
	if p.defined() == nil {
		return nil
	}
	given = slices.DeleteFunc(given, func(word string) bool { return strings.HasPrefix(word, "-") })
	if len(given) == 0 {
		return nil
	}
	given[0] = p.imageOfTag(given[0])
	for _, attribute := range p.game.Catalog.Attributes(given[0]) {
		if _, fits := p.game.Catalog.Resolve(append(slices.Clip(given), attribute), nil, false); fits && !slices.Contains(given[1:], attribute) {
			found = append(found, plain(Image, attribute)...)
		}
	}
	return found
}
