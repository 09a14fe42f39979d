package save

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A draft is a generated story whose statements keep their identity through edits.
type draft struct {
	*rand.Rand
	labels  []*draftLabel
	counter int
}

type draftLabel struct {
	name, was, file string
	body            []*node
	next            *draftLabel // It ends with a jump there, or else returns.
	shared          bool        // Called from many places, so it logs nothing.
}

type node struct {
	kind   string // say, assign, call, menu, if or label.
	text   string
	target *draftLabel
	arms   []*arm
	// change is how it was edited: "", "typo" or "rewritten".
	change string
	added  bool
}

type arm struct {
	heading string
	body    []*node
}

var (
	draftWords = strings.Fields("amber boat cliff dusk ember fog gull harbour inlet jetty kelp lamp moor net oar " +
		"pier quay rope salt tide under vessel wharf yonder zephyr quietly because never window thirty")
	// stockLines are said again and again, as in real scripts.
	stockLines = []string{"...", "Yes.", "Hmm?"}
)

func pick[T any](d *draft, items []T) T { return items[d.IntN(len(items))] }

func (d *draft) number() int {
	d.counter++
	return d.counter
}

func (d *draft) sentence() string {
	words := make([]string, 4+d.IntN(4))
	for i := range words {
		words[i] = pick(d, draftWords)
	}
	return fmt.Sprintf("%s %d.", strings.Join(words, " "), d.number())
}

func newDraft(seed uint64) *draft {
	d := &draft{Rand: rand.New(rand.NewPCG(seed, 0))}
	shared := d.addLabel("aside")
	shared.shared, shared.body = true, []*node{d.line(), d.line()}
	var last *draftLabel
	for i := range 1 + d.IntN(3) {
		l := d.addLabel(fmt.Sprint("scene", d.number()))
		if l.body = d.block(3+d.IntN(12), 0); i == 0 {
			l.name = "start"
		} else {
			last.next = l
		}
		last = l
	}
	return d
}

func (d *draft) addLabel(name string) *draftLabel {
	l := &draftLabel{name: name, file: pick(d, []string{"a", "b", "c"})}
	d.labels = append(d.labels, l)
	return l
}

func (d *draft) line() *node {
	if d.IntN(4) == 0 {
		return &node{kind: "say", text: pick(d, stockLines)}
	}
	return &node{kind: "say", text: d.sentence()}
}

// assignment logs a number of its own, so that running twice shows.
func (d *draft) assignment() *node {
	return &node{kind: "assign", text: fmt.Sprintf("log.append(%d)", d.number())}
}

func (d *draft) block(length, depth int) []*node {
	block := make([]*node, length)
	for i := range block {
		inner := func() []*node { return d.block(1+d.IntN(4), depth+1) }
		switch n := d.IntN(20); {
		case n < 3:
			block[i] = d.assignment()
		case n < 4:
			block[i] = &node{kind: "call", target: d.labels[0]}
		case n < 6 && depth < 2:
			l := d.addLabel(fmt.Sprint("errand", d.number()))
			l.body = d.block(2+d.IntN(5), depth+1)
			block[i] = &node{kind: "call", target: l}
		case n < 8 && depth < 2:
			block[i] = &node{kind: "menu", arms: []*arm{{d.sentence(), inner()}, {d.sentence(), inner()}}}
			if d.IntN(2) == 0 {
				block[i].text = d.sentence()
			}
		case n < 9 && depth < 2:
			block[i] = &node{kind: "if", arms: []*arm{{fmt.Sprintf("len(log) %% %d", 2+d.IntN(2)), inner()}, {"True", inner()}}}
		default:
			block[i] = d.line()
		}
	}
	return block
}

// slot is a place in a block.
type slot struct {
	label *draftLabel
	block *[]*node
	index int
}

func (s slot) node() *node { return (*s.block)[s.index] }

func (s slot) insert(nodes ...*node) {
	for _, n := range nodes {
		n.added = true
	}
	*s.block = slices.Insert(*s.block, s.index, nodes...)
}

func (d *draft) slots() []slot {
	var slots []slot
	var walk func(l *draftLabel, block *[]*node)
	walk = func(l *draftLabel, block *[]*node) {
		for i, n := range *block {
			slots = append(slots, slot{l, block, i})
			for _, a := range n.arms {
				walk(l, &a.body)
			}
		}
	}
	for _, l := range d.labels {
		walk(l, &l.body)
	}
	return slots
}

// edit makes one change, most often close to one of the nodes in focus, and
// returns its name.
func (d *draft) edit(focus []*node) string {
	slots, near := d.slots(), pick(d, focus)
	if len(slots) == 0 {
		return "nothing"
	}
	s := pick(d, slots)
	if i := slices.IndexFunc(slots, func(s slot) bool { return s.node() == near }); i >= 0 && d.IntN(4) > 0 {
		s = slots[min(max(i+pick(d, []int{-3, -2, -1, -1, 0, 0, 0, 1, 1, 2}), 0), len(slots)-1)]
	}
	for {
		if e := pick(d, draftEdits); e.apply(d, s, s.node()) {
			return e.name
		}
	}
}

var draftEdits = []struct {
	name  string
	apply func(d *draft, s slot, n *node) bool
}{
	{"insert a line", func(d *draft, s slot, _ *node) bool {
		s.index += d.IntN(2)
		s.insert(d.line())
		return true
	}},
	{"insert a passage", func(d *draft, s slot, _ *node) bool {
		if !s.label.shared {
			s.insert(d.line(), d.assignment(), &node{kind: "menu", arms: []*arm{{d.sentence(), []*node{d.line()}}}})
		}
		return !s.label.shared
	}},
	{"delete", func(_ *draft, s slot, _ *node) bool {
		*s.block = slices.Delete(*s.block, s.index, s.index+1)
		return true
	}},
	{"fix a typo", func(d *draft, _ slot, n *node) bool {
		if n.kind != "say" && n.kind != "menu" || len(n.text) < 10 || n.change != "" {
			return false
		}
		i := d.IntN(10)
		n.text, n.change = n.text[:i]+"X"+n.text[i+1:], "typo"
		return true
	}},
	{"rewrite a line", func(d *draft, _ slot, n *node) bool {
		if n.kind == "say" {
			n.text, n.change = d.sentence(), "rewritten"
		}
		return n.kind == "say"
	}},
	{"reword an assignment", func(_ *draft, _ slot, n *node) bool {
		if n.kind == "assign" {
			n.text = "spare = " + n.text
		}
		return n.kind == "assign"
	}},
	{"add a choice or a branch", func(d *draft, _ slot, n *node) bool {
		if n.arms == nil {
			return false
		}
		added := &arm{d.sentence(), []*node{d.line(), d.line()}}
		if n.kind == "if" {
			added.heading = fmt.Sprintf("len(log) == -%d", d.number())
		}
		added.body[0].added, added.body[1].added = true, true
		n.arms = slices.Insert(n.arms, d.IntN(len(n.arms)+1), added)
		return true
	}},
	{"put under an if", func(d *draft, s slot, _ *node) bool {
		end := min(s.index+1+d.IntN(3), len(*s.block))
		inside := slices.Clone((*s.block)[s.index:end])
		*s.block = slices.Replace(*s.block, s.index, end, &node{kind: "if", arms: []*arm{{"True", inside}}})
		return true
	}},
	{"split a label", func(d *draft, s slot, _ *node) bool {
		s.insert(&node{kind: "label", text: fmt.Sprint("part", d.number())})
		return true
	}},
	{"move a label", func(d *draft, s slot, _ *node) bool {
		s.label.file = pick(d, []string{"a", "b", "c", "d"})
		d.Shuffle(len(d.labels), func(i, j int) { d.labels[i], d.labels[j] = d.labels[j], d.labels[i] })
		return true
	}},
	{"rename a file", func(d *draft, s slot, _ *node) bool {
		old, renamed := s.label.file, fmt.Sprint("act/", d.number())
		for _, l := range d.labels {
			if l.file == old {
				l.file = renamed
			}
		}
		return true
	}},
	{"rename a label with was", func(d *draft, s slot, _ *node) bool { return d.rename(s.label, s.label.name) }},
	{"rename a label", func(d *draft, s slot, _ *node) bool { return d.rename(s.label, "") }},
}

func (d *draft) rename(l *draftLabel, was string) bool {
	if l.name == "start" || strings.HasPrefix(l.name, "renamed") {
		return false
	}
	l.name, l.was = fmt.Sprint("renamed", d.number()), was
	return true
}

// printing is a draft as scripts, with the node at each "file:line".
type printing struct {
	files map[string]string
	nodes map[string]*node
}

func (d *draft) print() printing {
	p := printing{map[string]string{"defaults.novella": "default log = []\n"}, map[string]*node{}}
	lines := map[string][]string{}
	for _, l := range d.labels {
		file := l.file + ".novella"
		write := func(depth int, n *node, format string, args ...any) {
			lines[file] = append(lines[file], strings.Repeat("    ", depth)+fmt.Sprintf(format, args...))
			p.nodes[fmt.Sprintf("%s:%d", file, len(lines[file]))] = n
		}
		if l.was != "" {
			write(0, nil, "label %s was %s:", l.name, l.was)
		} else {
			write(0, nil, "label %s:", l.name)
		}
		printBlock(write, l.body, 1)
		if l.next != nil {
			write(1, nil, "jump %s", l.next.name)
		} else {
			write(1, nil, "return")
		}
	}
	for file, text := range lines {
		p.files[file] = strings.Join(text, "\n") + "\n"
	}
	return p
}

func printBlock(write func(int, *node, string, ...any), block []*node, depth int) {
	if len(block) == 0 {
		write(depth, nil, "pass")
	}
	for _, n := range block {
		switch n.kind {
		case "say":
			write(depth, n, "%q", n.text)
		case "assign":
			write(depth, n, "$ %s", n.text)
		case "call":
			write(depth, n, "call %s", n.target.name)
		case "label":
			write(depth, n, "label %s:", n.text)
		case "menu":
			if write(depth, n, "menu:"); n.text != "" {
				write(depth+1, n, "%q", n.text)
			}
			for _, a := range n.arms {
				write(depth+1, nil, "%q:", a.heading)
				printBlock(write, a.body, depth+2)
			}
		case "if":
			keyword := "if"
			for _, a := range n.arms {
				write(depth, n, "%s %s:", keyword, a.heading)
				printBlock(write, a.body, depth+1)
				keyword = "elif"
			}
		}
	}
}

func (p printing) String() string {
	var b strings.Builder
	for _, file := range sortedKeys(p.files) {
		fmt.Fprintf(&b, "# %s\n%s", file, p.files[file])
	}
	return b.String()
}
