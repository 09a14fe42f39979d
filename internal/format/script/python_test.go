package script

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
)

func TestABlockOfPythonInTheStoryIsNamed(t *testing.T) {
	for _, head := range []string{"for i in range(3):", "def heal(n):", "class Bag:", "try:"} {
		_, faults := Parse(diag.NewSource("a.novella", "label start:\n  "+head+"\n    pass\n"))
		if len(faults) != 1 || !strings.Contains(faults[0].Message, "belongs in a `python:` block") {
			t.Errorf("%s gives %v", head, faults)
		}
	}
}
