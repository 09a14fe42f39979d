package expr

import (
	"bytes"
	"encoding/json"
	"flag"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/need"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the programs compared with CPython")
	programs  = flag.Int("programs", 4000, "how many programs of each kind to compare with CPython")
)

var errorKind = regexp.MustCompile(`^[A-Z]\w+:`)

// kindOnly drops the message of an error, which each Python words its own way.
func kindOnly(outcome string) string {
	if kind := errorKind.FindString(outcome); kind != "" {
		return kind
	}
	return outcome
}

func askCPython(t *testing.T, sources []string) (outcomes []string) {
	t.Helper()
	input, err := json.Marshal(sources)
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), need.Program(t, "python3"), "-I", "testdata/oracle.py")
	python.Stdin, python.Stderr = bytes.NewReader(input), t.Output()
	output, err := python.Output()
	if err == nil {
		err = json.Unmarshal(output, &outcomes)
	}
	if err != nil || len(outcomes) != len(sources) {
		t.Fatalf("python3 gave %d results for %d programs: %v", len(outcomes), len(sources), err)
	}
	return outcomes
}

func TestTranscriptsAgreeWithCPython(t *testing.T) {
	var sources, wants []string
	for _, file := range readTranscripts(t, "same") {
		for _, e := range file.examples {
			sources, wants = append(sources, e.source), append(wants, kindOnly(e.want))
		}
	}
	for i, theirs := range askCPython(t, sources) {
		if theirs != wants[i] {
			t.Errorf("%s\n    ours %s\n CPython %s", sources[i], wants[i], theirs)
		}
	}
}

func TestGeneratedProgramsAgreeWithCPython(t *testing.T) {
	for name, generate := range map[string]func(*generator) string{
		"expressions": (*generator).expression,
		"formats":     (*generator).format,
		"blocks":      (*generator).program,
	} {
		t.Run(name, func(t *testing.T) {
			var sources, outcomes []string
			for i := range uint64(*programs) {
				source := generate(newGenerator(*firstSeed + i))
				// Past a limit of ours, CPython would carry on with huge values.
				ours := newStory().outcome(source)
				if !strings.Contains(ours, "64 bits") && !strings.HasPrefix(ours, "MemoryError") {
					sources, outcomes = append(sources, source), append(outcomes, ours)
				}
			}
			values, differences := 0, 0
			for i, theirs := range askCPython(t, sources) {
				ours := outcomes[i]
				if ours == theirs {
					values++
				} else if !errorKind.MatchString(ours) || !errorKind.MatchString(theirs) {
					t.Errorf("%s\n    ours %s\n CPython %s", sources[i], ours, theirs)
					if differences++; differences == 20 {
						t.FailNow()
					}
				}
			}
			t.Logf("%d programs, %d within the limits, %d with a value", *programs, len(sources), values)
			if values < *programs/3 {
				t.Error("too few programs gave a value for this to prove much")
			}
		})
	}
}
