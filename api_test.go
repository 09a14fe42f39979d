package novella_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/golden"
	"github.com/novella-vn/novella/internal/need"
)

func TestTheAPIIsAsListed(t *testing.T) {
	need.Time(t)
	var lines []string
	for _, dir := range []string{".", "./window", "./novellatest"} {
		lines = append(lines, exports(compiled(t, dir))...)
	}
	hidden := regexp.MustCompile(`/internal/|\b(novella|window|novellatest)\.[a-z]`)
	for _, line := range lines {
		if hidden.MatchString(line) {
			t.Errorf("this has a type that a program cannot name: %s", line)
		}
	}
	golden.Lasting(t, "api", lines)
}

// compiled returns the package in a folder as its importers see it.
func compiled(t *testing.T, dir string) *types.Package {
	t.Helper()
	// Reading the folder keeps go test from reusing a result from before it changed.
	if _, err := os.ReadDir(dir); err != nil {
		t.Fatal(err)
	}
	list := exec.CommandContext(t.Context(), need.Program(t, "go"), "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", dir)
	list.Stderr = t.Output()
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	path, file, _ := strings.Cut(strings.TrimSpace(string(out)), " ")
	open := func(string) (io.ReadCloser, error) { return os.Open(file) }
	pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
	if err != nil {
		t.Fatal(err)
	}
	return pkg
}

// exports describes each exported name, field and method of a package.
func exports(pkg *types.Package) (lines []string) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if name = pkg.Name() + "." + name; !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Func:
			lines = append(lines, name+signature(object.Signature()))
		case *types.Const:
			lines = append(lines, fmt.Sprintf("%s %s = %s", name, typeName(object.Type()), object.Val()))
		case *types.Var:
			lines = append(lines, name+" "+typeName(object.Type()))
		case *types.TypeName:
			lines = append(append(lines, shape(name, object)...), methods(name, object.Type())...)
		}
	}
	return lines
}

// shape describes a type and its fields.
func shape(name string, object *types.TypeName) (lines []string) {
	t := object.Type()
	if object.IsAlias() {
		return []string{name + " type = " + typeName(types.Unalias(t))}
	}
	kind := typeName(t.Underlying())
	switch under := t.Underlying().(type) {
	case *types.Interface:
		kind = fmt.Sprintf("interface, methods: %d", under.NumMethods()) // One more would break what implements it.
	case *types.Struct:
		kind = "struct"
		for field := range under.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+typeName(field.Type()))
			}
		}
	}
	if statement := object.Pkg().Scope().Lookup("Statement"); statement != nil && statement != object && types.AssignableTo(t, statement.Type()) {
		lines = append(lines, name+" is a Statement")
	}
	return append(lines, name+" type "+kind)
}

func methods(name string, t types.Type) (lines []string) {
	onValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if types.IsInterface(t) {
		all = onValue
	}
	for selection := range all.Methods() {
		method := selection.Obj().(*types.Func)
		line := name + "." + method.Name() + signature(method.Signature())
		if onValue.Lookup(method.Pkg(), method.Name()) == nil {
			line += ", on a pointer"
		}
		if method.Exported() {
			lines = append(lines, line)
		}
	}
	return lines
}

// signature leaves out the names of parameters, which may change.
func signature(s *types.Signature) (text string) {
	for p := range s.TypeParams().TypeParams() {
		text += fmt.Sprintf("[%s %s]", p, typeName(p.Constraint()))
	}
	list := func(vars *types.Tuple, variadic bool) string {
		var names []string
		for v := range vars.Variables() {
			names = append(names, typeName(v.Type()))
		}
		if last := len(names) - 1; variadic {
			names[last] = "..." + strings.TrimPrefix(names[last], "[]")
		}
		return strings.Join(names, ", ")
	}
	results := list(s.Results(), false)
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace(text + "(" + list(s.Params(), s.Variadic()) + ") " + results)
}

func typeName(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		return "func" + signature(s)
	}
	return types.TypeString(t, func(p *types.Package) string {
		if strings.Contains(p.Path(), "/internal/") {
			return p.Path()
		}
		return p.Name()
	})
}
