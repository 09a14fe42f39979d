package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/workspace"
)

// DefinitionKind is what a definition defines.
type DefinitionKind string

// The kinds of definition.
const (
	Character DefinitionKind = "character" // Value is the name shown; it has Options.
	Variable  DefinitionKind = "variable"  // `default`.
	Constant  DefinitionKind = "constant"  // Any other `define`.
	Setting   DefinitionKind = "setting"   // A config. or theme. key.
	Image     DefinitionKind = "image"     // `image name = value`.
)

// Definition is a `define`, a `default` or an `image` of one line.
type Definition struct {
	Kind    DefinitionKind `json:"kind"`
	Name    string         `json:"name"`
	Ref     Ref            `json:"ref,omitzero"` // Operations ignore it.
	Value   Part           `json:"value"`        // Raw and empty for a character that takes its name from another.
	Options []Option       `json:"options,omitempty"`
}

// Option is a keyword of a character, such as color or image.
type Option struct {
	Name  string `json:"name"`
	Value Part   `json:"value"`
}

// definition is a Definition with its place in the script.
type definition struct {
	Definition
	line  diag.Span
	value *expr.Expr
}

// Definitions returns the definitions that have a form, in the order they are written.
func (p *Project) Definitions() (all []Definition) {
	for _, def := range p.definitions() {
		all = append(all, def.Definition)
	}
	return all
}

func (p *Project) definitions() (all []definition) {
	for _, f := range p.chapters() {
		for _, d := range f.script.Definitions {
			def := definition{line: d.Place()}
			switch d := d.(type) {
			case *story.Define:
				if def.Kind, def.Name, def.value = Constant, d.Name, d.Value; isSetting(d.Name) {
					def.Kind = Setting
				}
			case *story.Default:
				def.Kind, def.Name, def.value = Variable, d.Name, d.Value
			case *story.Image:
				def.Kind, def.Name, def.value = Image, strings.Join(d.Name, " "), d.Source
			}
			if def.value != nil {
				def.read()
				all = append(all, def)
			}
		}
	}
	return all
}

func isSetting(name string) bool {
	return strings.HasPrefix(name, "config.") || strings.HasPrefix(name, "theme.")
}

func (def *definition) read() {
	def.Ref = Ref{File: def.line.Source.Name, Line: def.line.Position().Line}
	tree := def.value.Tree()
	if def.Kind != Constant || !isCharacter(tree) {
		def.Value = shownPart(tree)
		return
	}
	def.Kind, def.Value = Character, Part{Kind: RawPart}
	for _, argument := range tree.Parts[1:] {
		if argument.Kind == expr.TreeKeyword {
			def.Options = append(def.Options, Option{argument.Text, shownPart(argument.Parts[0])})
		} else {
			def.Value = shownPart(argument)
		}
	}
}

// isCharacter reports whether t is a call of Character with a name at most, and then keywords.
func isCharacter(t *expr.Tree) bool {
	if t.Kind != expr.TreeCall {
		return false
	}
	for i, argument := range t.Parts[1:] {
		if argument.Kind == expr.TreeSpread || i > 0 && argument.Kind != expr.TreeKeyword {
			return false
		}
	}
	name, _ := t.Parts[0].Name()
	return name == "Character"
}

// shownPart reads _("text"), which marks a text for translation, as the text.
func shownPart(t *expr.Tree) Part {
	if text, ok := textOfCall(t, "_"); ok {
		return Part{Kind: TextPart, Text: text}
	}
	return partOfTree(t)
}

// definition returns the one of a name that holds, which is the last. An image is
// found only if it is asked for, or if nothing else has the name.
func (p *Project) definition(name string, image bool) (definition, error) {
	var found *definition
	for _, def := range p.definitions() {
		if def.Name == name && (found == nil || (def.Kind == Image) == image) {
			found = &def
		}
	}
	if found == nil || image && found.Kind != Image {
		return definition{}, fmt.Errorf("nothing called %q is defined", name)
	}
	return *found, nil
}

// Define adds a definition beside others of its kind. Its name may be as typed, and
// for a character may be empty. A setting that is already defined is changed.
func (p *Project) Define(def Definition) (*Change, error) {
	_, missing := p.definition(def.Name, def.Kind == Image)
	keyword := "define"
	switch def.Kind {
	case Setting:
		if missing == nil {
			return p.Redefine(def)
		} else if err := checkSetting(def); err != nil {
			return nil, err
		}
	case Image:
		name := strings.Fields(def.Name)
		if keyword, def.Name = "image", strings.Join(name, " "); missing == nil {
			return nil, fmt.Errorf("there is already a picture called %q", def.Name)
		} else if len(name) == 0 || slices.ContainsFunc(name, func(word string) bool { return !script.IsImageWord(word) }) {
			return nil, fmt.Errorf("%q cannot be the name of a picture; use words of letters and digits", def.Name)
		}
	case Character:
		def.Name = p.variableName(cmp.Or(def.Name, def.Value.Text), string(def.Kind), "")
	case Variable:
		keyword, def.Name = "default", p.variableName(def.Name, string(def.Kind), "")
	case Constant:
		def.Name = p.variableName(def.Name, string(def.Kind), "")
	default:
		return nil, fmt.Errorf("there is no kind of definition called %q", def.Kind)
	}
	value, err := def.script()
	if err != nil {
		return nil, err
	}
	return p.do("Add "+string(def.Kind), func(d *draft) error {
		s, err := d.slotFor(def)
		if err == nil {
			d.name = def.Name
			d.focus, err = d.insert(s, Item{Kind: Script, Text: keyword + " " + def.Name + " = " + value})
		}
		return err
	})
}

// checkSetting returns why the engine would not take a setting, or nil.
func checkSetting(def Definition) error {
	config, theme := story.DefaultConfig(), story.DefaultTheme()
	settings := story.Settings(&config, &theme)
	i := slices.IndexFunc(settings, func(s story.Setting) bool { return s.Name == def.Name })
	if i < 0 {
		return fmt.Errorf("there is no setting called %q", def.Name)
	}
	text, err := def.Value.Script()
	if err != nil {
		return err
	}
	if e, _ := (expr.Dialect{}).ParseExpr(diag.NewSource("", text).Whole()); e != nil {
		if v, ok := e.Literal(); ok {
			return settings[i].Set(v)
		}
	}
	return nil
}

// script returns the value of a definition as an expression.
func (def Definition) script() (string, error) {
	if def.Kind != Character {
		return def.Value.Script()
	}
	var arguments []string
	if def.hasName() {
		name, err := def.Value.Script()
		if arguments = append(arguments, name); err != nil {
			return "", err
		}
	}
	for _, option := range def.Options {
		text, err := option.script()
		if arguments = append(arguments, text); err != nil {
			return "", err
		}
	}
	return "Character(" + strings.Join(arguments, ", ") + ")", nil
}

func (def Definition) hasName() bool {
	return def.Value.Text != "" || def.Value.Kind != RawPart && def.Value.Kind != ""
}

func (o Option) script() (string, error) {
	value, err := o.Value.Script()
	return o.Name + "=" + value, cmp.Or(checkVariable(o.Name), err)
}

// slotFor returns the place after the definition that is most like a new one, or else
// the place before the first scene.
func (d *draft) slotFor(def Definition) (slot, error) {
	const sameFile, sameKind, sameGroup = 1, 2, 3
	var like *node
	best, main := 0, d.mainChapter()
	for _, other := range d.definitions() {
		likeness := 0
		switch group, _, _ := strings.Cut(def.Name, "."); {
		case other.Kind == def.Kind && (def.Kind != Setting || strings.HasPrefix(other.Name, group+".")):
			likeness = sameGroup
		case other.Kind == def.Kind:
			likeness = sameKind
		case def.Kind != Setting && other.Ref.File == main:
			likeness = sameFile
		}
		// The theme files of a Ren'Py game are full of constants that are none of the author's.
		isStock := def.Kind != Setting && strings.Contains(other.Name, ".") && !strings.Contains(def.Name, ".")
		isStock = isStock || def.Kind == Setting && like != nil && other.Ref.File == "screens.rpy"
		if likeness > 0 && likeness >= best && !isStock && other.line.Position().Column == 1 {
			best, like = likeness, d.nodeOf(other.line)
		}
	}
	if best == sameGroup {
		return after(like).spaced(tight), nil
	} else if like != nil {
		return after(like).spaced(apart), nil
	}
	f, err := d.chapter("")
	if err != nil {
		return slot{}, err
	}
	if statements := f.root.statements(); len(statements) > 0 {
		return above(statements[0]).spaced(apart), nil
	}
	return edgeOf(f, Last), nil
}

// Redefine changes the value and the options of the definition of def's name.
func (p *Project) Redefine(def Definition) (*Change, error) {
	old, err := p.definition(def.Name, def.Kind == Image)
	if err != nil {
		return nil, err
	}
	if def.Kind = old.Kind; def.Kind == Setting && !samePart(&def.Value, &old.Value) && !p.file(old.Ref.File).isRenPy() {
		err = checkSetting(def)
	}
	edits, wrong := redefinition(old, def)
	if err := cmp.Or(err, wrong); err != nil {
		return nil, err
	}
	return p.do("Change "+string(old.Kind), func(d *draft) error {
		f := d.file(old.Ref.File)
		for i := range edits {
			edits[i].text = strings.ReplaceAll(edits[i].text, "\n", f.eol)
		}
		d.name, d.focus = def.Name, d.pinAt(f.Name, f.offset(f.lineAt(int(old.line.Start))), false)
		d.apply(f, edits...)
		return nil
	})
}

// redefinition returns what makes old into def. Of a character it touches only the arguments that differ.
func redefinition(old definition, def Definition) ([]splice, error) {
	tree, whole := old.value.Tree(), old.value.Span()
	if old.Kind != Character {
		return revalued(whole, tree, def.Value)
	}
	if !old.hasName() || !def.hasName() {
		was, _ := old.script()
		if text, err := def.script(); text != was || err != nil {
			return []splice{respelled(whole.Start, whole.End, text)}, err
		}
		return nil, nil
	}
	text := whole.Source.Text
	end := tree.Parts[0].End + int32(strings.IndexByte(text[tree.Parts[0].End:], '(')) + 1
	added := slices.Clone(def.Options)
	var edits []splice
	for _, argument := range tree.Parts[1:] {
		previous, part, span := end, def.Value, withBrackets(argument.Span, end)
		if end = span.End; argument.Kind == expr.TreeKeyword {
			i := slices.IndexFunc(added, func(o Option) bool { return o.Name == argument.Text })
			if i < 0 {
				edits = append(edits, respelled(previous, end, ""))
				continue
			}
			argument, part = argument.Parts[0], added[i].Value
			added = slices.Delete(added, i, i+1)
		}
		changed, err := revalued(span, argument, part)
		if edits = append(edits, changed...); err != nil {
			return nil, err
		}
	}
	for _, option := range added {
		text, err := option.script()
		if edits = append(edits, respelled(end, end, ", "+text)); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// withBrackets widens the span of an argument's value over the brackets that open after an offset.
func withBrackets(span diag.Span, from int32) diag.Span {
	text := span.Source.Text
	for {
		before := strings.TrimRight(text[from:span.Start], " \t\r\n")
		closing := strings.IndexByte(text[span.End:], ')')
		if !strings.HasSuffix(before, "(") || closing < 0 {
			return span
		}
		span.Start, span.End = from+int32(len(before))-1, span.End+int32(closing)+1
	}
}

// revalued puts a part in the place of a value, unless it is the same. A text stays marked for translation.
func revalued(span diag.Span, was *expr.Tree, part Part) ([]splice, error) {
	if old := shownPart(was); samePart(&old, &part) {
		return nil, nil
	}
	text, err := part.Script()
	if _, marked := textOfCall(was, "_"); marked && part.Kind == TextPart {
		text = "_(" + text + ")"
	}
	return []splice{respelled(span.Start, span.End, script.Respace(text))}, err
}

// RenameDefinition gives a character, a variable or a constant the name that a title makes.
func (p *Project) RenameDefinition(name, title string) (*Change, error) {
	def, err := p.definition(name, false)
	switch {
	case err != nil:
		return nil, err
	case def.Kind == Image || def.Kind == Setting:
		return nil, errors.New("pictures and settings cannot be renamed")
	case slug(title) == "":
		return nil, errNoName
	}
	return p.do("Rename "+string(def.Kind), func(d *draft) error {
		if d.name = name; title != name {
			d.name = d.variableName(title, string(def.Kind), name)
		}
		if strings.Count(d.name, ".") != strings.Count(name, ".") {
			return errors.New("renaming cannot make a variable last between playthroughs")
		}
		if n := d.nodeOf(def.line); n != nil {
			d.focus = d.pin(n)
		}
		return d.rename(workspace.Symbol{Kind: workspace.Variable, Name: name}, d.name[strings.LastIndexByte(d.name, '.')+1:])
	})
}

// Undefine removes a definition, unless the story uses it.
func (p *Project) Undefine(name string) (*Change, error) {
	def, err := p.definition(name, false)
	if err != nil {
		return nil, err
	}
	n := p.nodeOf(def.line)
	if n == nil {
		return nil, fmt.Errorf("%s is defined within a script block; remove it there", name)
	}
	if err := p.checkUnused(def); err != nil {
		return nil, err
	}
	return p.do("Delete "+string(def.Kind), func(d *draft) error {
		// A comment above several definitions is not the first one's alone.
		next := n.sibling(1)
		d.remove(n, next == nil || hasGap(n, next) || next.kind == Comment)
		return nil
	})
}

func (p *Project) checkUnused(def definition) error {
	symbol := workspace.Symbol{Kind: workspace.Variable, Name: def.Name}
	if def.Kind == Image {
		symbol.Kind = workspace.Image
	}
	uses := p.work.Uses(symbol)
	if short, ok := strings.CutPrefix(def.Name, "character."); ok {
		uses = append(uses, p.work.Uses(workspace.Symbol{Kind: workspace.Variable, Name: short})...)
	}
	uses = slices.DeleteFunc(uses, func(use workspace.Use) bool { return use.Role == workspace.Defines })
	if len(uses) == 0 || def.Kind == Setting {
		return nil
	}
	first := uses[0].Span.Position()
	where := fmt.Sprintf("line %d of %s", first.Line, first.File)
	if scene := p.SceneAt(first.File, first.Line); scene != "" {
		where = "the scene " + scene + ", on " + where
	}
	if len(uses) > 1 {
		return fmt.Errorf("%s is still used in %d places, first in %s", def.Name, len(uses), where)
	}
	return fmt.Errorf("%s is still used in %s", def.Name, where)
}
