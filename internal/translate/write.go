package translate

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/story"
)

// builtInFile is the name, but for its ending, of the script with the player's own strings.
const builtInFile = "built_in"

// objectsFile is the script with the strings of all scene objects, whichever package has them.
const objectsFile = "objects.novella"

const byteOrderMark = "\uFEFF"

// fileFor returns the script that an item is added to: the one that mirrors its own.
func (t *Translation) fileFor(it *item) string {
	name := builtInFile + ".novella"
	if it.kind != BuiltIn {
		if name = it.place.Source.Name; game.IsLowered(name) {
			name = strings.TrimSuffix(name, path.Ext(name)) + ".novella"
		} else if noveltyml.IsMarkup(name) {
			name = objectsFile
		}
	} else if renpy.IsScript(t.source.game.Story.Scripts[0].Name) {
		name = builtInFile + ".rpy"
	}
	return path.Join(game.TranslationsFolder, t.language, name)
}

// file is a script with the changes to make in it. All else in it stays as it is.
type file struct {
	text    string
	edits   []edit
	blocks  []string // To add at the end.
	strings []string
}

// edit is written with line feeds, and with a tab for each level of indentation.
type edit struct {
	start, end int
	text       string
}

type writer struct {
	*Translation
	files map[string]*file
	after diag.Span // The end of the last block, where the next line's would follow.
}

// Files returns the contents of each script that has to change, by its path in the game.
func (t *Translation) Files() (map[string][]byte, error) {
	w := &writer{Translation: t, files: map[string]*file{}}
	for i, it := range t.items {
		if i > 0 && it.place.Source != t.items[i-1].place.Source {
			w.after = diag.Span{}
		}
		if at := it.written(); at.Source == nil || !isPackaged(at.Source.Name) {
			w.write(it)
		} else if it.translated != it.had.translated {
			return nil, fmt.Errorf("nothing was written, as the translation at %s is in a package; change it there", at.Position())
		}
	}
	for _, block := range t.unused {
		if isCopy(block) && !isPackaged(block.Source.Name) {
			w.remove(block)
		}
	}
	contents := map[string][]byte{}
	for name, f := range w.files {
		text := f.result(t.language)
		if text == f.text {
			continue
		}
		if old, err := fs.ReadFile(t.source.game.Assets, name); err == nil && string(old) != f.text {
			text = byteOrderMark + text // It had one, or was in UTF-16.
		}
		if _, faults := script.Parse(diag.NewSource(name, strings.TrimPrefix(text, byteOrderMark))); faults.HasErrors() {
			return nil, fmt.Errorf("nothing was written, as %s would have faults: %w", name, faults.Errors()[0])
		}
		contents[name] = []byte(text)
	}
	return contents, nil
}

// isPackaged reports whether a file belongs to a package, and is not the game's to change.
func isPackaged(file string) bool {
	holder, _ := assets.Split(file)
	return holder != ""
}

// written returns where an item's translation stands, if it has one.
func (it *item) written() (at diag.Span) {
	if it.block != nil {
		return it.block.Span
	} else if it.pair != nil {
		return it.pair.OldAt
	}
	return at
}

func (w *writer) fileOf(src *diag.Source) *file {
	if w.files[src.Name] == nil {
		w.files[src.Name] = &file{text: src.Text}
	}
	return w.files[src.Name]
}

// mirror returns the file that an item is added to, which need not exist yet.
func (w *writer) mirror(it *item) *file {
	name := w.fileFor(it)
	found, ok := w.source.game.Assets.Find(name)
	if ok = ok && !isPackaged(found); ok && w.files[found] == nil {
		data, _ := fs.ReadFile(w.source.game.Assets, found) // Open has read it, and reported any fault.
		if src, _ := diag.Decode(found, data); src != nil {
			return w.fileOf(src)
		}
	} else if ok {
		name = found
	}
	return w.fileOf(diag.NewSource(name, ""))
}

func (w *writer) replace(span diag.Span, text string) {
	f := w.fileOf(span.Source)
	f.edits = append(f.edits, edit{int(span.Start), int(span.End), text})
}

func (w *writer) write(it *item) {
	switch {
	case it.borrowed:
	case it.block != nil:
		w.amendBlock(it)
	case it.pair != nil:
		w.amendMarks(it, it.pair.OldAt)
		if it.translated != it.had.translated {
			w.replace(it.pair.NewAt, "new "+quoteString(it.translated))
		}
	case it.kind != Line:
		lines := slices.Concat(placeComment(it), it.marks(), []string{"old " + quoteString(it.text), "new " + quoteString(it.translated)})
		f := w.mirror(it)
		f.strings = append(f.strings, indented(lines))
	case w.after.Source != nil:
		w.replace(w.after, "\n\n"+w.newBlock(it))
	default:
		f := w.mirror(it)
		f.blocks = append(f.blocks, w.newBlock(it))
	}
}

func placeComment(it *item) []string {
	if it.kind == BuiltIn {
		return nil
	}
	return []string{"# " + diag.Printable(placeOf(it))}
}

func placeOf(it *item) string {
	at := it.place.Position()
	at.Column = 0
	return at.String()
}

func indented(lines []string) string { return "\t" + strings.Join(lines, "\n\t") }

func (w *writer) head(it *item) string {
	return fmt.Sprintf("translate %s %s:", w.language, it.unit.ID)
}

// sayLine returns the statement of a new block.
func sayLine(it *item, text string) string {
	s := *it.say()
	s.NoInteract = s.NoInteract || it.unit.NoInteract
	return oneLine(script.SayLine(&s, text))
}

// oneLine joins code that runs on within brackets, so that it fits in a comment.
func oneLine(code string) string { return strings.NewReplacer("\r", "", "\n", " ").Replace(code) }

func (w *writer) newBlock(it *item) string {
	lines := slices.Concat([]string{"# " + sayLine(it, it.text)}, it.marks(), it.unit.Lead, []string{sayLine(it, it.translated)})
	return placeComment(it)[0] + "\n" + w.head(it) + "\n" + indented(lines)
}

func (w *writer) amendBlock(it *item) {
	block, src := it.block, it.block.Source
	if game.LanguageOf(src.Name) != "" && lineStart(src.Text, int(block.Start)) == int(block.Start) {
		end := lineEnd(src.Text, block.BlockEnd)
		w.after = src.Span(end, end)
	}
	if it.carried {
		w.replace(block.Span, w.head(it))
	}
	if len(block.Body) == 0 {
		return
	}
	w.amendMarks(it, block.Body[0].Place())
	if it.wording == it.had && !it.carried && !it.say().ExplicitID && it.unit.Choice == nil {
		return
	}
	old, lines := it.comments.original(), linesOf(block.Body)
	changed := old != nil && script.SayLine(old, old.Text) != sayLine(it, it.text)
	if changed {
		w.replace(old.Span, "# "+sayLine(it, it.text))
	}
	switch {
	case len(lines) != 1:
	case changed && script.SayLine(old, "") == script.SayLine(lines[0], ""):
		w.replace(lines[0].Span, sayLine(it, it.translated)) // It had the original's speaker and looks, so it follows them.
	case it.translated != it.had.translated:
		w.replace(lines[0].Span, script.SayLine(lines[0], it.translated))
	}
}

// amendMarks puts an item's marks above a statement, in place of those it had.
func (w *writer) amendMarks(it *item, above diag.Span) {
	if slices.Equal(it.marks(), it.had.marks()) {
		return
	}
	src := above.Source
	for _, comment := range it.comments {
		if isMark(comment) {
			w.replace(src.Span(lineStart(src.Text, int(comment.Start)), nextLine(src.Text, int(comment.Start))), "")
		}
	}
	start := lineStart(src.Text, int(above.Start))
	for _, mark := range it.marks() {
		w.replace(src.Span(int(above.Start), int(above.Start)), mark+"\n"+src.Text[start:above.Start])
	}
}

// remove takes out a block, with the comment above it and the blank line after it.
func (w *writer) remove(block *story.Translate) {
	src, start := block.Source, int(block.Start)
	if above := commentsAbove(block.Span); len(above) == 1 {
		start = int(above[0].Start)
	}
	end := nextLine(src.Text, block.BlockEnd)
	if lineEnd(src.Text, end) == end {
		end = nextLine(src.Text, end)
	}
	w.replace(src.Span(lineStart(src.Text, start), end), "")
}

// result returns the file's text after its changes, which take on its own line
// ends and its own kind of indentation.
func (f *file) result(language string) string {
	lineBreak, indent := "\n", "    "
	if strings.Contains(f.text, "\r\n") {
		lineBreak = "\r\n"
	}
	if strings.Contains(f.text, "\n\t") && !strings.Contains(f.text, "\n ") {
		indent = "\t"
	}
	local := strings.NewReplacer("\n", lineBreak, "\t", indent)
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var b strings.Builder
	rest := 0
	for _, e := range f.edits {
		b.WriteString(f.text[rest:e.start] + local.Replace(e.text))
		rest = e.end
	}
	text, added := b.String()+f.text[rest:], f.blocks
	if len(f.strings) > 0 {
		added = append(added, "translate "+language+" strings:\n"+strings.Join(f.strings, "\n\n"))
	}
	if len(added) == 0 {
		return text
	}
	if text = strings.TrimRight(text, "\r\n"); text != "" {
		text += lineBreak + lineBreak
	}
	return text + local.Replace(strings.Join(added, "\n\n")+"\n")
}
