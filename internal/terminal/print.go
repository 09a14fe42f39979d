package terminal

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
)

// widest is the longest row that is still easy to read, in columns.
const widest = 100

// The parameters of the escape sequences that style text.
const (
	bold  = "1"
	faint = "2"
)

// printer writes a game's text. Nothing in that text can reach the terminal as
// a control character.
type printer struct {
	out     io.Writer
	width   int // 0 leaves lines whole, for a pipe.
	styled  bool
	failure error // The first write that failed.
}

func newPrinter(out io.Writer) *printer {
	p := &printer{out: out}
	if f, ok := out.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil {
			// Of the consoles of Windows, only its Terminal obeys escapes unasked.
			plain := os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" ||
				runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == ""
			p.width, p.styled = min(cmp.Or(width, widest), widest), !plain
		}
	}
	return p
}

func (p *printer) write(s string) {
	if p.failure == nil {
		_, p.failure = io.WriteString(p.out, s)
	}
}

func (p *printer) style(parameters, s string) string {
	if !p.styled {
		return s
	}
	return "\x1b[" + parameters + "m" + s + "\x1b[0m"
}

func (p *printer) verbatim(s string)  { p.write(diag.Printable(s)) }
func (p *printer) prompt(s string)    { p.verbatim(s) }
func (p *printer) paragraph(s string) { p.write(p.wrap("", s) + "\n") }
func (p *printer) heading(s string)   { p.write(p.style(bold, p.wrap("", s)) + "\n") }

// indented prints text after a lead, and its further rows below its first.
func (p *printer) indented(lead, s string) { p.write(p.wrap(lead, s) + "\n") }

// note prints what the game itself says, as opposed to its story.
func (p *printer) note(s string) { p.write(p.style(faint, p.wrap("* ", s)) + "\n") }

// answered ends the row of a prompt, where no terminal has echoed an Enter.
func (p *printer) answered(prompt string) {
	if p.width == 0 && prompt != "" {
		p.write("\n")
	}
}

func (p *printer) numbered(labels []string) {
	for i, label := range labels {
		p.indented(fmt.Sprintf("%3d. ", i+1), label)
	}
}

func (p *printer) line(line *runner.Line) {
	text, who := p.wrap("", spoken(line)), diag.Printable(markup.Shown(line.Who))
	if rest, ok := strings.CutPrefix(text, who); ok && who != "" {
		parameters := bold
		if c, ok := markup.ParseColor(line.Character.Text("who_color", line.Character.Text("color", ""))); ok {
			parameters += fmt.Sprintf(";38;2;%d;%d;%d", c.R, c.G, c.B)
		}
		text = p.style(parameters, who) + rest
	}
	p.write(text + "\n")
}

func spoken(line *runner.Line) string {
	if who := markup.Shown(line.Who); who != "" {
		return who + ": " + markup.Shown(line.Text)
	}
	return markup.Shown(line.Text)
}

// wrap breaks text into rows: at spaces, or within a word too long for a row.
func (p *printer) wrap(lead, text string) string {
	room := max(p.width-diag.Columns(lead)-1, 2)
	var rows []string
	for rest := range strings.SplitSeq(diag.Printable(text), "\n") {
		for p.width > 0 {
			end := rowEnd(rest, room)
			if end == len(rest) {
				break
			}
			rows, rest = append(rows, rest[:end]), strings.TrimLeft(rest[end:], " ")
		}
		rows = append(rows, rest)
	}
	return lead + strings.Join(rows, "\n"+strings.Repeat(" ", diag.Columns(lead)))
}

// rowEnd returns how many bytes of text go in a row with room for some columns.
func rowEnd(text string, room int) int {
	space := 0
	for i, c := range text {
		if c == ' ' {
			space = i
		}
		if room -= diag.Columns(text[i : i+utf8.RuneLen(c)]); room < 0 {
			return cmp.Or(space, i)
		}
	}
	return len(text)
}
