package storygen_test

import (
	"reflect"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/storygen"
)

func TestStoryHasTheLinesAskedFor(t *testing.T) {
	for _, want := range []int{1, 49, 50, 101, 2000, 2051} {
		lines := 0
		for name, data := range storygen.Story(want) {
			s, faults := script.Parse(diag.NewSource(name, string(data)))
			if len(faults) > 0 {
				t.Fatal(faults.Report())
			}
			for statement := range s.Body.All() {
				if _, ok := statement.(*story.Say); ok {
					lines++
				}
			}
		}
		if lines != want {
			t.Errorf("Story(%d) has %d lines", want, lines)
		}
	}
}

func TestStoryIsRepeatable(t *testing.T) {
	if first := storygen.Story(300); !reflect.DeepEqual(first, storygen.Story(300)) {
		t.Error("two stories of one size differ")
	}
}
