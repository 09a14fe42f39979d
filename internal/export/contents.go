package export

import (
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/format/angelscript"
	"github.com/novella-vn/novella/internal/format/bmfont"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/text"
)

// contents is what every target takes of a game.
type contents struct {
	own     []string          // The game's files that are shipped.
	fonts   map[string][]byte // Added to them.
	notices string            // Of those fonts.
	icon    image.Image
	sizes   map[string]int64 // Of each file, as it was last shipped.
}

// shipment is the contents as one target takes them.
type shipment struct {
	files   fs.FS
	size    int64
	icon    image.Image
	notices string
}

func (b *build) gather() (*contents, error) {
	c := &contents{fonts: map[string][]byte{}, sizes: map[string]int64{}, icon: b.icon()}
	var left []string
	for _, name := range b.game.Assets.Paths() {
		if b.program == "" && isLeftOut(b.game.Assets, name) {
			left = append(left, name)
		} else if b.loneScript == "" || !game.IsScript(name) || name == b.loneScript {
			c.own = append(c.own, name)
		}
	}
	words, err := b.words(c.own)
	if err != nil {
		return nil, err
	}
	if b.loneScript != "" {
		c.own = b.namedIn(words, c.own)
		b.say("Taking only those files beside %s that it names; a folder is exported whole", b.loneScript)
	} else if len(left) > 0 {
		b.say("Leaving out %s", some(left))
	}
	b.addFonts(c, words)
	return c, nil
}

// litter matches, in lower case, the paths of backups, of what systems and Ren'Py
// leave behind, of route tests, and of the working files of paint programs.
var litter = regexp.MustCompile(`\.(bak|orig|rej|tmp|sw[op]|log|pyc|rpyc|rpymc|rpyb|save|route|psd|kra|xcf|clip|blend\d?)$|` +
	`\.unreadable-\d+$|(^|/)(#[^/]*#|~\$[^/]*|thumbs\.db|desktop\.ini|(log|errors|traceback)\.txt|saves/persistent[^/]*)$`)

func isLeftOut(files fs.FS, name string) bool {
	key := assets.Key(name)
	// A save's thumbnail goes with it.
	return litter.MatchString(key) || path.Ext(key) == ".json" && isSave(files, key) ||
		path.Ext(key) == ".png" && isSave(files, strings.TrimSuffix(key, ".png")+".json")
}

var saveStart = regexp.MustCompile(`"kind":\s*"novella (save|persistent)"`)

func isSave(files fs.FS, name string) bool { return saveStart.Match(head(files, name, 64)) }

// head returns the first bytes of a file, or as many as can be read.
func head(files fs.FS, name string, n int64) []byte {
	file, err := files.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, n))
	return data
}

// words returns the text of the game's scripts, without comments.
func (b *build) words(files []string) (string, error) {
	var sources []*diag.Source
	for _, name := range game.Scripts(b.game.Assets) {
		if !slices.Contains(files, name) {
			continue
		}
		data, err := fs.ReadFile(b.game.Assets, name)
		if err != nil {
			return "", err
		}
		if source, _ := diag.Decode(name, data); source != nil {
			sources = append(sources, source)
		}
	}
	built := func(at diag.Span) { // In Go, so that it has no file.
		if at.Source != nil && at.Source.Origins != nil && !slices.Contains(sources, at.Source) {
			sources = append(sources, at.Source)
		}
	}
	for _, s := range b.game.Story.Scripts {
		for _, statement := range s.Body {
			built(statement.Place())
		}
		for _, definition := range s.Definitions {
			built(definition.Place())
		}
	}

	var words strings.Builder
	words.WriteString(b.game.Config.Title + "\n" + strings.Join(b.game.Scripts().Texts, "\n") + "\n")
	for _, source := range sources {
		if source.Origins == nil && !script.IsScript(source.Name) { // Another format, with other comments.
			words.WriteString(source.Text + "\n")
			continue
		}
		outline, _ := script.ParseOutline(source)
		for _, line := range outline.Lines {
			words.WriteString(outline.Statement(line) + "\n")
		}
	}
	return numbered.ReplaceAllStringFunc(words.String(), func(escape string) string {
		if character, _, _, err := strconv.UnquoteChar(escape, 0); err == nil {
			return string(character)
		}
		return escape
	}), nil
}

// numbered matches a character written by its number.
var numbered = regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8}`)

var wordPattern = regexp.MustCompile(`[\pL\pN]+`)

// namedIn returns the files that a lone script may mean, since its folder can hold
// anything: those whose names it spells out, the media whose words it has, and
// what the other files among them, such as maps, name in turn.
func (b *build) namedIn(words string, files []string) []string {
	const longestRead = 4 << 20
	named := map[string]bool{b.loneScript: true}
	texts := []string{words + b.game.Config.Icon}
	for _, name := range files {
		if noveltyml.IsMarkup(name) || angelscript.IsScript(name) { // Loading reads them unasked.
			named[name], texts = true, append(texts, string(head(b.game.Assets, name, longestRead)))
		}
	}
	for _, module := range b.game.PythonModules {
		named[module.Name], texts = true, append(texts, module.Text)
	}
	for ; len(texts) > 0; texts = texts[1:] {
		content, known := norm.NFC.String(strings.ToLower(texts[0])), map[string]bool{}
		for _, word := range wordPattern.FindAllString(content, -1) {
			known[word] = true
		}
		for _, name := range files {
			base := path.Base(assets.Key(name))
			spelled := strings.Contains(base, ".") && strings.Contains(content, base)
			if kindOf(name) != otherFile {
				parts := wordPattern.FindAllString(strings.TrimSuffix(base, path.Ext(base)), -1)
				named[name] = named[name] || spelled || !slices.ContainsFunc(parts, func(part string) bool { return !known[part] })
			} else if spelled && !named[name] {
				named[name], texts = true, append(texts, string(head(b.game.Assets, name, longestRead)))
			}
		}
	}
	for _, name := range files {
		if named[name] && bmfont.IsFont(name) {
			if font, _ := bmfont.Read(b.game.Assets, name); font != nil {
				for _, page := range font.Pages {
					named[page] = true
				}
			}
		}
	}
	return slices.DeleteFunc(files, func(name string) bool { return !named[name] })
}

// addFonts sees to it that players need no font of their own.
func (b *build) addFonts(c *contents, words string) {
	own := slices.DeleteFunc(slices.Clone(c.own), func(name string) bool { return !assets.IsFont(name) })
	fonts, missing := text.NewFonts(b.game.Assets, own, nil).Supply(words)
	for _, font := range fonts {
		b.say("Adding the installed font %s (%s) for %s", font.File, size(int64(len(font.Data))), characters(font.Shows))
		c.fonts["fonts/added/"+font.File] = font.Data
		c.notices += runtimes.Notice("The font "+font.File, font.Terms)
	}
	if len(missing) > 0 {
		b.warn("no font of the game's, nor any installed one that is free to pass on, has %s; add a font that does to the game", characters(missing))
	}
}

func characters(runes []rune) string {
	names := make([]string, len(runes))
	for i, r := range runes {
		names[i] = fmt.Sprintf("%#U", r)
	}
	return some(names)
}

// some names the first few of a list.
func some(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}

// selection is a file system of files from anywhere.
type selection struct {
	folders fs.FS // A tree of empty files.
	files   map[string]opener
}

type opener func() (fs.File, error)

func newSelection(files map[string]opener) selection {
	empty := map[string][]byte{}
	for name := range files {
		empty[name] = nil
	}
	return selection{assets.Memory(empty), files}
}

func (s selection) Open(name string) (fs.File, error) {
	if open, ok := s.files[name]; ok {
		return open()
	}
	return s.folders.Open(name)
}
