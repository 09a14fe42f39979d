package expr

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
)

// cpythonOnly is what Python has and Library lacks. A name that is in neither
// is a mistake, which CPython would not cure.
var cpythonOnly = strings.Fields(`
	__import__ bytearray bytes classmethod compile complex dir exec globals hash id input issubclass
	locals memoryview object open property slice staticmethod super vars
	math.acosh math.asinh math.atanh math.cbrt math.comb math.cosh math.erf math.erfc math.exp2 math.expm1
	math.frexp math.fsum math.gamma math.isqrt math.ldexp math.lgamma math.log1p math.nextafter math.perm
	math.remainder math.sinh math.tanh math.ulp
	random.Random random.SystemRandom random.betavariate random.expovariate random.gammavariate
	random.getrandbits random.getstate random.lognormvariate random.paretovariate random.randbytes
	random.setstate random.triangular random.vonmisesvariate random.weibullvariate
	copy.replace renpy.file renpy.open_file renpy.random.Random`)

func onlyInCPython(name string) bool { return slices.Contains(cpythonOnly, name) }

func unsupported(span diag.Span, what string) *diag.Diagnostic {
	return diag.Errorf(span, codeUnsupported, "%s needs CPython: the built-in evaluator does not run it", what)
}

// libraryUse is a use of something in cpythonOnly, unless root means a variable.
type libraryUse struct {
	span diag.Span
	name string
	root *nameNode
}

// noteUse remembers n if it names something in cpythonOnly.
func (p *parser) noteUse(n node) {
	root, _ := n.(*nameNode)
	if a, ok := n.(*attribute); ok {
		if inner, ok := a.of.(*attribute); ok { // No name in the list has more than three parts.
			a = inner
		}
		root, _ = a.of.(*nameNode)
	}
	if root == nil {
		return
	}
	if name, _ := dottedName(n); onlyInCPython(name) {
		p.libraryUses = append(p.libraryUses, libraryUse{n.Place(), name, root})
	}
}

// Lacks returns the first call of a built-in, or use of a module's member, that
// only CPython has, or nil. defined says whether the game has its own variable
// of a name, such as "open" or "math.erf".
func (p *parsed) Lacks(defined func(name string) bool) *diag.Diagnostic {
	if p.unit == nil {
		return nil
	}
	for _, use := range p.unit.libraryUses {
		if use.root.local == nil && !p.unit.assigned[use.name] && !defined(use.name) {
			return unsupported(use.span, "'"+use.name+"'")
		}
	}
	return nil
}
