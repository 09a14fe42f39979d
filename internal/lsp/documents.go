package lsp

import (
	"bytes"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/workspace"
)

// project is a game of which the editor has opened a script.
type project struct {
	*workspace.Project
	server    *server
	stale     bool                       // Its diagnostics may have changed.
	published map[string]json.RawMessage // What the editor shows for each file, by name.
}

// document is a script or an object file that the editor holds the text of.
type document struct {
	*project
	name, uri string
	version   int
	edited    bool // Since diagnostics were last published.
}

// inside returns the name of a file within a folder, if it is in it.
func inside(folder, path string) (string, bool) {
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

func (s *server) open(path string, params *documentParams) {
	if !script.IsScript(path) && !workspace.IsObjectFile(path) {
		return
	}
	root := ""
	for _, folder := range s.roots {
		if _, ok := inside(folder, path); ok && len(folder) > len(root) {
			root = folder
		}
	}
	folder := workspace.FolderOf(path, root)
	if s.projects[folder] == nil {
		s.projects[folder] = &project{Project: workspace.Open(folder), server: s}
	}
	name, _ := inside(folder, path)
	d := &document{project: s.projects[folder], uri: params.TextDocument.URI}
	if d.rescan(); workspace.IsObjectFile(path) && len(d.ScriptNames()) == 0 && !d.isOpen() {
		delete(s.projects, folder) // Other languages use these extensions too.
		return
	}
	d.name, s.documents[path] = d.Spelling(name), d
	d.edit(params.TextDocument.Text, params.TextDocument.Version)
}

func (p *project) isOpen() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.server.documents)), func(d *document) bool { return d.project == p })
}

func (p *project) rescan() {
	p.server.complain(p.Rescan())
	p.stale = true
}

func (s *server) filesChanged(m message) error {
	var params struct{ Changes []struct{ URI string } }
	err := decode(m, &params)
	for _, p := range s.projects {
		if slices.ContainsFunc(params.Changes, func(change struct{ URI string }) bool {
			path, _ := pathOf(change.URI)
			name, ok := inside(p.Folder, path)
			return ok && !slices.ContainsFunc(strings.Split(name, "/"), assets.IsLitter)
		}) {
			p.rescan()
		}
	}
	return err
}

func (d *document) edit(text string, version int) {
	d.Edit(d.name, strings.TrimPrefix(text, "\uFEFF"))
	d.version, d.edited, d.stale = version, true, true
}

func (d *document) offset(at position) int { return offsetOf(d.Source(d.name).Text, at) }

func (d *document) change(params *documentParams) (any, error) {
	text := d.Source(d.name).Text
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			text = change.Text
		} else {
			start := offsetOf(text, change.Range.Start)
			text = text[:start] + change.Text + text[max(start, offsetOf(text, change.Range.End)):]
		}
	}
	d.edit(text, params.TextDocument.Version)
	return nil, nil
}

// save stands in for watching, which not every editor does.
func (d *document) save(*documentParams) (any, error) {
	d.rescan()
	return nil, nil
}

func (d *document) close(*documentParams) (any, error) {
	maps.DeleteFunc(d.server.documents, func(_ string, other *document) bool { return other == d })
	d.Revert(d.name)
	d.rescan()
	return nil, nil
}

func (p *project) document(name string) *document {
	for _, d := range p.server.documents {
		if d.project == p && d.name == name {
			return d
		}
	}
	return nil
}

// locate spells the URI of an open document as the editor does.
func (p *project) locate(span diag.Span) location {
	name := span.Position().File
	if d := p.document(name); d != nil {
		return location{d.uri, rangeOf(span)}
	}
	return location{uriOf(filepath.Join(p.Folder, name)), rangeOf(span)}
}

func (s *server) publish() {
	for _, p := range s.projects {
		if p.stale {
			p.stale = false
			p.publish()
		}
	}
}

// mostShown is how many diagnostics a file gets. One missing character can make thousands.
const mostShown = 500

func (p *project) publish() {
	byFile := map[string][]diagnostic{}
	for name := range p.published {
		byFile[name] = []diagnostic{}
	}
	for _, d := range p.server.documents {
		if d.project == p {
			byFile[d.name] = []diagnostic{}
		}
	}
	for _, d := range p.Diagnostics() {
		if d.Span.Source == nil {
			p.server.complain(d)
		} else if name := d.Span.Position().File; len(byFile[name]) < mostShown {
			byFile[name] = append(byFile[name], p.convert(d))
		}
	}
	before := p.published
	p.published = map[string]json.RawMessage{}
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		list, d := encode(byFile[name]), p.document(name)
		params := object{"uri": p.locate(diag.File(name)).URI, "diagnostics": list}
		if d != nil {
			params["version"] = d.version
		}
		if !bytes.Equal(list, before[name]) || d != nil && d.edited {
			p.server.notify("textDocument/publishDiagnostics", params)
		}
		if d != nil {
			d.edited = false
		}
		if d != nil || len(byFile[name]) > 0 {
			p.published[name] = list
		}
	}
}

func (p *project) convert(d *diag.Diagnostic) diagnostic {
	converted := diagnostic{Range: rangeOf(d.Span), Severity: errorMessage, Code: d.Code, Source: "novella", Message: d.Message}
	if d.Severity == diag.Warning {
		converted.Severity = warningMessage
	}
	if strings.HasPrefix(d.Code, "unreachable-") || strings.HasPrefix(d.Code, "impossible-") {
		const unnecessary = 1 // Editors fade it.
		converted.Tags = []int{unnecessary}
	}
	for _, note := range d.Notes {
		if note.Span.Source != nil {
			converted.Related = append(converted.Related, object{"location": p.locate(note.Span), "message": note.Message})
		}
	}
	return converted
}
