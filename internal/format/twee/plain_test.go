package twee

import (
	"slices"
	"testing"
)

func TestEachParagraphClosesItsOwnTags(t *testing.T) {
	got := plainParagraphs("**a** *b* ''c'' <i>d <u>e</i>\n\nf</u> {g}</b>", "Harlowe")
	want := []string{"{b}a{/b} {i}b{/i} {b}c{/b} {i}d {u}e{/u}{/i}{u}{/u}", "{u}f{/u} {{g}"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
