package game

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
)

// TranslationsFolder holds a folder for each language.
const TranslationsFolder = "tl"

// LanguageOf returns the language whose folder a file is in, or "". As in Ren'Py,
// tl/None is part of the game itself.
func LanguageOf(file string) string {
	_, file = assets.Split(file)
	top, rest, _ := strings.Cut(file, "/")
	language, _, inside := strings.Cut(rest, "/")
	if !inside || !strings.EqualFold(top, TranslationsFolder) || strings.EqualFold(language, "None") {
		return ""
	}
	return language
}

// addTranslations tells a source which languages it has, and how to read one.
func addTranslations(source *runner.Source) {
	files, s := source.Assets, source.Story
	var languages []string
	add := func(language string) {
		if language != "" && !slices.ContainsFunc(languages, func(l string) bool { return strings.EqualFold(l, language) }) {
			languages = append(languages, language)
		}
	}
	for _, file := range files.Paths() {
		add(LanguageOf(file))
	}
	for _, own := range s.Scripts {
		for _, t := range own.Translations {
			add(t.Language)
		}
	}
	slices.SortFunc(languages, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
	units := sync.OnceValue(func() []story.Unit { return Units(s) })
	source.Languages = languages
	source.Translation = func(language string) (*story.Translation, diag.List) {
		scripts, faults := ReadTranslation(files, language)
		return assemble(s, scripts, language, units), faults
	}
}

// Units returns what a game's translate blocks can stand for, script by script.
func Units(s *story.Story) []story.Unit {
	var units []story.Unit
	ofRenpy := renpy.Units(s.Scripts)
	for _, own := range s.Scripts {
		if renpy.IsScript(own.Name) {
			units = append(units, ofRenpy[own]...)
		} else {
			units = append(units, story.Units(own)...)
		}
	}
	return units
}

// ReadTranslation parses the scripts in a language's folder.
func ReadTranslation(files *assets.Assets, language string) ([]*story.Script, diag.List) {
	if language == "" {
		return nil, nil
	}
	scripts, faults := script.ParseFiles(files, slices.DeleteFunc(Scripts(files), func(file string) bool {
		return !strings.EqualFold(LanguageOf(file), language)
	}))
	for _, s := range scripts {
		if len(s.Body) > 0 {
			faults.Add(diag.Warningf(s.Body[0].Place(), "unsupported",
				"labels and lines outside a translate block are left out of a translation; move them out of %s/", TranslationsFolder))
		}
		if i := slices.IndexFunc(s.Translations, func(t *story.Translate) bool { return !strings.EqualFold(t.Language, language) }); i >= 0 {
			faults.Add(diag.Warningf(s.Translations[i].Span, "bad-translation",
				"this folder is read only for the language %s, so what it has for another is left out", language))
		}
	}
	return scripts, faults
}

// Blocks returns the translate statements for a language: those among the game's
// own scripts, then those of the scripts from its folder.
func Blocks(s *story.Story, folder []*story.Script, language string) []*story.Translate {
	var blocks []*story.Translate
	for _, script := range slices.Concat(s.Scripts, folder) {
		for _, t := range script.Translations {
			if strings.EqualFold(t.Language, language) {
				blocks = append(blocks, t)
			}
		}
	}
	return blocks
}

// BlockKey returns the form in which two spellings of a block's id are equal.
func BlockKey(id string) string { return strings.ReplaceAll(id, ".", "_") }

// BlockOf returns the block of a unit, from blocks by their keys, or nil.
func BlockOf(unit story.Unit, blocks map[string]*story.Translate) *story.Translate {
	block := blocks[BlockKey(unit.ID)]
	for _, id := range unit.Former {
		block = cmp.Or(block, blocks[BlockKey(id)])
	}
	return block
}

// isBlank reports whether a block has lines and they are all empty, as they are in
// a translation that has been laid out and not filled in.
func isBlank(block story.Block) bool {
	blank := false
	for statement := range block.All() {
		if s, ok := statement.(*story.Say); ok {
			if blank = s.Text == ""; !blank {
				break
			}
		}
	}
	return blank
}

func assemble(s *story.Story, folder []*story.Script, language string, units func() []story.Unit) *story.Translation {
	t := &story.Translation{Lines: map[string]story.Block{}, Strings: map[string]string{}}
	if language != "" {
		t.Folder = TranslationsFolder + "/" + language
	}
	for _, script := range folder {
		if renpy.IsScript(script.Name) {
			renpy.Adapt(script)
		}
		t.Definitions, t.Timelines = append(t.Definitions, script.Definitions...), append(t.Timelines, script.Timelines...)
	}
	slices.SortStableFunc(t.Definitions, func(a, b story.Definition) int { return cmp.Compare(a.Order(), b.Order()) })
	blocks := map[string]*story.Translate{}
	for _, block := range Blocks(s, folder, language) {
		if block.ID != "" {
			blocks[BlockKey(block.ID)] = block
		}
		for _, pair := range block.Strings {
			if pair.New != "" {
				t.Strings[norm.NFC.String(pair.Old)] = pair.New
			}
		}
		t.Definitions = append(t.Definitions, block.Definitions...)
	}
	renpy.BorrowStrings(language, t.Strings)
	if len(blocks) == 0 {
		return t // Working out the ids is the costly part.
	}
	for _, unit := range units() {
		switch block := BlockOf(unit, blocks); {
		case block == nil || isBlank(block.Body):
		case unit.Say != nil:
			t.Lines[unit.Say.ID] = block.Body
		case unit.Choice != nil:
			t.Lines[unit.Choice.ID] = block.Body
		}
	}
	return t
}
