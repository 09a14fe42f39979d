// Package translate keeps a game's translations in step with it: it finds what
// there is to translate, writes and updates the scripts under tl/, exchanges them
// with PO files, and finds their faults.
package translate

import (
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/story"
)

// Translation is a game's entries in one language, as they stand once it has been
// brought up to date. Nothing is written until [Translation.Files] is.
type Translation struct {
	source   *Source
	language string
	folder   []*story.Script
	items    []*item
	unused   []*story.Translate // Blocks that stand for nothing in the game.
	repeats  diag.List
}

// item is an entry with its translation.
type item struct {
	entry
	wording
	had wording // As its file has it.

	block    *story.Translate // Nil for a string, or until one is written.
	comments comments
	pair     *story.StringPair
	carried  bool // It has been taken over from a line or a string that has changed.
	borrowed bool // The translation has it under another string.
}

// wording is a translated text and what is noted about it.
type wording struct {
	translated string
	review     bool
	was        string // The original that it was made from, if it is for review.
	same       bool   // It is meant to be the same as the original.
}

// done reports whether an item has a translation, for review or not.
func (it *item) done() bool {
	if it.block != nil && len(linesOf(it.block.Body)) != 1 {
		return true
	}
	if it.translated == it.text {
		return it.same || !hasWords(it.text)
	}
	return it.translated != ""
}

func (it *item) isWritten() bool { return it.block != nil || it.pair != nil }

// linesOf returns the lines in a block, under whatever conditions.
func linesOf(block story.Block) []*story.Say {
	var lines []*story.Say
	for statement := range block.All() {
		if s, ok := statement.(*story.Say); ok {
			lines = append(lines, s)
		}
	}
	return lines
}

func textOf(block *story.Translate) string {
	var texts []string
	for _, s := range linesOf(block.Body) {
		texts = append(texts, s.Text)
	}
	return strings.Join(texts, "\n")
}

// Open reads what the game has in a language, which may be nothing yet. It returns
// the faults of the language's files too.
func (s *Source) Open(language string) (*Translation, diag.List) {
	language, _ = s.game.LanguageNamed(language)
	folder, faults := game.ReadTranslation(s.game.Assets, language)
	t := &Translation{source: s, language: language, folder: folder}
	all := game.Blocks(s.game.Story, folder, language)
	blocks, pairs := t.index(all)
	texts := map[string]string{}
	for old, pair := range pairs {
		if pair.New != "" {
			texts[old] = pair.New
		}
	}
	renpy.BorrowStrings(language, texts)

	used := map[*story.Translate]bool{}
	for _, e := range s.entries {
		it := &item{entry: e, wording: wording{translated: e.text}}
		if e.kind != Line {
			it.takePair(pairs[e.text])
		} else if block := game.BlockOf(e.unit, blocks); block != nil {
			used[block] = true
			it.takeBlock(block)
		}
		if text, ok := texts[e.text]; ok && e.kind != String && !it.done() && text != e.text && it.block == nil {
			it.translated, it.borrowed = text, true
		}
		t.items = append(t.items, it)
	}
	for _, block := range all {
		if key := game.BlockKey(block.ID); block.ID != "" && !used[block] && !s.ids[key] {
			t.unused = append(t.unused, block)
		}
	}
	t.carryBlocks()
	t.carryStrings(all)
	return t, faults
}

// index returns the blocks by their keys, and the strings by their originals. Of
// two for one thing the later wins, as in play.
func (t *Translation) index(all []*story.Translate) (map[string]*story.Translate, map[string]*story.StringPair) {
	blocks, pairs := map[string]*story.Translate{}, map[string]*story.StringPair{}
	repeat := func(first, second diag.Span) {
		t.repeats.Add(diag.Warningf(second, BadTranslation, "this is translated twice, and the translation at %s is never shown", first.Position()))
	}
	for _, block := range all {
		if key := game.BlockKey(block.ID); key != "" {
			if first := blocks[key]; first != nil {
				repeat(first.Span, block.Span)
			}
			blocks[key] = block
		}
		for i, pair := range block.Strings {
			if first := pairs[pair.Old]; first != nil && first.New != pair.New {
				repeat(first.OldAt, pair.OldAt)
			}
			pairs[pair.Old] = &block.Strings[i]
		}
	}
	return blocks, pairs
}

func (it *item) takePair(pair *story.StringPair) {
	if it.pair = pair; pair != nil {
		it.comments = commentsAbove(pair.OldAt)
		it.had = it.comments.wording(pair.New)
		it.wording = it.had
	}
}

// takeBlock gives an item its block. If that was made from other words, it is for
// review, or starts again if it was only a copy of them.
func (it *item) takeBlock(block *story.Translate) {
	it.block, it.comments = block, commentsIn(block)
	it.had = it.comments.wording(textOf(block))
	it.wording = it.had
	explicit := it.say().ExplicitID || it.unit.Choice != nil && it.unit.Choice.ExplicitID
	if !explicit && !it.carried {
		return // Its id comes from its words.
	}
	switch old := it.comments.original(); {
	case old == nil || old.Text == it.text && old.Speaker() == it.say().Speaker():
	case old.Text == it.translated && len(linesOf(block.Body)) == 1:
		it.wording = wording{translated: it.text}
	case !it.review:
		it.review, it.was = true, old.Text
	}
}

// Count is how much of one kind of entry is translated.
type Count struct{ Done, Total int }

// Coverage is how far a translation has come.
type Coverage struct {
	Kinds   [BuiltIn + 1]Count
	Review  int // Among those done or carried.
	Unused  int // Translated blocks whose lines are gone.
	Added   int // Entries that its files lack.
	Carried int // Translations that move to a changed line or string.
}

// Coverage counts the entries.
func (t *Translation) Coverage() Coverage {
	var c Coverage
	count := func(n *int, is bool) {
		if is {
			*n++
		}
	}
	for _, it := range t.items {
		c.Kinds[it.kind].Total++
		count(&c.Kinds[it.kind].Done, it.done() && !it.carried)
		count(&c.Review, it.review)
		count(&c.Carried, it.carried)
		count(&c.Added, !it.isWritten() && !it.borrowed && !it.carried)
	}
	for _, block := range t.unused {
		count(&c.Unused, !isCopy(block))
	}
	return c
}

// isCopy reports whether a block holds nothing but the line that it was made from.
func isCopy(block *story.Translate) bool {
	c := commentsIn(block)
	old := c.original()
	return old != nil && len(c) == 1 && len(block.Body) == 1 && old.Text == textOf(block)
}
