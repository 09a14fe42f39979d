package text

import (
	"image/color"
	"math"
	"time"
	"unicode"

	"github.com/novella-vn/novella/internal/markup"
)

const (
	maxMarkup     = 1 << 20 // bytes read
	maxCharacters = 100_000 // laid out
	// maxParagraph bounds the steps of layout that are not linear. A longer
	// paragraph is continued on a new line.
	maxParagraph = 5000

	rubyScale   = 0.5
	maxRubyRows = 2 // over one base

	objectCharacter = '\uFFFC' // stands for a picture or a gap
	wordJoiner      = '\u2060'
)

// A look is the style of a character once its tags are applied.
type look struct {
	font         string
	size         float64
	kerning      float64
	color        color.NRGBA
	outlineColor color.NRGBA
	alpha        float64
	underline    float64 // in multiples of the font's own thickness
	cps          float64 // a fixed speed, or 0 for the player's
	speed        float64 // multiplies the speed
	shake, wave  float64 // strengths
	lag          float64 // seconds from one moving letter to the next, if hasLag
	link         int     // counts from 1
	ruby         int     // counts from 1
	object       *object

	bold, italic, strikethrough bool
	hasOutlineColor, hasLag     bool
	shout, fade                 bool
	hidden                      bool
}

// An object takes up room in place of a character.
type object struct {
	image         string
	width, height float64
}

// A passage is characters, each with its look.
type passage struct {
	runes []rune
	looks []*look
}

func (p passage) slice(start, end int) passage {
	return passage{p.runes[start:end], p.looks[start:end]}
}

// A document is markup with its tags resolved. It ends with a line feed.
type document struct {
	passage
	rubies     []ruby
	pauses     []pause
	targets    []string
	fast, done int // the characters at which typing starts and ends
}

// A ruby is small text set above the characters from start to end.
type ruby struct {
	passage
	start, end int
}

type pause struct {
	at    int
	wait  time.Duration
	timed bool
}

type parser struct {
	document
	style     Style
	scale     float64
	imageSize func(name string) (width, height float64)

	open      []look // the style's look, then one for each open tag
	ignored   int    // open tags beyond markup.MaxDepth
	current   *look  // a copy of the innermost look, shared by the characters that have it
	count     int    // characters, ruby included
	paragraph int    // where the current one starts
	base      int    // where the last {rb} opened, or -1
}

// parse resolves the tags of source, multiplying every size by scale.
func parse(source string, style Style, scale float64, imageSize func(string) (float64, float64)) *document {
	first := look{
		font: style.Font, size: max(style.Size*scale, 1), kerning: style.Kerning, color: style.Color, alpha: 1, speed: 1,
		bold: style.Bold, italic: style.Italic, strikethrough: style.Strikethrough,
	}
	if style.Underline {
		first.underline = 1
	}
	p := &parser{style: style, scale: scale, imageSize: imageSize, open: []look{first}, base: -1}
	room := min(len(source), maxCharacters) + 1
	p.runes, p.looks, p.done = make([]rune, 0, room), make([]*look, 0, room), math.MaxInt32
	for token := range markup.Tokens(source) {
		if p.count >= maxCharacters {
			break
		}
		p.read(token)
	}
	p.done = min(p.done, len(p.runes))
	p.append('\n', p.look())
	return &p.document
}

func (p *parser) read(token markup.Token) {
	encloses := markup.Encloses(token.Name)
	switch {
	case token.Kind == markup.Text:
		for _, r := range token.Value {
			p.add(printable(r), p.look())
		}
	case token.Kind == markup.Open && encloses:
		p.push(token.Name, token.Value)
	case token.Kind == markup.Open:
		p.standalone(token.Name, token.Value)
	case encloses:
		p.pop()
	}
}

// printable maps every kind of line end to a line feed, and other control
// characters to ones that fonts handle, keeping one rune for each.
func printable(r rune) rune {
	switch {
	case r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029':
		return '\n'
	case r == '\t':
		return ' '
	case unicode.IsControl(r):
		return wordJoiner
	}
	return r
}

func (p *parser) look() *look {
	if p.current == nil {
		p.current = new(p.open[len(p.open)-1])
	}
	return p.current
}

// add puts a character in the text or in the open ruby, as its look says.
func (p *parser) add(r rune, k *look) {
	if k.hidden || p.count >= maxCharacters {
		return
	}
	p.count++
	if k.ruby > 0 {
		if ruby := &p.rubies[k.ruby-1]; r != '\n' && len(ruby.runes) < maxParagraph {
			ruby.runes, ruby.looks = append(ruby.runes, r), append(ruby.looks, k)
		}
		return
	}
	if len(p.runes)-p.paragraph >= maxParagraph {
		p.append('\n', p.look())
	}
	p.append(r, k)
}

func (p *parser) append(r rune, k *look) {
	p.runes, p.looks = append(p.runes, r), append(p.looks, k)
	if r == '\n' {
		p.paragraph = len(p.runes)
	}
}

func (p *parser) push(name, value string) {
	if len(p.open) > markup.MaxDepth {
		p.ignored++
		return
	}
	k := p.open[len(p.open)-1]
	switch {
	case name == "a":
		p.targets = append(p.targets, value)
		k.link, k.underline = len(p.targets), 1
		if p.style.LinkColor != (color.NRGBA{}) {
			k.color = p.style.LinkColor
		}
	case name == "size":
		size, _ := markup.Adjust(k.size/p.scale, value)
		k.size = clamp(size*p.scale, 1, maxSize)
	case name == "rb":
		p.base = len(p.runes)
	case markup.IsRuby(name) && k.ruby == 0:
		if n := len(p.rubies); n >= maxRubyRows && p.rubies[n-maxRubyRows].end == len(p.runes) {
			k.hidden = true
			break
		}
		p.openRuby()
		k.ruby, k.size, k.kerning = len(p.rubies), max(k.size*rubyScale, 1), 0
	default:
		k.apply(name, value)
	}
	p.open, p.current = append(p.open, k), nil
}

// pop closes the innermost tag, whatever the closing tag's name, as Ren'Py does.
func (p *parser) pop() {
	if p.ignored > 0 {
		p.ignored--
	} else if len(p.open) > 1 {
		p.open, p.current = p.open[:len(p.open)-1], nil
	}
}

// openRuby starts ruby for the {rb} text before it, or else for the base of
// the ruby just before it, or else for one character.
func (p *parser) openRuby() {
	end := len(p.runes)
	start := end - 1
	if n := len(p.rubies); p.base >= 0 {
		start = p.base
	} else if n > 0 && p.rubies[n-1].end == end {
		start = p.rubies[n-1].start
	}
	p.rubies, p.base = append(p.rubies, ruby{start: max(start, p.paragraph), end: end}), -1
}

// apply changes k by a tag that needs nothing else. A bad value changes nothing.
func (k *look) apply(name, value string) {
	switch name {
	case "b":
		k.bold = true
	case "i":
		k.italic = true
	case "u":
		k.underline = strength(value)
	case "s":
		k.strikethrough = true
	case "plain":
		k.bold, k.italic, k.underline, k.strikethrough = false, false, 0, false
	case "font":
		k.font = value
	case "color":
		if c, ok := markup.ParseColor(value); ok {
			k.color = c
		}
	case "outlinecolor":
		if c, ok := markup.ParseColor(value); ok {
			k.outlineColor, k.hasOutlineColor = c, true
		}
	case "alpha":
		alpha, _ := markup.Adjust(k.alpha, value)
		k.alpha = clamp(alpha, 0, 1)
	case "k":
		if n, ok := markup.ParseNumber(value); ok {
			k.kerning = clamp(n, -maxLength, maxLength)
		}
	case "cps":
		k.setSpeed(value)
	case "shake":
		k.shake = strength(value)
	case "wave":
		k.wave = strength(value)
	case "lag":
		if n, ok := markup.ParseNumber(value); ok {
			k.lag, k.hasLag = clamp(n, 0, 60), true
		}
	case "shout":
		k.shout = true
	case "fade":
		k.fade = true
	case "alt":
		k.hidden = true
	}
}

// strength reads the optional number of a tag such as {wave=2}.
func strength(value string) float64 {
	const strongest = 20
	if n, ok := markup.ParseNumber(value); ok {
		return clamp(n, 0, strongest)
	}
	return 1
}

func (k *look) setSpeed(value string) {
	if cps, ok := markup.ParseNumber(value); ok {
		k.cps, k.speed = max(cps, 0), 1
		if cps <= 0 {
			k.speed = 0
		}
	} else if speed, ok := markup.Adjust(k.speed, value); ok {
		k.speed = clamp(speed, 0, maxLength)
	}
}

// standalone applies a tag that takes no closing tag.
func (p *parser) standalone(name, value string) {
	typed := len(p.runes) < p.done
	length, _ := markup.ParseNumber(value)
	switch name {
	case "w", "p":
		if typed && len(p.pauses) < maxCharacters {
			wait, timed := markup.ParseSeconds(value)
			p.pauses = append(p.pauses, pause{len(p.runes), wait, timed})
		}
		if name == "p" {
			p.add('\n', p.look())
		}
	case "fast":
		if typed {
			p.fast, p.pauses = len(p.runes), nil
		}
	case "done":
		p.done = min(p.done, len(p.runes))
	case "space":
		p.addObject(objectCharacter, object{width: length})
	case "vspace":
		if len(p.runes) > p.paragraph {
			p.add('\n', p.look())
		}
		p.addObject('\n', object{height: length})
	case "image":
		width, height := p.imageSize(value)
		p.addObject(objectCharacter, object{value, width, height})
	}
}

func (p *parser) addObject(r rune, o object) {
	o.width = clamp(o.width*p.scale, -maxLength, maxLength)
	o.height = clamp(o.height*p.scale, 0, maxLength)
	k := *p.look()
	k.object = &o
	p.add(r, &k)
}
