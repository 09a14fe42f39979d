package lint

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// reading walks the Python of one site.
type reading struct {
	*linter
	*site
	live     bool // It runs in play, if it runs at all.
	deferred bool // It is in a function, so nothing is known about when.
	typed    bool // It may run, so its types matter.
	guarded  bool // A test that lint does not follow may keep None from it.
}

// read is a variable that a step needs, and that no definition gives a value.
type read struct {
	at   *step
	span diag.Span
}

func (l *linter) checkSites(sites []*site) {
	harmless := map[wording]bool{} // The story's Python that has given no concern where it runs.
	for _, s := range sites {
		if !l.screensInUse[s.screen] || harmless[s.wording] {
			continue
		}
		before := l.concerns
		if s.unsupported != nil && !l.game.UsesCPython() { // Loading says if it has not opted in.
			l.report(s.unsupported)
		}
		r := reading{linter: l, site: s, live: !s.ran, typed: s.at == nil || s.at.reached, guarded: s.at == nil}
		if s.at != nil {
			python, ok := s.at.statement.(*story.Python)
			r.guarded = ok && strings.ContainsAny(python.Code.Span().Content(), "\r\n")
		}
		r.walk(s.tree)
		l.checkFilesIn(s.tree, false)
		if s.wording.text != "" && s.at.reached && l.concerns == before {
			harmless[s.wording] = true
		}
	}
}

func (r reading) walk(t *expr.Tree) {
	parts := t.Parts
	switch t.Kind {
	case expr.TreeFunction:
		r.live, r.deferred, r.guarded = true, true, true
	case expr.TreeGlobal, expr.TreeAttribute:
		if name, ok := r.variableOf(t, &r.setting); ok {
			r.checkRead(t, name)
			return
		}
	case expr.TreeAssign:
		r.walkAssignment(t)
		return
	case expr.TreeOperator, expr.TreeChoice:
		if t.Kind == expr.TreeChoice || t.Text == "and" || t.Text == "or" {
			r.walk(parts[0])
			parts, r.guarded = parts[1:], true
		}
	}
	for _, part := range parts {
		r.walk(part)
	}
	if isCharacter(t) && r.isReadyMade(t.Callee()) {
		r.checkOptions(t.Parts[1:])
	}
	if r.live && t.Kind == expr.TreeCall {
		r.checkCall(t)
	}
	if r.live && r.typed {
		r.checkTypes(t)
	}
}

func (r reading) walkAssignment(t *expr.Tree) {
	given, target := t.Parts[0], t.Parts[1]
	r.walk(given)
	if t.Text == "" {
		for _, part := range target.Parts {
			r.walk(part)
		}
		return
	}
	r.walk(target)
	if old := r.evaluate(target, &r.setting); r.live && r.typed && !r.mayBeGuarded(target, given) {
		_, err := r.update(t.Text, old, r.evaluate(given, &r.setting))
		r.fail(t.Span, typeError, err)
	}
}

func (r reading) checkRead(t *expr.Tree, name string) {
	v := r.variable(name)
	if r.constant && !r.deferred && r.isOnlyVariable(v) {
		r.report(diag.Warningf(t.Span, variableInTimeline,
			"a timeline reads only defined names and its parameters, and %s is a variable: pass it as an argument", v.name))
		return
	}
	if !r.live || len(v.defaults) > 0 || r.isOpen(v) {
		return
	}
	if initial, ok := r.initial(v.name); ok {
		if f, ok := initial.(*expr.Builtin); ok && f.Name == v.name && renpy.Lacks(v.name) && !v.isAssigned() {
			r.report(lacked(t, v))
		}
		return
	}
	if r.sounds {
		if _, ok := r.initial("audio." + name); ok || !v.isAssigned() {
			return // An alias, or else a missing sound.
		}
	}
	if _, ok := r.initial("character." + name); ok && r.speaker {
		return
	}
	switch {
	case !v.isAssigned() && expr.NeedsCPython(v.name) && r.game.UsesCPython():
	case !v.isAssigned():
		r.report(r.undefined(t, v))
	case !r.deferred && r.at != nil && !v.anywhere:
		v.reads = append(v.reads, read{r.at, t.Span})
		r.concerns++
	}
}

// isOnlyVariable reports whether a name gets a value in play, and none from the definitions.
func (l *linter) isOnlyVariable(v *variable) bool {
	_, defined := l.initial(v.name)
	return !defined && !l.incomplete && !isTheEngines(v.name) && len(v.defaults)+len(v.assignments) > 0
}

// renpyNamespaces hold far more in Ren'Py than Novella provides.
var renpyNamespaces = []string{"renpy", "config", "ui", "im", "gui", "style", "preferences", "build"}

func (r reading) undefined(t *expr.Tree, v *variable) *diag.Diagnostic {
	root, _, dotted := strings.Cut(v.name, ".")
	switch {
	case r.speaker && t == r.tree:
		return r.suggest(diag.Errorf(t.Span, unknownSpeaker, "there is no character %q", v.name), v.name, r.names)
	case expr.NeedsCPython(v.name):
		return diag.Errorf(t.Span, pythonUnsupported, "'%s' needs CPython: the built-in evaluator does not run it", v.name)
	case inRenPy(t.Span) && dotted && slices.Contains(renpyNamespaces, root):
		return r.suggest(lacked(t, v), v.name, r.names)
	case r.game.HasGoCode():
		return r.suggest(diag.Warningf(t.Span, undefinedName, "unless Go code does, nothing defines or sets %q", v.name), v.name, r.names)
	case len(v.assignments) > 0:
		return diag.Errorf(t.Span, undefinedName, "%[1]s is changed but never given a first value; add `default %[1]s = ...`", v.name)
	}
	return r.suggest(diag.Errorf(t.Span, undefinedName, "nothing defines or sets %q", v.name), v.name, r.names)
}

func lacked(t *expr.Tree, v *variable) *diag.Diagnostic {
	return diag.Warningf(t.Span, unsupported, "Novella has no %s, so this fails if it runs", v.name)
}

func (l *linter) names() []string {
	names := append(l.thread.Host.Names(), expr.LibraryNames()...)
	for name, v := range l.variables {
		if len(v.defaults) > 0 || v.isAssigned() {
			names = append(names, name)
		}
	}
	return names
}

// mayBeGuarded reports whether an operand that is only ever None may be one that
// the code tests first.
func (r reading) mayBeGuarded(operands ...*expr.Tree) bool {
	return r.guarded && slices.ContainsFunc(operands, func(t *expr.Tree) bool {
		return t.Kind != expr.TreeLiteral && r.evaluate(t, &r.setting).all(func(c candidate) bool { return c.Value == value.None })
	})
}

func (r reading) checkTypes(t *expr.Tree) {
	switch t.Kind {
	case expr.TreeOperator:
		if _, err := r.operate(t, &r.setting); err != nil && !r.mayBeGuarded(t.Parts...) && (!r.guarded || isKind(err, "TypeError")) {
			r.fail(t.Span, typeError, err)
		}
	case expr.TreeAttribute:
		r.tryEach(t, func(c candidate) error {
			if _, isRecord := c.Value.(*value.Record); isRecord {
				return nil // Its fields depend on how it was made.
			}
			_, err := r.thread.GetAttr(c.Value, t.Text)
			return err
		})
	case expr.TreeIndex:
		r.tryEach(t, func(c candidate) error {
			if _, counts := value.Number(c.Value); counts || c.Value == value.None {
				_, err := r.thread.GetItem(c.Value, value.Int(0))
				return err
			}
			return nil
		})
	case expr.TreeCall:
		r.checkArgumentTypes(t)
		r.tryEach(t, func(c candidate) error {
			if r.any(c.Type()) == nil {
				return nil
			}
			_, err := r.thread.Call(c.Value, expr.Arguments{})
			return err
		})
	}
}

// calculations are the built-ins that only work a result out of their arguments,
// and so can be tried. Those of math are too.
var calculations = setOf(strings.Fields(`abs all any bin chr dict divmod enumerate float hex int len list max min
	oct ord pow range reversed round set sorted sum tuple zip`))

// maxTrials bounds the combinations of arguments that one call is tried on.
const maxTrials = 64

// checkArgumentTypes reports a built-in that takes none of the values that it can be given.
func (r reading) checkArgumentTypes(t *expr.Tree) {
	name, _ := r.variableOf(t.Parts[0], &r.setting)
	if !calculations[name] && !strings.HasPrefix(name, "math.") || !r.isReadyMade(name) || r.mayBeGuarded(t.Parts[1:]...) {
		return
	}
	trials := [][]value.Value{nil}
	for _, argument := range t.Parts[1:] {
		given := r.evaluate(argument, &r.setting)
		if !given.all(func(c candidate) bool { return r.any(c.Type()) != nil }) || len(trials)*len(given) > maxTrials {
			return
		}
		var longer [][]value.Value
		for _, trial := range trials {
			for _, c := range given {
				longer = append(longer, append(slices.Clip(trial), c.Value))
			}
		}
		trials = longer
	}
	function, _ := r.readyMade(name)
	var err error
	for _, trial := range trials {
		if _, err = r.thread.Call(function, expr.Arguments{Positional: trial}); !isKind(err, "TypeError") || miscounted.MatchString(messageOf(err)) {
			return
		}
	}
	r.fail(t.Span, typeError, err)
}

// tryEach reports t if try fails on every value that its first part can have.
func (r reading) tryEach(t *expr.Tree, try func(candidate) error) {
	var err error
	fails := r.evaluate(t.Parts[0], &r.setting).all(func(c candidate) bool {
		err = try(c)
		return err != nil
	})
	if fails && !r.mayBeGuarded(t.Parts[0]) {
		r.fail(t.Span, typeError, err)
	}
}

// fail reports err, unless it is nil.
func (l *linter) fail(span diag.Span, code string, err error) {
	if err != nil {
		l.report(diag.Errorf(span, code, "%s", messageOf(err)))
	}
}

func messageOf(err error) string {
	if e, ok := errors.AsType[*expr.Error](err); ok {
		return e.Message
	}
	return err.Error()
}

func (r reading) checkCall(t *expr.Tree) {
	name, ok := r.variableOf(t.Parts[0], &r.setting)
	if !ok {
		return
	}
	if function := r.functionOf(name); function != nil {
		r.checkFit(t.Span, name, function.Params, t.Parts[1:], function.Span)
	} else if r.isReadyMade(name) {
		r.checkReadyMadeCall(t, name)
		r.checkNamesIn(t, name)
	}
}

// functionOf returns the def or the lambda that a name always stands for, if any.
func (l *linter) functionOf(name string) *expr.Tree {
	v := l.variable(name)
	given := slices.Concat(v.definitions, v.defaults)
	for _, a := range v.assignments {
		given = append(given, a.value)
	}
	if _, readyMade := l.readyMade(name); readyMade || len(given) != 1 || given[0].Kind != expr.TreeFunction || l.isOpen(v) {
		return nil
	}
	return given[0]
}

func isSpread(t *expr.Tree) bool { return t.Kind == expr.TreeSpread }

// checkFit checks the arguments of a call against the parameters declared at a place.
func (l *linter) checkFit(span diag.Span, name string, params *expr.Params, given []*expr.Tree, declared diag.Span) {
	if slices.ContainsFunc(given, isSpread) {
		return
	}
	args, _ := l.arguments(given, &setting{})
	if err := l.thread.Fits(name, params, args); err != nil {
		l.report(diag.Errorf(span, wrongArguments, "%s", messageOf(err)).Note(declared, "%s is defined here", name))
	}
}

// miscounted matches the errors that no values for the same arguments would mend.
var miscounted = regexp.MustCompile(`^[\w.]+\(\) (missing|takes (at|exactly|no|from|\d)|got (an unexpected|multiple))`)

func (r reading) checkReadyMadeCall(t *expr.Tree, name string) {
	_, err := r.call(t, &r.setting)
	if err == nil && !slices.ContainsFunc(t.Parts, isSpread) {
		// The thread is a scratch one, in which a function can change nothing of the game's.
		function, _ := r.readyMade(name)
		args, _ := r.arguments(t.Parts[1:], &r.setting)
		for i := range args.Positional {
			args.Positional[i] = value.None
		}
		if _, err = r.trials.Call(function, args); err != nil && !miscounted.MatchString(messageOf(err)) {
			err = nil
		}
	}
	r.fail(t.Span, wrongArguments, err)
}

// checkNamesIn checks the label or the screen that a ready-made function is given.
func (r reading) checkNamesIn(t *expr.Tree, function string) {
	if len(t.Parts) < 2 {
		return
	}
	first := t.Parts[1]
	name, written := literalText(first)
	switch {
	case !written:
	case slices.Contains([]string{"renpy.jump", "renpy.call", "Jump", "Call", "Start", "visited", "visits"}, function):
		if !strings.HasPrefix(name, ".") {
			r.checkLabel(within(first.Span, name), name)
		}
	case slices.Contains(screenFunctions, function):
		r.checkScreenName(first.Span, first)
	case function == "Run":
		r.checkRun(first.Span, name, t.Parts[2:])
	case function == "renpy.movie_cutscene":
		r.checkMovie(first.Span, name)
	}
}
