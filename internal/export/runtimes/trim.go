package runtimes

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// CompilePlayer is [Compile] for the player in a clone of Novella.
func CompilePlayer(ctx context.Context, clone string, p Platform, dir string) error {
	source := filepath.Join(clone, "cmd", "novella-player")
	if p != Web {
		return Compile(ctx, source, p, dir)
	}
	scratch, err := os.MkdirTemp("", "novella-overlay-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	flags, err := withoutTemplateMethods(ctx, source, scratch)
	if err != nil {
		return err
	}
	return Compile(ctx, source, p, dir, flags...)
}

// withoutTemplateMethods returns the flags for a build whose templates cannot call methods.
//
// Ebitengine fills in its shaders with text/template, from plain fields. Since a
// template could call any method by name, the linker keeps every one, and those
// are a tenth of the web player. Nothing else in the player uses templates.
func withoutTemplateMethods(ctx context.Context, source, scratch string) ([]string, error) {
	out, err := Go(ctx, source, Web, "env", "GOROOT", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	root, modules, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(string(out), "\r", "")), "\n")
	original := filepath.Join(root, "src", "text", "template", "exec.go")
	code, err := os.ReadFile(original)
	if err != nil || strings.HasPrefix(root, modules) { // Go refuses to overlay a toolchain that it has downloaded.
		return nil, nil //nolint:nilerr // The player is only larger.
	}
	code = bytes.Replace(code, []byte("ptr.MethodByName(fieldName)"), []byte("(reflect.Value{})"), 1)
	changed, overlay := filepath.Join(scratch, "exec.go"), filepath.Join(scratch, "overlay.json")
	table, err := json.Marshal(map[string]any{"Replace": map[string]string{original: changed}})
	return []string{"-overlay", overlay}, errors.Join(err, os.WriteFile(changed, code, 0o644), os.WriteFile(overlay, table, 0o644))
}
