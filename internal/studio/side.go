package studio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
)

// sideFile holds what only Studio cares about, such as where nodes stand. Being
// hidden, it is no asset and is never exported.
const (
	sideFile    = ".novella-studio.json"
	sideVersion = 1
)

// sideTable is one table of the side file, by its name. Each entry is written on a
// line of its own, in the order of the keys.
type sideTable[T any] string

// all returns the table, which is the caller's own. What cannot be read is left out.
func (s sideTable[T]) all(p *project) map[string]T {
	data, _ := p.readFile(sideFile)
	tables, _ := parseSide(data)
	entries := map[string]T{}
	for key, raw := range tables[string(s)] {
		var entry T
		if json.Unmarshal(raw, &entry) == nil {
			entries[key] = entry
		}
	}
	return entries
}

// store replaces the table.
func (s sideTable[T]) store(t *transaction, entries map[string]T) error {
	c, err := t.change(sideFile)
	if err != nil {
		return err
	}
	tables, err := parseSide(c.after)
	if err != nil {
		return err
	}
	was := printSide(tables)
	tables[string(s)] = map[string]json.RawMessage{}
	for key, entry := range entries {
		if tables[string(s)][key], err = json.Marshal(entry); err != nil {
			return err
		}
	}
	if now := printSide(tables); !bytes.Equal(now, was) {
		if bytes.Contains(c.after, []byte("\r\n")) {
			now = bytes.ReplaceAll(now, []byte("\n"), []byte("\r\n"))
		}
		c.after = now
	}
	return nil
}

type sideTables = map[string]map[string]json.RawMessage

func parseSide(data []byte) (sideTables, error) {
	file := struct {
		Version int        `json:"version"`
		Tables  sideTables `json:"tables"`
	}{Tables: sideTables{}}
	src, fault := diag.Decode(sideFile, data)
	if fault != nil {
		return nil, fault
	} else if src.Text == "" {
		return file.Tables, nil
	}
	if err := json.Unmarshal([]byte(src.Text), &file); err != nil || file.Tables == nil {
		return nil, fmt.Errorf("%s is damaged, perhaps by a merge; mend it, or delete it to lay the graph out afresh", sideFile)
	}
	if file.Version > sideVersion {
		return nil, fmt.Errorf("%s was written by a newer Novella", sideFile)
	}
	return file.Tables, nil
}

func printSide(tables sideTables) []byte {
	quote := func(s string) []byte { quoted, _ := json.Marshal(s); return quoted }
	var printed [][]byte
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		var lines [][]byte
		for _, key := range slices.Sorted(maps.Keys(tables[name])) {
			lines = append(lines, fmt.Appendf(nil, "      %s: %s", quote(key), tables[name][key]))
		}
		if len(lines) > 0 {
			printed = append(printed, fmt.Appendf(nil, "\n    %s: {\n%s\n    }", quote(name), bytes.Join(lines, []byte(",\n"))))
		}
	}
	return fmt.Appendf(nil, "{\n  \"version\": %d,\n  \"tables\": {%s\n  }\n}\n", sideVersion, bytes.Join(printed, []byte(",")))
}
