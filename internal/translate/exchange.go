package translate

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/story"
)

// isPlain reports whether an item's translation is one text, as a PO file's are.
func (it *item) isPlain() bool { return it.block == nil || len(linesOf(it.block.Body)) == 1 }

// Export returns the translation as a gettext PO file. A line's id is its context.
func (t *Translation) Export() []byte {
	config := &t.source.game.Config
	header := message{text: strings.Join([]string{
		"Project-Id-Version: " + oneLine(strings.TrimSpace(config.Title+" "+config.Version)),
		"Language: " + strings.ReplaceAll(cmp.Or(story.LanguageNamed(t.language).Tag, t.language), "-", "_"),
		"MIME-Version: 1.0", "Content-Type: text/plain; charset=UTF-8", "Content-Transfer-Encoding: 8bit", "",
	}, "\n")}
	var b strings.Builder
	header.write(&b)
	for _, it := range t.items {
		if it.text != "" {
			it.message().write(&b)
		}
	}
	return []byte(strings.TrimSuffix(b.String(), "\n"))
}

func (it *item) message() *message {
	m := &message{context: it.unit.ID, id: it.text, fuzzy: it.review, previous: it.was}
	if it.done() {
		m.text = it.translated
	}
	switch who := it.say().Speaker(); {
	case it.unit.Choice != nil:
		m.notes = append(m.notes, "#. A choice")
	case who != "":
		m.notes = append(m.notes, "#. Speaker: "+who)
	case it.kind == BuiltIn:
		m.notes = append(m.notes, "#. Built-in screens and messages")
	}
	if !it.isPlain() {
		m.notes = append(m.notes, "#. This translation is not one line; change it in "+it.block.Source.Name)
	}
	if it.kind != BuiltIn {
		m.notes = append(m.notes, "#: "+placeOf(it))
	}
	return m
}

var languageHeader = regexp.MustCompile(`(?m)^Language: *(\S+)`)

// Import takes in the translations of a PO file, and returns how many entries they
// change. An empty one erases nothing. If there is an error, nothing has changed.
func (t *Translation) Import(name string, data []byte) (changed int, faults diag.List) {
	src, fault := diag.Decode(name, data)
	var messages []*message
	if fault == nil {
		messages, fault = parsePO(src)
	}
	if fault = cmp.Or(fault, t.otherLanguage(messages)); fault != nil {
		return 0, diag.List{fault}
	}
	lines, texts := map[string]*item{}, map[string]*item{}
	for _, it := range t.items {
		if it.kind != Line {
			texts[it.text] = it
			continue
		}
		if it.carried {
			lines[game.BlockKey(it.block.ID)] = it // The file may be from before the line was reworded.
		}
		lines[game.BlockKey(it.unit.ID)] = it
	}
	for _, m := range messages {
		it := lines[game.BlockKey(m.context)]
		if m.context == "" {
			it = texts[m.id]
		}
		switch {
		case m.id == "" || m.text == "":
		case it == nil:
			faults.Add(diag.Warningf(m.place, UnusedTranslation, "the game no longer has this text, so its translation is left out"))
		case !it.isPlain() && m.text != it.translated:
			faults.Add(diag.Warningf(m.place, BadTranslation, "the block at %s is not one line, so it is left as it is", it.block.Position()))
		case it.take(m):
			changed++
		}
	}
	return changed, faults
}

// take gives an item a message's translation, and reports whether that changes it.
func (it *item) take(m *message) bool {
	w := wording{translated: m.text, review: m.fuzzy, same: m.text == it.text && hasWords(it.text)}
	if m.id != it.text {
		w.review, w.was = true, m.id
	} else if m.fuzzy {
		w.was = cmp.Or(m.previous, it.was)
	}
	if w == it.wording {
		return false
	}
	it.wording, it.borrowed = w, false
	return true
}

// otherLanguage keeps a file of one language from overwriting another's translation.
func (t *Translation) otherLanguage(messages []*message) *diag.Diagnostic {
	base := func(language string) string {
		tag, _, _ := strings.Cut(story.LanguageNamed(language).Tag, "-")
		return tag
	}
	if len(messages) == 0 || messages[0].id != "" {
		return nil
	}
	found := languageHeader.FindStringSubmatch(messages[0].text)
	if found == nil {
		return nil
	}
	theirs, _, _ := strings.Cut(strings.ReplaceAll(found[1], "-", "_"), "_")
	if base(theirs) == "" || base(t.language) == "" || base(theirs) == base(t.language) {
		return nil
	}
	return diag.Errorf(messages[0].place, "bad-po", "this file's header says that it is in %s, not %s", found[1], t.language)
}
