package studio

import (
	"encoding"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

func updating() bool { return flag.Lookup("update").Value.String() == "true" }

func TestMain(m *testing.M) {
	if flag.Lookup("update") == nil { // Package golden has one too.
		flag.Bool("update", false, "rewrite the page's types")
	}
	os.Exit(m.Run())
}

func TestTypes(t *testing.T) {
	w := typeWriter{declared: map[string]string{}}
	w.of(reflect.TypeFor[failure]())
	var calls, resources []string
	for _, r := range routes() {
		if r.request == nil {
			resources = append(resources, strconv.Quote(r.name))
		} else {
			calls = append(calls, fmt.Sprintf("  %q: { request: %s; response: %s };\n", r.name, w.of(r.request), w.of(r.response)))
		}
	}
	slices.Sort(calls)
	if len(resources) == 0 {
		resources = []string{"never"}
	}
	want := "// Written by `go test ./internal/studio -run TestTypes -update`. Do not edit.\n\n" +
		"export interface Routes {\n" + strings.Join(calls, "") + "}\n\nexport type Resource = " + strings.Join(resources, " | ") + ";\n"
	for _, name := range slices.Sorted(maps.Keys(w.declared)) {
		want += "\nexport type " + name + " = " + w.declared[name] + ";\n"
	}

	file := filepath.Join(need.Root(), "studio", "src", "api", "types.gen.ts")
	if updating() {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, _ := os.ReadFile(file); strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("%s is stale; run this test with -update", file)
	}
}

// typeWriter turns Go's types into TypeScript's. A type of another package is named
// after both, and a string type with constants is the union of those.
type typeWriter struct{ declared map[string]string }

func (w typeWriter) of(t reflect.Type) string {
	members := constantsOf(t)
	if t.Name() == "" || t.Kind() != reflect.Struct && members == nil {
		return w.shape(t)
	}
	capital := func(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
	name := capital(t.Name())
	if pkg := path.Base(t.PkgPath()); pkg != "studio" {
		name = capital(pkg) + name
	}
	if _, ok := w.declared[name]; ok {
		return name
	}
	w.declared[name] = "" // It may hold itself.
	if members == nil {
		w.declared[name] = w.shape(t)
	} else {
		w.declared[name] = strings.Join(members, " | ")
	}
	return name
}

// constantsOf returns the constants that a string type's package declares of it.
func constantsOf(t reflect.Type) (quoted []string) {
	_, pkg, ours := strings.Cut(t.PkgPath(), "/internal/")
	if !ours || t.Kind() != reflect.String {
		return nil
	}
	name := `\w+`
	if pkg != "studio" {
		name = `[A-Z]\w*`
	}
	constant := regexp.MustCompile(`(?m)^\s*` + name + `\s+` + t.Name() + `\s+= ("[^"]*")`)
	files, _ := filepath.Glob(filepath.Join(need.Root(), "internal", pkg, "*.go"))
	for _, file := range files {
		text, _ := os.ReadFile(file)
		for _, match := range constant.FindAllSubmatch(text, -1) {
			quoted = append(quoted, string(match[1]))
		}
	}
	return quoted
}

func (w typeWriter) shape(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return w.of(t.Elem()) + " | null"
	case kind == reflect.String, t == reflect.TypeFor[[]byte](), t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case reflect.Int <= kind && kind <= reflect.Float64:
		return "number"
	case kind == reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{w.of(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Pointer: // No route sends a list with holes.
		return w.of(t.Elem().Elem()) + "[]"
	case kind == reflect.Slice:
		return w.of(t.Elem()) + "[]"
	case kind == reflect.Map:
		return "Record<string, " + w.of(t.Elem()) + ">"
	case kind != reflect.Struct:
		return "unknown"
	case t.NumField() == 0:
		return "Record<string, never>"
	}
	return "{\n" + w.fields(t) + "}"
}

func (w typeWriter) fields(t reflect.Type) (lines string) {
	for f := range t.Fields() {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct:
			lines += w.fields(f.Type)
			continue
		case !f.IsExported() || name == "-":
			continue
		case name == "":
			name = f.Name
		}
		typ := w.of(f.Type)
		if strings.Contains(options, "omit") {
			name, typ = name+"?", strings.TrimSuffix(typ, " | null")
		}
		lines += "  " + name + ": " + typ + ";\n"
	}
	return lines
}
