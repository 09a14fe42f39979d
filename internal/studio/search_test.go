package studio

import (
	"slices"
	"strings"
	"testing"
)

func TestSearch(t *testing.T) {
	p := projectWith(t, map[string]string{
		mainScript:     "label start:\r\n    \"İt’s the {i}ÉCLAIR’s{/i} \\\"turn\\\".\"\r\n",
		"more.novella": "label more:\n" + strings.Repeat("    \""+strings.Repeat("-", lead)+"again\"\n", mostFound+1),
	})
	want := []foundLine{{place{mainScript, 2, "start"}, `"İt’s the `, `ÉCLAIR’s "turn`, `"."`}}
	if got := ask[searchResult](t, p, "project.search", searchRequest{" éclair's “turn"}); !slices.Equal(got.Lines, want) {
		t.Errorf("got %+v", got)
	}
	got := ask[searchResult](t, p, "project.search", searchRequest{"again"})
	if got.Count != mostFound+1 || len(got.Lines) != mostFound || got.Lines[0].Before != "…"+strings.Repeat("-", lead) {
		t.Errorf("%d of %d lines, and the first is %+v", len(got.Lines), got.Count, got.Lines[0])
	}
	if got := ask[searchResult](t, p, "project.search", searchRequest{" "}); got.Count != 0 {
		t.Errorf("nothing is found %d times", got.Count)
	}
}
