package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/golden"
)

// everyKey has what it takes for each command to print all of its optional keys.
const everyKey = `define a = Character("Ada")
default n = 0
screen door():
    textbutton "Open" action Return()
label start:
    a "Hello."
    input name "Name?"
    call screen door
    menu:
        "Stay" if n == 0:
            "Tea."
        "Fail":
            $ n = 1 / n
        "Answer" if name == "Sesame" + str(len(name)):
            "Open."
    return
label spare:
    "Never."
`

func TestTheKeysOfRecordsAreAsListed(t *testing.T) {
	keys := map[string]bool{}
	// The commands run in a folder of their own, which lasts only for the inner test.
	if t.Run("print", func(t *testing.T) { printKeys(t, keys) }) {
		golden.Lasting(t, "records", slices.Sorted(maps.Keys(keys)))
	}
}

func printKeys(t *testing.T, keys map[string]bool) {
	inFolderWith(t, map[string]string{"g/a.novella": everyKey, "saves/bad.json": "{"})
	for _, line := range []string{
		"trace g --choose 0,1", "trace g --playthroughs 2", "trace g --stop-after 1 --save-dir saves --save first",
		"lint g --json", "check g --json --time 10m --saves saves", "stats g --json", "graph g --format json",
	} {
		command, _, _ := strings.Cut(line, " ")
		for records := json.NewDecoder(strings.NewReader(invoke(line, "").stdout)); records.More(); {
			var record map[string]any
			if err := records.Decode(&record); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
			kind, _ := record["kind"].(string)
			addKeys(keys, command+" "+kind, record)
		}
	}
}

// addKeys notes the path and the type of each value within v.
func addKeys(keys map[string]bool, path string, v any) {
	switch v := v.(type) {
	case map[string]any:
		for key, inner := range v {
			addKeys(keys, path+"."+key, inner)
		}
	case []any:
		keys[path+" list"] = true
		for _, item := range v {
			addKeys(keys, path+"[]", item)
		}
	case float64:
		keys[path+" number"] = true
	default:
		keys[fmt.Sprintf("%s %T", path, v)] = true
	}
}
