package screen

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/screen/style"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// Limits on one instance in one layout.
const (
	maxUses     = 64         // Screens inside one another.
	maxSteps    = 200_000    // Statements and turns of loops.
	maxPython   = 10_000_000 // Steps of all its expressions together.
	maxFailures = 8          // Of one statement, after which it is passed over.
)

// builder evaluates screens into trees of nodes.
type builder struct {
	sheet     *style.Sheet // Nil when nothing will be drawn.
	templates map[*story.Element]*template
	focus     *focus
	grab      *grab
	tooltip   *expr.Builtin
	pool

	host     Host
	thread   *expr.Thread
	now      time.Duration
	faults   diag.List
	failures map[diag.Span]int
	steps    int
	runaway  bool
	exit     *story.ScreenExit          // Is leaving a turn of the innermost loop.
	settings [partCount][]style.Setting // Of the element being built.
}

// scope is one screen's variables, in an instance or in a use within it.
type scope struct {
	Scope
	view *view
	name string
	uses int
	// The body of the use, and where that was written.
	body   *story.ScreenBlock
	caller *scope
}

// context is what an element takes from those round it.
type context struct {
	scope    *scope
	id       uint64
	prefix   string
	state    style.State
	button   *node
	imagemap *node
}

func (c context) at(n int) context {
	c.id = timeline.Mix(c.id, uint64(n))
	return c
}

func newBuilder(sheet *style.Sheet, f *focus, g *grab) *builder {
	tooltip := func(*expr.Thread, expr.Arguments) (value.Value, error) {
		if f.tooltip == nil {
			return value.None, nil
		}
		return f.tooltip, nil
	}
	return &builder{
		sheet: sheet, focus: f, grab: g, tooltip: &expr.Builtin{Name: "GetTooltip", Func: tooltip},
		templates: map[*story.Element]*template{}, failures: map[diag.Span]int{},
	}
}

// build gives each view that is not hidden its tree.
func (b *builder) build(host Host, views []*view, now time.Duration) {
	b.host, b.thread, b.now = host, host.Thread(), now
	b.used, b.faults = 0, nil
	clear(b.failures)
	defer func(steps int) { b.thread.Steps = steps }(b.thread.Steps)
	b.thread.Steps = maxPython
	for _, v := range views {
		v.root, v.live, v.controls = nil, false, v.controls[:0]
		if v.Hidden {
			continue
		}
		// Within one call, the expressions share one budget. Faults go to b.faults.
		_, _ = b.thread.Call(&expr.Builtin{Name: v.Name, Func: func(*expr.Thread, expr.Arguments) (value.Value, error) {
			b.instance(v)
			return value.None, nil
		}}, expr.Arguments{})
	}
}

func (b *builder) instance(v *view) {
	screen := b.host.Screen(v.Name)
	if screen == nil {
		b.faults.Add(diag.Errorf(diag.Span{}, "unknown-screen", "there is no screen %q", v.Name))
		return
	}
	v.passes++
	clear(v.viewports)
	b.steps, b.runaway = 0, false
	locals := expr.Locals{b.tooltip.Name: b.tooltip}
	c := context{scope: &scope{Scope: Scope{Key: v.Key, screen: locals, local: locals}, view: v, name: v.Name}}
	if err := b.bindLoosely(screen.Params, v.Args, locals); err != nil {
		b.fail(c, screen.Span, err)
		return
	}
	maps.Copy(locals, v.Variables)
	root := b.take()
	root.kind, root.scope = fixedKind, c.scope
	b.body(root, screen.Body, c)
	if b.runaway {
		v.controls = v.controls[:0]
		return
	}
	if b.sheet != nil {
		root.look = b.sheet.Get(style.Own + "_empty").Look(style.Idle)
	}
	v.root, v.zorder, v.modal = root, int(root.own.Number("zorder", 0)), root.own.Flag("modal", false)
	v.live = root.own.Flag("sensitive", true)
	if v.ZOrder != nil {
		v.zorder = *v.ZOrder
	}
	v.forgetAbsent()
}

// bindLoosely binds a screen's parameters, and keeps the keywords that it does not declare.
func (b *builder) bindLoosely(params *expr.Params, args expr.Arguments, locals expr.Locals) error {
	if params == nil {
		return b.bind(nil, expr.Arguments{Keywords: args.Keywords}, locals)
	}
	if undeclared := func(f value.Field) bool { return !params.Takes(f.Name) }; slices.ContainsFunc(args.Keywords, undeclared) {
		_ = b.bind(nil, expr.Arguments{Keywords: args.Keywords}, locals)
		args.Keywords = slices.DeleteFunc(slices.Clone(args.Keywords), undeclared)
	}
	return b.bind(params, args, locals)
}

// bind sets a screen's parameters. A screen with no brackets takes any keywords.
func (b *builder) bind(params *expr.Params, args expr.Arguments, locals expr.Locals) error {
	fields := args.Keywords
	if params != nil || len(args.Positional) > 0 {
		var err error
		if fields, err = b.thread.Bind(params, args, locals); err != nil {
			return err
		}
	}
	for _, f := range fields {
		locals[f.Name] = f.Value
	}
	return nil
}

// body builds the block of a screen or of a use. The properties of the instance's
// own screen go to the root.
func (b *builder) body(parent *node, block story.ScreenBlock, c context) {
	for _, child := range block.Children {
		if d, ok := child.(*story.ScreenDefault); ok && len(block.Properties) > 0 {
			_ = b.setDefault(d, c) // A property may read it. A fault is reported in its turn.
		}
	}
	outermost := c.id == 0
	err := b.eachProperty(block, c, func(name string, v value.Value) {
		if name == "style_prefix" || name == "style_group" {
			c.prefix = prefixOf(v)
		} else if outermost {
			parent.set(name, b.thread.Heap.Freeze(v))
		}
	})
	if err != nil {
		b.fail(c, diag.Span{}, err)
	}
	b.block(parent, block.Children, c)
}

func prefixOf(v value.Value) string {
	prefix, _ := v.(value.Str)
	return string(prefix)
}

// eachProperty evaluates the properties of a block and of the branches taken in it.
func (b *builder) eachProperty(block story.ScreenBlock, c context, visit func(string, value.Value)) error {
	for _, property := range block.Properties {
		var v value.Value = value.Bool(true)
		if property.Value != nil {
			var err error
			if v, err = b.eval(property.Value, c); err != nil {
				return err
			}
		}
		visit(property.Name, v)
	}
	for _, child := range block.Children {
		if choice, ok := child.(*story.ScreenIf); ok && holdsProperties(choice) {
			// A condition that needs a `$` line before it fails here, but may still choose children.
			if i, err := b.choose(choice, c); err == nil && i >= 0 {
				if err := b.eachProperty(choice.Branches[i].Body, c, visit); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b *builder) eval(e *expr.Expr, c context) (value.Value, error) {
	return b.thread.Eval(e, c.scope.local)
}

func (b *builder) block(parent *node, statements []story.ScreenNode, c context) {
	for i, statement := range statements {
		if b.exit != nil || !b.step(statement, c) {
			return
		}
		if len(b.failures) > 0 && b.failures[statement.Place()] >= maxFailures {
			continue
		}
		if err := b.statement(parent, statement, c.at(i+1)); err != nil {
			b.fail(c, statement.Place(), err)
		}
	}
}

func (b *builder) step(statement story.ScreenNode, c context) bool {
	if b.steps++; b.steps > maxSteps {
		b.giveUp(c, statement.Place())
	}
	return !b.runaway
}

func (b *builder) giveUp(c context, place diag.Span) {
	if !b.runaway {
		b.runaway = true
		b.faults.Add(diag.Errorf(place, "screen-too-large", "the screen %q loops without end, or is too large to lay out", c.scope.name))
	}
}

func (b *builder) statement(parent *node, statement story.ScreenNode, c context) error {
	switch s := statement.(type) {
	case *story.Element:
		return b.element(parent, s, c)
	case *story.ScreenIf:
		i, err := b.choose(s, c)
		if i >= 0 {
			b.block(parent, s.Branches[i].Body.Children, c.at(i))
		}
		return err
	case *story.ScreenFor:
		return b.loop(parent, s, c)
	case *story.ScreenExit:
		b.exit = s
	case *story.ScreenPython:
		return b.thread.Exec(s.Code, c.scope.local)
	case *story.ScreenDefault:
		return b.setDefault(s, c)
	case *story.Use:
		return b.use(parent, s, c)
	case *story.Transclude:
		if used := c.scope; used.caller != nil {
			c.scope = used.caller
			b.body(parent, *used.body, c)
		}
	}
	return nil
}

// choose returns the index of the branch taken, or -1.
func (b *builder) choose(choice *story.ScreenIf, c context) (int, error) {
	for i, branch := range choice.Branches {
		if branch.Condition == nil {
			return i, nil
		}
		v, err := b.eval(branch.Condition, c)
		if err != nil {
			return -1, err
		}
		if holds, err := b.thread.Truth(v); holds || err != nil {
			return i, err
		}
	}
	return -1, nil
}

func (b *builder) loop(parent *node, loop *story.ScreenFor, c context) error {
	v, err := b.eval(loop.Items, c)
	if err != nil {
		return err
	}
	items, err := b.thread.Iterate(v)
	if err != nil {
		return err
	}
	for i, item := range items {
		if !b.step(loop, c) {
			break
		}
		if err := b.thread.Assign(loop.Target, item, c.scope.local); err != nil {
			return err
		}
		b.block(parent, loop.Body.Children, c.at(i))
		exit := b.exit
		if b.exit = nil; exit != nil && exit.Break {
			break
		}
	}
	return nil
}

func (b *builder) setDefault(d *story.ScreenDefault, c context) error {
	s := c.scope
	v, ok := s.view.Variables[s.prefix+d.Name]
	if !ok {
		if s.local[d.Name] != nil {
			return nil
		}
		var err error
		if v, err = b.eval(d.Value, c); err != nil {
			return err
		}
	}
	s.local[d.Name] = v
	return nil
}

func (b *builder) use(parent *node, use *story.Use, c context) error {
	v, err := b.eval(use.Name, c)
	if err != nil {
		return err
	}
	name := b.thread.Heap.Str(v)
	screen := b.host.Screen(name)
	if screen == nil {
		return diag.Errorf(use.Span, "unknown-screen", "there is no screen %q", name)
	}
	if c.scope.uses >= maxUses {
		b.runaway = true
		return diag.Errorf(use.Span, "screen-recursion", "the screen %q uses itself without end", name)
	}
	args, err := b.thread.EvalArgs(use.Args, c.scope.local)
	if err != nil {
		return err
	}
	used := &scope{Scope: c.scope.Scope, view: c.scope.view, name: name, uses: c.scope.uses + 1, body: &use.Body, caller: c.scope}
	if screen.Params != nil { // Without brackets it shares its user's variables.
		used.local = expr.Locals{b.tooltip.Name: b.tooltip}
		used.prefix = name + " " + strconv.FormatUint(c.id, 36) + " "
	}
	if err := b.bind(screen.Params, args, used.local); err != nil {
		return err
	}
	c.scope = used
	b.body(parent, screen.Body, c)
	return nil
}

// fail reports the first fault of each statement.
func (b *builder) fail(c context, statement diag.Span, err error) {
	if _, spent := b.thread.Iterate(value.Tuple{value.None}); spent != nil { // Not one more step is left.
		b.giveUp(c, statement)
		return
	}
	if b.failures[statement]++; b.failures[statement] > 1 {
		return
	}
	var fault *diag.Diagnostic
	if !errors.As(err, &fault) {
		place, message := statement, err.Error()
		var raised *expr.Error
		if errors.As(err, &raised) {
			message = fmt.Sprintf("%s: %s", raised.Kind, raised.Message)
			if raised.Span.Source != nil {
				place = raised.Span
			}
		}
		fault = diag.Errorf(place, "screen-error", "in the screen %q: %s", c.scope.name, message)
	}
	b.faults.Add(fault)
}
