package expr

import (
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/value"
)

// storeNamespace is the namespace of the story's own variables.
const storeNamespace value.Namespace = "store"

// namespaceOf returns the namespace that stands for a module, if there is one.
func namespaceOf(module string) (value.Namespace, bool) {
	module = strings.Replace(module, "renpy.exports", "renpy", 1)
	for _, alias := range []string{"renpy.store", "renpy.config"} {
		if module == alias || strings.HasPrefix(module, alias+".") {
			module = strings.TrimPrefix(module, "renpy.")
		}
	}
	if named, ok := strings.CutPrefix(module, "store."); ok {
		return value.Namespace(named), true
	}
	switch module {
	case "math", "random", "copy", "store", "config", "renpy", "__future__":
		return value.Namespace(module), true
	}
	return value.Namespace(module), strings.HasPrefix(module, "renpy.")
}

func (p *parser) module() (string, value.Namespace) {
	start := p.start
	if p.text == "." {
		needCPython(p.here(), "a relative import")
	}
	parts := []string{p.word()}
	for p.accept(".") {
		parts = append(parts, p.word())
	}
	module := strings.Join(parts, ".")
	namespace, ok := namespaceOf(module)
	if !ok {
		needCPython(p.from(start), "the module '"+module+"'")
	}
	return parts[0], namespace
}

// importStatement lowers an import to assignments from namespaces.
func (p *parser) importStatement() statement {
	s := &sequence{Span: p.here()}
	if p.accept("from") {
		p.importFrom(s)
		return s
	}
	for more := p.accept("import"); more; more = p.accept(",") {
		span := p.here()
		first, namespace := p.module()
		if p.text != "as" {
			namespace = value.Namespace(first)
		}
		p.importAs(s, span, first, &literal{span, namespace})
	}
	return s
}

func (p *parser) importAs(s *sequence, span diag.Span, name string, v node) {
	if p.accept("as") {
		name = p.word()
	}
	s.body = append(s.body, &assignment{span, []target{p.target(p.use(span, name))}, v})
}

func (p *parser) importFrom(s *sequence) {
	_, namespace := p.module()
	p.expect("import")
	member := func(span diag.Span, name string) {
		if full := qualify(namespace, name); namespace != storeNamespace && onlyInCPython(full) {
			needCPython(span, "'"+full+"'")
		}
		// Binding a variable of the story to itself would count as changing it.
		same := namespace == storeNamespace && p.scope.kind == topScope && p.text != "as"
		if !same && namespace != "__future__" {
			p.importAs(s, span, name, &attribute{span, &literal{span, namespace}, name})
		}
	}
	if span := p.here(); p.accept("*") {
		names := libraryNames(string(namespace) + ".")
		if len(names) == 0 && namespace != storeNamespace {
			needCPython(span, "importing * from '"+string(namespace)+"'")
		}
		for _, name := range names {
			member(span, name)
		}
		return
	}
	bracket := p.start
	bracketed := p.accept("(")
	for more := true; more; more = p.accept(",") && p.text != ")" {
		span := p.here()
		member(span, p.word())
	}
	if bracketed {
		p.close(bracket, ")")
	}
}
