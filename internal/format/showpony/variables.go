package showpony

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
)

const (
	// These stand round the name of a variable that the script can read for itself.
	// Unicode keeps them for a program's own use.
	referenceStart, referenceEnd = '\uFDD0', '\uFDD1'

	undefined = "undefined"

	maxExpansions, maxExpanded = 10_000, 1 << 20
)

var withoutReferences = strings.NewReplacer(string(referenceStart), "", string(referenceEnd), "").Replace

var notName = regexp.MustCompile(`[^A-Za-z0-9]|^[0-9]`)

// variable returns the name that a variable has in the game.
func variable(name string) string {
	name = notName.ReplaceAllStringFunc(name, func(c string) string { return fmt.Sprintf("_%x", c) })
	if script.IsReserved(name) || emit.IsKeyword(name) {
		name += "_"
	}
	return "var." + name
}

// expand replaces each innermost [name] with what lookUp gives, which is expanded in
// its turn. A name that lookUp declines stays as it is.
func expand(text string, lookUp func(name string) (string, bool)) (string, error) {
	var out []byte
	var opened []int
	count := 0
	for pending := []string{text}; len(pending) > 0; {
		rest := &pending[len(pending)-1]
		if *rest == "" {
			pending = pending[:len(pending)-1]
			continue
		}
		c, size := (*rest)[0], 1
		if c == '\\' {
			_, next := utf8.DecodeRuneInString((*rest)[1:])
			size += next
		}
		out, *rest = append(out, (*rest)[:size]...), (*rest)[size:]
		switch {
		case c == '\\' && size == 1 && len(pending) > 1:
			out = append(out, c) // At the end of a value it is itself, and escapes nothing after it.
		case c == '[':
			opened = append(opened, len(out)-1)
		case c == ']' && len(opened) > 0:
			start := opened[len(opened)-1]
			opened = opened[:len(opened)-1]
			name := unescaped(string(out[start+1 : len(out)-1]))
			if count++; count > maxExpansions || len(out) > len(text)+maxExpanded {
				return "", errors.New("the variable [" + name[:min(len(name), 60)] + "] expands without end; does it hold its own name?")
			}
			if replacement, ok := lookUp(name); ok {
				out, pending = out[:start], append(pending, replacement)
			}
		}
	}
	return string(out), nil
}

// nature is what is known of a variable before play.
type nature struct {
	first int // The index of the first line that sets it.
	sets  []assignment
	// constant means that it has the value text from its first line on, on every route.
	constant bool
	text     string
	// code means that it may hold markup or commands, and so holds what was typed with
	// escapes. Any other holds text as it is shown.
	code  bool
	typed bool // It may hold what the player typed.
}

// assignment is a place that may set a variable.
type assignment struct {
	name, text string
	line       int
	typed      bool
	// stretch numbers the runs of lines that a route enters only at their start.
	// Every route goes through the first, which is 0.
	stretch int
}

// natures is what is known of a story's variables.
type natures struct {
	byName   map[string]*nature
	computed []*regexp.Regexp // The names that are set by way of other variables.
}

func (n *natures) of(name string) *nature {
	if slices.ContainsFunc(n.computed, func(p *regexp.Regexp) bool { return p.MatchString(name) }) {
		return &nature{code: true}
	}
	return n.byName[name]
}

var (
	inputTag  = regexp.MustCompile(`(?i)<input\b[^>]*>?`)
	reference = regexp.MustCompile(`\[([^\[\]]*)\]`)
	markedUp  = regexp.MustCompile(`[\t\\\[\]<>{}]|::|^\+|   `)
)

// assignmentsOf returns those of a line, and of the lines that its value may become.
func assignmentsOf(l line) (found []assignment) {
	for head, rest := split(l.text); ; head, rest = split(rest) {
		name, operator := operatorOf(head)
		if operator == "" || compares(operator) {
			break
		}
		found = append(found, assignment{name: name, text: rest, line: l.index})
	}
	for _, tag := range inputTag.FindAllString(l.text, -1) {
		if a := attributesOf(tag); a["data-var"] != "" {
			found = append(found, assignment{name: a["data-var"], text: a["data-val"], line: l.index, typed: !a.isButton()})
		}
	}
	return found
}

func (c *compiler) studyVariables() {
	n := &natures{byName: map[string]*nature{}}
	c.natures = n
	var all []assignment
	stretch, skippable := 0, false
	for _, ch := range c.chapters {
		for i, l := range ch.lines {
			if stretch > 0 && (i == 0 || l.isComment()) {
				stretch++
			}
			if !l.isComment() {
				for _, a := range assignmentsOf(l) {
					a.stretch = stretch
					all = append(all, a)
				}
			}
			branches := !l.isComment() && mayBranch(l.text)
			if skippable || branches && stretch == 0 {
				stretch++
			}
			skippable = branches
		}
	}
	for _, a := range all {
		if start, end := strings.Index(a.name, "["), strings.LastIndex(a.name, "]"); start >= 0 && end > start {
			pattern := "^" + regexp.QuoteMeta(a.name[:start]) + ".*" + regexp.QuoteMeta(a.name[end+1:]) + "$"
			if p, err := regexp.Compile(pattern); err == nil {
				n.computed = append(n.computed, p)
			}
			continue
		}
		if n.byName[a.name] == nil {
			n.byName[a.name] = &nature{first: a.line}
		}
		n.byName[a.name].sets = append(n.byName[a.name].sets, a)
	}
	for n.spread(all) { //nolint:revive // Each round is the work.
	}
	for _, ch := range c.chapters {
		n.findConstants(ch)
	}
}

// spread marks the variables that assignments give markup or typed text, and reports
// whether any was news.
func (n *natures) spread(all []assignment) (changed bool) {
	for _, a := range all {
		target := n.byName[a.name]
		if target == nil {
			continue
		}
		code, typed := target.code || markedUp.MatchString(reference.ReplaceAllString(a.text, "x")), target.typed || a.typed
		for _, m := range reference.FindAllStringSubmatch(a.text, -1) {
			from := n.of(m[1])
			code = code || from == nil || from.code || from.mayComeAfter(a) // The reference may stay in the value.
			typed = typed || from != nil && from.typed
		}
		changed = changed || code != target.code || typed != target.typed
		target.code, target.typed = code, typed
	}
	return changed
}

// mayComeAfter reports whether a variable may be unset at an assignment, and be set later.
func (v *nature) mayComeAfter(a assignment) bool {
	certain := func(set assignment) bool { return set.line < a.line && (set.stretch == 0 || set.stretch == a.stretch) }
	return v.sets[len(v.sets)-1].line >= a.line && !slices.ContainsFunc(v.sets, certain)
}

// mayBranch reports whether a line may be followed by another than the next.
func mayBranch(text string) bool {
	head, _ := split(text)
	_, operator := operatorOf(head)
	object, command := commandOf(head)
	return compares(operator) || strings.Contains(head, "[") || object == string(engine) && (command == "go" || command == "end") ||
		operator == "" && strings.Contains(text, "data-go")
}

// findConstants finds the variables that are set only once, before a chapter first branches.
func (n *natures) findConstants(ch *chapter) {
	for _, l := range ch.lines {
		if l.isComment() {
			continue
		}
		known := true
		text, err := expand(l.text, func(name string) (string, bool) {
			v := n.of(name)
			if v != nil && v.constant {
				return v.text, true
			}
			known = known && (v == nil || v.first >= l.index && len(v.sets) > 0)
			return "", false
		})
		head, rest := split(text)
		name, operator := operatorOf(head)
		if err != nil || mayBranch(text) {
			return
		}
		if v := n.of(name); operator == "=" && known && v != nil && len(v.sets) == 1 && v.first == l.index {
			v.constant, v.text = true, rest
		}
	}
}

// resolve expands a line as far as can be done before play. A variable that holds plain
// text becomes a reference. It reports false if the rest must wait until play.
func (c *compiler) resolve(l line) (text string, known bool) {
	head, _ := split(l.text)
	name, operator := operatorOf(head)
	target := c.natures.of(name)
	if operator == "=" && target != nil && target.constant {
		return head + "\t" + target.text, true
	}
	known = true
	var unset []string
	text, err := expand(l.text, func(name string) (string, bool) {
		switch v := c.natures.of(name); {
		case v == nil && !strings.ContainsAny(name, "["+string(referenceStart)):
			unset = append(unset, name)
			return undefined, operator == "" || compares(operator)
		case v != nil && v.constant && v.first < l.index:
			return v.text, true
		case v != nil && !v.code:
			return string(referenceStart) + name + string(referenceEnd), true
		}
		known = false
		return "", false
	})
	if err != nil {
		c.fail("endless-variable", "%v", err)
		return "//", true
	}
	for _, name := range unset {
		c.warn("undefined-variable", "nothing sets the variable [%s], so it reads \"undefined\"; write \\[ for a bracket", name)
	}
	return text, known && !c.needsValues(text)
}

var referenceInTag = regexp.MustCompile(`<[^>]*` + string(referenceStart))

// needsValues reports whether a line has a reference where the script cannot read one.
func (c *compiler) needsValues(text string) bool {
	has := func(s string) bool { return strings.ContainsRune(s, referenceStart) }
	head, rest := split(text)
	name, operator := operatorOf(head)
	switch {
	case has(head) || !has(rest):
		return has(head)
	case compares(operator):
		_, target := split(rest)
		return has(target)
	case operator != "":
		return c.holdsCode(name)
	}
	object, command := commandOf(head)
	isText := command == "content" && (object == usualBox || c.chapter.kinds[object] == textbox)
	return !isText || referenceInTag.MatchString(escaped.ReplaceAllString(rest, ""))
}

func (c *compiler) holdsCode(name string) bool {
	v := c.natures.of(name)
	return v == nil || v.code
}

// valueOf returns Python for text that may have references.
func valueOf(text string) string {
	var terms []string
	for text != "" || terms == nil {
		before, rest, found := strings.Cut(text, string(referenceStart))
		if before != "" || !found {
			terms = append(terms, emit.Literal(before))
		}
		var name string
		if name, text, _ = strings.Cut(rest, string(referenceEnd)); found {
			terms = append(terms, "str("+variable(name)+")")
		}
	}
	return strings.Join(terms, " + ")
}

var wholeNumber = regexp.MustCompile(`^(0|-?[1-9]\d{0,14})$`)

func (c *compiler) assign(name, operator, text string) {
	if !c.holdsCode(name) {
		text = unescaped(text)
	}
	v, target := valueOf(text), variable(name)
	if wholeNumber.MatchString(text) {
		v = text
	} else if _, unit, numeric := quantityOf(text); operator == "=" && (numeric && unit == "" || strings.ContainsRune(text, referenceStart)) {
		v = "vn_value(" + v + ")"
	}
	if operator != "=" {
		v = fmt.Sprintf("vn_%s(%s, %s)", map[byte]string{'+': "add", '-': "subtract"}[operator[0]], c.reading(name), v)
	}
	c.Line("$ %s = %s", target, v)
}

// reading returns Python for a variable's value.
func (c *compiler) reading(name string) string {
	switch {
	case c.lookUp != nil && c.lookUp(variable(name)) == nil:
		return emit.Literal(undefined)
	case c.lookUp == nil:
		c.used[name] = true
	}
	return variable(name)
}

func (c *compiler) condition(name, operator, text string) string {
	left := c.reading(name)
	if v := c.natures.of(name); v != nil && v.code {
		left = "vn_unescaped(" + left + ")"
	}
	if operator == "!" {
		operator = "!="
	}
	return fmt.Sprintf("vn_compare(%s, %s) %s 0", left, valueOf(unescaped(text)), operator)
}
