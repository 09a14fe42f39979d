package expr

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// Tree is Python as tools read it: what it reads, calls and assigns, without
// the details of how it runs. Each call that returns one builds it afresh.
type Tree struct {
	diag.Span
	Kind   TreeKind
	Text   string
	Value  value.Value
	Parts  []*Tree // In the order they are evaluated.
	Params *Params
}

// TreeKind says which fields of a Tree are set, and what they mean.
type TreeKind uint8

// The kinds of Tree.
const (
	TreeOther     TreeKind = iota // Evaluates its Parts.
	TreeLiteral                   // Value.
	TreeGlobal                    // The variable Text, which no function or comprehension owns.
	TreeLocal                     // The variable Text, which one does.
	TreeAttribute                 // Parts[0].Text
	TreeIndex                     // Parts[0][Parts[1]]
	TreeOperator                  // Text applied to one or two Parts; "and", "or" and comparisons too.
	TreeChoice                    // Parts[1] if Parts[0] else Parts[2]
	TreeDisplay                   // A collection of the type Text, written out or as a comprehension.
	TreeFormat                    // An f-string: its Parts joined.
	TreeCall                      // Parts[0], then the arguments.
	TreeKeyword                   // The argument Text, which is Parts[0].
	TreeSpread                    // *Parts[0] or **Parts[0]
	TreeFunction                  // A def or a lambda: Params, and Parts that run when it is called.
	TreeAssign                    // Parts[1] = Parts[0], or with the operator Text, as in +=.
	TreeOpaque                    // Source that needs CPython, of which only the text is known.
)

// Name returns the tree if it is a global variable, bare or dotted.
func (t *Tree) Name() (string, bool) {
	if t.Kind == TreeAttribute {
		owner, ok := t.Parts[0].Name()
		return owner + "." + t.Text, ok
	}
	return t.Text, t.Kind == TreeGlobal
}

// Callee returns the name of the function that t calls, if it is a call of a global
// name, and otherwise "". t may be nil.
func (t *Tree) Callee() string {
	if t != nil && t.Kind == TreeCall {
		if name, ok := t.Parts[0].Name(); ok {
			return name
		}
	}
	return ""
}

// Tree returns the expression for tools to read. It is nil if e is.
func (e *Expr) Tree() *Tree {
	if e == nil {
		return nil
	}
	return treeOf(e.root)
}

// Tree returns the block for tools to read.
func (b *Block) Tree() *Tree {
	if b.unsupported != nil {
		return &Tree{Span: b.span, Kind: TreeOpaque}
	}
	return &Tree{Span: b.span, Parts: statementTrees(b.body)}
}

// Tree returns the target as the assignment of an unknown value.
func (t *Target) Tree() *Tree { return assignmentTree(t.span, "", nil, t.root) }

// Trees returns the arguments for tools to read. A nil a has none.
func (a *Args) Trees() []*Tree {
	if a == nil {
		return nil
	}
	return argumentTrees(a.list)
}

// Defaults returns the default values for tools to read. A nil p has none.
func (p *Params) Defaults() []*Tree {
	var trees []*Tree
	for i := 0; p != nil && i < len(p.list); i++ {
		trees = append(trees, treesOf(p.list[i].fallback)...)
	}
	return trees
}

// Fits returns the error that calling function with the parameters p would give
// for the number and the names of the arguments. It evaluates nothing.
func (t *Thread) Fits(function string, p *Params, a Arguments) (err error) {
	if p == nil {
		p = new(Params)
	}
	defer t.leave(t.enter(), &err)
	t.bind(function, p.list, a, make([]value.Value, len(p.list)), func(parameter) value.Value { return value.None })
	return nil
}

// NeedsCPython reports whether a name is one of Python's that only CPython has.
func NeedsCPython(name string) bool { return onlyInCPython(name) }

func branching(span diag.Span, kind TreeKind, text string, parts ...node) *Tree {
	return &Tree{Span: span, Kind: kind, Text: text, Parts: treesOf(parts...)}
}

func treesOf(nodes ...node) []*Tree {
	var trees []*Tree
	for _, n := range nodes {
		if n != nil {
			trees = append(trees, treeOf(n))
		}
	}
	return trees
}

var collectionTypes = [...]string{tupleKind: "tuple", listKind: "list", setKind: "set", dictKind: "dict", iteratorKind: "generator"}

func treeOf(n node) *Tree {
	switch n := n.(type) {
	case *literal:
		return &Tree{Span: n.Span, Kind: TreeLiteral, Value: n.value}
	case *nameNode:
		if n.local != nil {
			return branching(n.Span, TreeLocal, n.name)
		}
		return branching(n.Span, TreeGlobal, n.name)
	case *attribute:
		return branching(n.Span, TreeAttribute, n.name, n.of)
	case *index:
		return branching(n.Span, TreeIndex, "", n.of, n.key)
	case *wordIndex:
		return branching(n.Span, TreeOther, "", n.of)
	case *slice:
		return branching(n.Span, TreeOther, "", n.of, n.bounds[0], n.bounds[1], n.bounds[2])
	case *unary:
		return branching(n.Span, TreeOperator, n.op, n.of)
	case *binary:
		return branching(n.Span, TreeOperator, n.op, n.left, n.right)
	case *logical:
		if n.or {
			return branching(n.Span, TreeOperator, "or", n.left, n.right)
		}
		return branching(n.Span, TreeOperator, "and", n.left, n.right)
	case *comparison:
		return comparisonTree(n)
	case *conditional:
		return branching(n.Span, TreeChoice, "", n.condition, n.then, n.otherwise)
	case *walrus:
		return assignmentTree(n.Span, "", treeOf(n.value), n.name)
	case *starred:
		return branching(n.Span, TreeSpread, "", n.of)
	case *display:
		return branching(n.Span, TreeDisplay, collectionTypes[n.kind], n.items...)
	case *comprehension:
		t := branching(n.Span, TreeDisplay, collectionTypes[n.kind])
		for _, c := range n.clauses {
			t.Parts = append(append(t.Parts, treeOf(c.over)), treesOf(c.conditions...)...)
		}
		t.Parts = append(t.Parts, treeOf(n.element))
		return t
	case *fString:
		return branching(n.Span, TreeFormat, "", n.parts...)
	case *fStringField:
		return branching(n.Span, TreeOther, "", n.value, n.spec)
	case *call:
		return &Tree{Span: n.Span, Kind: TreeCall, Parts: append(treesOf(n.callee), argumentTrees(n.args)...)}
	case *Function:
		params := &Params{list: n.params}
		return &Tree{Span: n.Span, Kind: TreeFunction, Params: params, Parts: append(params.Defaults(), statementTrees(n.body)...)}
	}
	return &Tree{Span: n.Place(), Kind: TreeOpaque}
}

// comparisonTree gives a < b < c as a < b and, with no link between them, c.
func comparisonTree(n *comparison) *Tree {
	t := branching(n.Span, TreeOperator, n.links[0].op, n.first, n.links[0].to)
	if len(n.links) > 1 {
		rest := &Tree{Span: n.Span}
		for _, l := range n.links[1:] {
			rest.Parts = append(rest.Parts, treeOf(l.to))
		}
		return &Tree{Span: n.Span, Kind: TreeOperator, Text: "and", Parts: []*Tree{t, rest}}
	}
	return t
}

func argumentTrees(args []argument) []*Tree {
	trees := make([]*Tree, len(args))
	for i, a := range args {
		switch {
		case a.stars > 0:
			trees[i] = branching(a.value.Place(), TreeSpread, "", a.value)
		case a.name != "":
			trees[i] = branching(a.value.Place(), TreeKeyword, a.name, a.value)
		default:
			trees[i] = treeOf(a.value)
		}
	}
	return trees
}

// assignmentTree assigns v, or an unknown value if v is nil.
func assignmentTree(span diag.Span, op string, v *Tree, to any) *Tree {
	if several, ok := to.(*unpacking); ok {
		t := &Tree{Span: span}
		if v != nil {
			t.Parts = append(t.Parts, v)
		}
		for _, part := range several.targets {
			t.Parts = append(t.Parts, assignmentTree(span, "", nil, part))
		}
		return t
	}
	if v == nil {
		v = &Tree{Span: span}
	}
	return &Tree{Span: span, Kind: TreeAssign, Text: op, Parts: []*Tree{v, treeOf(to.(node))}}
}

func statementTrees(body []statement) []*Tree {
	var trees []*Tree
	for _, s := range body {
		trees = append(trees, statementTree(s)...)
	}
	return trees
}

func statementTree(s statement) []*Tree {
	var trees []*Tree
	switch s := s.(type) {
	case *sequence:
		return statementTrees(s.body)
	case *assignment:
		v := treeOf(s.value)
		for _, to := range s.targets {
			v = assignmentTree(s.Span, "", v, to) // An assignment stands for its value.
		}
		return []*Tree{v}
	case *update:
		return []*Tree{assignmentTree(s.Span, s.op, treeOf(s.value), s.target)}
	case *deletion:
		return []*Tree{assignmentTree(s.Span, "", nil, s.target)}
	case *ifStatement:
		for _, b := range s.branches {
			trees = append(append(trees, treeOf(b.condition)), statementTrees(b.body)...)
		}
		return append(trees, statementTrees(s.otherwise)...)
	case *loop:
		trees = treesOf(s.head)
		if s.target != nil {
			trees = append(trees, assignmentTree(s.Span, "", nil, s.target))
		}
		return append(append(trees, statementTrees(s.body)...), statementTrees(s.otherwise)...)
	case *returnStatement:
		return treesOf(s.value)
	case *assertion:
		return treesOf(s.condition, s.message)
	case *raise:
		return treesOf(s.exception)
	case *jump:
		return nil
	}
	return []*Tree{{Span: s.(interface{ Place() diag.Span }).Place(), Kind: TreeOpaque}}
}
