package lsp

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/novella-vn/novella/internal/diag"
)

// pathOf returns the file that a URI names, if it names one.
func pathOf(uri string) (string, bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "", false
	}
	path := u.Path
	if u.Host != "" && u.Host != "localhost" {
		path = "//" + u.Host + path
	} else if drive := filepath.VolumeName(strings.TrimPrefix(path, "/")); drive != "" {
		path = strings.ToUpper(drive) + path[1+len(drive):] // Editors differ on its case.
	}
	return filepath.Clean(filepath.FromSlash(path)), true
}

func uriOf(path string) string {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, ok := strings.CutPrefix(u.Path, "//"); ok {
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	return u.String()
}

// offsetOf returns the byte at a position, or the nearest to one that text lacks.
func offsetOf(text string, at position) int {
	start := 0
	for range at.Line {
		end := strings.IndexAny(text[start:], "\r\n")
		if end < 0 {
			return len(text)
		}
		if start += end + 1; strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
	units := 0
	for i, r := range text[start:] {
		if units >= at.Character || r == '\n' || r == '\r' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(text)
}

func positionOf(src *diag.Source, offset int32) position {
	at := diag.Span{Source: src, Start: offset, End: offset}.Position()
	if at.Line == 0 || src.Origins != nil {
		return position{max(at.Line-1, 0), max(at.Column-1, 0)}
	}
	before, units := src.Text[:min(int(offset), len(src.Text))], 0
	for _, r := range before[strings.LastIndexAny(before, "\r\n")+1:] {
		units += utf16.RuneLen(r)
	}
	return position{at.Line - 1, units}
}

func rangeOf(span diag.Span) textRange {
	return textRange{positionOf(span.Source, span.Start), positionOf(span.Source, span.End)}
}

// difference returns the one edit that turns a source into text. It leaves the
// lines at either end alone, so that the editor keeps its cursor and marks there.
func difference(src *diag.Source, text string) textEdit {
	old, start, end := src.Text, 0, 0
	for i := 0; i < min(len(old), len(text)) && old[i] == text[i]; i++ {
		if old[i] == '\n' {
			start = i + 1
		}
	}
	for i := 1; i <= min(len(old), len(text))-start && old[len(old)-i] == text[len(text)-i]; i++ {
		if old[len(old)-i] == '\n' {
			end = i - 1
		}
	}
	return textEdit{rangeOf(src.Span(start, len(old)-end)), text[start : len(text)-end]}
}
