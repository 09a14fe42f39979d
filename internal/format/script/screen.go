package script

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// screenWords begin the statements of a screen that are not elements.
var screenWords = []string{"if", "showif", "elif", "else", "for", "python", "default", "use", "transclude", "has", "pass", "continue", "break"}

// parent is the screen or the element that a block belongs to. The blocks of
// its ifs and loops belong to it too.
type parent struct {
	name string
	elementKind
	screen  *story.Screen // One of these is set, unless it is a use.
	element *story.Element
	inLoop  bool
}

func (r *reader) screen() {
	d := &story.Screen{Init: r.initAt(screenPriority), Name: r.name("the name of a screen"), Params: r.parameters()}
	p := parent{name: "a screen", elementKind: screenKind, screen: d}
	r.screenProperties(p, &d.Body)
	if r.opens() || len(d.Body.Properties) == 0 {
		r.open("a screen")
		r.inner().screenLines(p, &d.Body)
	}
	r.define(d)
}

// screenLines reads the remaining lines of r into block.
func (r *reader) screenLines(p parent, block *story.ScreenBlock) {
	for depth := 0; r.next(); {
		word := r.screenWord(p)
		if word == "has" {
			// The lines that follow belong to the container that it names.
			if word = r.screenWord(p); !elements[word].container {
				r.fail(r.span(), "unknown-element", "`has` must be followed by a container such as vbox")
				continue
			}
			if depth++; depth > maxNesting {
				r.failWith(tooDeep(r.span()))
				continue
			}
			inner := r.element(word)
			block.Children = append(block.Children, inner.element)
			p, block = inner, &inner.element.ScreenBlock
		} else if word == "" {
			r.screenProperties(p, block)
		} else if node := r.screenNode(word, p); node != nil {
			block.Children = append(block.Children, node)
		}
	}
}

// screenWord reads the word that begins a statement of a screen, mending its
// spelling if need be. It returns "" if the line holds properties.
func (r *reader) screenWord(p parent) string {
	if r.accept("$") {
		return "$"
	}
	word, span := r.peekWord(), r.tokenSpan()
	_, isElement := elements[word]
	switch {
	case word == "default" && !r.atScreenDefault() && p.properties.has(word):
		return ""
	case slices.Contains(screenWords, word):
	case isElement && !p.container:
		r.report(diag.Errorf(span, "misplaced-element", "%s cannot hold other elements; indent this line less, or put both in a container such as vbox", p.name))
	case isElement:
	case word == "" || word == "as" || p.properties.has(word):
		return ""
	default:
		return r.unknownScreenWord(p)
	}
	r.accept(word)
	return word
}

func (r *reader) atScreenDefault() bool {
	defer r.backTo(r.mark())
	return r.keyword("default") && r.accept(r.peekWord()) && r.accept("=") && r.peek() != '='
}

// unknownScreenWord decides whether a strange word was meant as an element or
// as a property.
func (r *reader) unknownScreenWord(p parent) string {
	word, span := r.peekWord(), r.tokenSpan()
	if _, ok := r.extension(customElement); ok {
		r.warnOnce(span, "`"+word+"` is a screen element that the game defines in Python, which is not supported; it is left out")
		r.skip()
		return "pass"
	}
	statements := screenWords
	if p.container {
		statements = slices.AppendSeq(slices.Clone(statements), maps.Keys(elements))
	}
	meant := diag.Closest(word, slices.Concat(statements, p.properties.spellings(word)))
	if !slices.Contains(statements, meant) {
		if !strings.HasSuffix(r.text, ":") {
			return ""
		}
		meant = "pass"
	}
	r.report(diag.Errorf(span, "unknown-element", "a screen has no element %q", word).Suggest(word, statements))
	r.accept(word)
	return meant
}

// screenNode reads the statement that word has begun. It returns nil if that
// adds nothing to the screen.
func (r *reader) screenNode(word string, p parent) story.ScreenNode {
	at := story.NodeAt{Span: r.span()}
	var node story.ScreenNode
	switch word {
	case "pass":
	case "if", "showif":
		return &story.ScreenIf{NodeAt: at, Branches: branches(r, func() story.ScreenBlock { return r.screenBlock(p) })}
	case "elif", "else":
		r.misplacedBranch()
	case "continue", "break":
		if node = (&story.ScreenExit{NodeAt: at, Break: word == "break"}); !p.inLoop {
			r.report(diag.Errorf(r.span(), "misplaced-element", "`%s` must stand in a `for`, with nothing but `if` between them", word))
		}
	case "for":
		node = r.screenFor(at, p)
	case "$":
		node = r.screenPython(at, r.lineOfCode())
	case "python":
		node = r.screenPython(at, r.blockOfCode())
	case "default":
		name := r.name("the name of a variable")
		r.equals()
		node = &story.ScreenDefault{NodeAt: at, Name: name, Value: r.remainder("a value")}
	case "use":
		node = r.use(at)
	case "transclude":
		node = &story.Transclude{NodeAt: at}
	default:
		node = r.element(word).element
	}
	if r.end(); r.failed {
		return nil
	}
	return node
}

func (r *reader) screenBlock(p parent) story.ScreenBlock {
	var block story.ScreenBlock
	r.inner().screenLines(p, &block)
	return block
}

func (r *reader) screenFor(at story.NodeAt, p parent) story.ScreenNode {
	start := r.pos
	for r.accept("*"); r.skipOperand() && r.accept(","); {
		r.accept("*")
	}
	if r.pos == start {
		r.expected("the name of a variable")
	}
	node := &story.ScreenFor{NodeAt: at, Target: embed(r, r.since(start), r.python.ParseTarget)}
	if r.keyword("index") {
		r.condition("a key", "in") // It only helps Ren'Py to reuse what it has drawn.
	}
	if !r.keyword("in") {
		r.expected("`in`", "in")
	}
	node.Items = r.condition("the items to go through", "")
	r.open("`for`")
	p.inLoop = true
	node.Body = r.screenBlock(p)
	return node
}

func (r *reader) use(at story.NodeAt) story.ScreenNode {
	node := &story.Use{NodeAt: at}
	node.Name, node.Args = r.screenCall()
	r.clauses(func(string) { r.simple("an id") }, "id")
	if r.opens() {
		r.open("`use` with a block")
		node.Body = r.screenBlock(parent{name: "`use`", elementKind: useKind})
	}
	return node
}

// element reads an element, from after its word to the end of its block.
func (r *reader) element(word string) parent {
	e := &story.Element{NodeAt: story.NodeAt{Span: r.span()}, Kind: word}
	if word == "image" {
		e.Kind = "add"
	}
	p := parent{name: "`" + word + "`", elementKind: elements[word], element: e}
	for _, what := range p.arguments {
		if r.peekWord() == "arguments" {
			break
		}
		e.Args = append(e.Args, r.simple(what))
	}
	r.screenProperties(p, &e.ScreenBlock)
	if r.opensIf(func(word string) bool { return p.container || word == "if" || p.properties.has(word) }) {
		r.open(p.name + " with a block")
		r.inner().screenLines(p, &e.ScreenBlock)
	}
	return p
}

// screenProperties reads properties up to the end of the line, or a colon.
func (r *reader) screenProperties(p parent, block *story.ScreenBlock) {
	for !r.atEnd() && r.peek() != ':' {
		switch start := r.pos; {
		case r.peekWord() == "":
			r.expected("a property, or an element such as text")
		case p.screen != nil && r.keyword("tag"):
			p.screen.Tag = r.name("a tag")
		case p.element != nil && r.keyword("as"):
			name := constant(r.name("the name of a variable"))
			block.Properties = r.addProperty(block.Properties, story.Property{Span: r.since(start), Name: "as", Value: name})
		case p.element != nil && r.atInlineTransform():
			r.inlineTransform(p.element, block)
		default:
			block.Properties = r.knownProperty(block.Properties, p.name, p.properties, r.tuple)
		}
	}
}

func (r *reader) atInlineTransform() bool {
	defer r.backTo(r.mark())
	return r.keyword("at") && r.keyword("transform") && r.opens()
}

func (r *reader) inlineTransform(e *story.Element, block *story.ScreenBlock) {
	start := r.pos
	r.keyword("at")
	r.keyword("transform")
	if e.Timeline != nil {
		r.repeated(r.since(start), "at transform")
	} else if block != &e.ScreenBlock {
		r.frown(diag.Errorf(r.since(start), "unsupported", "`at transform` always applies, even under an `if`; name the transform and choose it with `at`"))
	}
	r.open("`at transform`")
	e.Timeline = r.anonymousTimeline(true)
}
