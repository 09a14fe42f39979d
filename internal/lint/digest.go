package lint

import (
	"strings"
	"sync"
	"unicode"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// Most of a story is quiet statements: lines and pictures that only read plain
// names, and so neither change the state nor the story's course. A run of them is
// one step of the graph. Those that differ only in their prose have one shape, and
// the first of a shape is checked for all of them.

// digest is what lint takes from one script alone. It holds for as long as the
// script does, so an edit elsewhere does not call for another look at every line.
type digest struct {
	passages []passage
	steps    int // How many passages there are, at any depth.
	shapes   []*shape

	hasSilences bool
	quotedFiles func() []string // What a Ren'Py script quotes that may name a file.
}

// passage is one statement and its blocks, or a run of quiet statements.
type passage struct {
	statements story.Block
	quiet      bool
	blocks     [][]passage
	trees      []*expr.Tree // Of its Python or its conditions, once they have been gathered.
}

// shape is the quiet statements of a script that get the same findings.
type shape struct {
	key     string
	members []member
}

type member struct {
	statement story.Statement
	step      int // Counted from the script's first.
}

func newDigest(s *story.Script) *digest {
	d := digester{digest: &digest{}, byKey: map[string]*shape{}}
	if s.Source != nil {
		d.hasSilences = strings.Contains(s.Source.Text, "lint:")
		d.quotedFiles = sync.OnceValue(func() []string { return quotedFiles(s.Source) })
	}
	d.passages = d.divide(s.Body)
	return d.digest
}

type digester struct {
	*digest
	byKey map[string]*shape
	key   []byte
}

func (d *digester) divide(block story.Block) []passage {
	var passages []passage
	for i, statement := range block {
		quiet := d.makeKey(statement)
		if last := len(passages) - 1; quiet && last >= 0 && passages[last].quiet {
			passages[last].statements = block[i-len(passages[last].statements) : i+1]
		} else {
			d.steps++
			p := passage{statements: block[i : i+1], quiet: quiet}
			for _, inner := range story.Blocks(statement) {
				p.blocks = append(p.blocks, d.divide(inner))
			}
			passages = append(passages, p)
		}
		if quiet {
			s := d.byKey[string(d.key)]
			if s == nil {
				s = &shape{key: string(d.key)}
				d.byKey[s.key], d.shapes = s, append(d.shapes, s)
			}
			s.members = append(s.members, member{statement, d.steps - 1})
		}
	}
	return passages
}

// makeKey describes the shape of a statement, and reports whether it is quiet.
func (d *digester) makeKey(statement story.Statement) bool {
	d.key = d.key[:0]
	switch s := statement.(type) {
	case *story.Say:
		d.addWords(s.Attributes...)
		d.addWords(s.Temporary...)
		return s.Args == nil && d.addName(s.Who) && d.addName(s.With) && d.addMarkup(s.Text)
	case *story.Show:
		return d.addImage("show", &s.Image, s.With)
	case *story.Scene:
		return d.addImage("scene", &s.Image, s.With)
	case *story.Hide:
		return d.addImage("hide", &s.Image, s.With)
	case *story.With:
		d.key = append(d.key, "\x00with"...)
		return d.addName(s.Transition)
	}
	return false
}

func (d *digester) addWords(words ...string) {
	for _, word := range words {
		d.key = append(append(d.key, word...), ' ')
	}
	d.key = append(d.key, ';')
}

func (d *digester) addName(e *expr.Expr) bool {
	if e == nil {
		d.addWords()
		return true
	}
	name, ok := e.Name()
	d.addWords(name)
	return ok && strings.IndexByte(name, '.') < 0
}

func (d *digester) addImage(verb string, spec *story.ImageSpec, with *expr.Expr) bool {
	d.key = append(append(d.key, 0), verb...)
	d.addWords(spec.Name...)
	d.addWords(spec.As)
	for _, at := range spec.At {
		if !d.addName(at) {
			return false
		}
	}
	return spec.Source == nil && spec.Timeline == nil && spec.ZOrder == nil && d.addName(with)
}

// addMarkup adds the tags and the interpolations of a text, if all are simple.
func (d *digester) addMarkup(text string) bool {
	if strings.Contains(text, "%(") {
		return false
	}
	if strings.IndexByte(text, '[') < 0 && strings.IndexByte(text, '{') < 0 {
		return true
	}
	const marks = "[]{}"
	for {
		start := strings.IndexAny(text, marks)
		if start != 0 && text != "" {
			d.key = append(d.key, '.')
		}
		if start < 0 {
			return true
		}
		end := start + 1 + strings.IndexAny(text[start+1:], marks)
		isTag := text[start] == '{' && text[end] == '}'
		isName := text[start] == '[' && text[end] == ']' && !strings.ContainsFunc(text[start+1:end], func(r rune) bool {
			return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		if !isTag && !isName {
			return false
		}
		d.key, text = append(d.key, text[start:end+1]...), text[end+1:]
	}
}

// quiet is the statements of one shape in the whole game.
type quiet struct {
	first story.Statement
	at    *step
	parts []quietPart
}

type quietPart struct {
	members []member
	steps   []*step // From the first of their script on.
}

// gatherQuiet gathers the first statement of each shape, since the rest add nothing to it.
func (l *linter) gatherQuiet() {
	byKey, steps := map[wording]*quiet{}, l.graph.steps
	for _, d := range l.digests {
		for _, s := range d.shapes {
			first := s.members[0]
			k := wording{s.key, inRenPy(first.statement.Place())}
			q := byKey[k]
			if q == nil {
				q = &quiet{first: first.statement, at: steps[first.step]}
				byKey[k], l.quiet = q, append(l.quiet, q)
				l.gatherStatement(q.first, setting{at: q.at})
			}
			q.parts = append(q.parts, quietPart{s.members, steps})
		}
		steps = steps[d.steps:]
	}
}

// checkQuiet checks the first statement of each shape, and the rest if that gives concern.
func (l *linter) checkQuiet() {
	for _, q := range l.quiet {
		before := l.concerns
		if l.checkAlone(q.first, q.at); l.concerns == before {
			continue
		}
		for _, part := range q.parts {
			for _, m := range part.members {
				l.checkAlone(m.statement, part.steps[m.step])
			}
		}
	}
}

func (l *linter) checkAlone(statement story.Statement, at *step) {
	sites, texts := len(l.sites), len(l.texts)
	l.gatherStatement(statement, setting{at: at})
	l.checkSites(l.sites[sites:])
	l.checkStaging(statement)
	for _, t := range l.texts[texts:] {
		l.checkText(t)
	}
	l.sites, l.texts = l.sites[:sites], l.texts[:texts]
}

func quotedFiles(src *diag.Source) []string {
	var files []string
	eachQuoted(src.Text, func(file string) {
		if assets.KindOf(file) != "" || strings.Contains(file, "/") && !strings.Contains(file, "{/") {
			files = append(files, file)
		}
	})
	return files
}
