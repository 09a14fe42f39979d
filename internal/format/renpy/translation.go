package renpy

import (
	"crypto/md5" //nolint:gosec // Ren'Py's ids are made with it; nothing is secured.
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Units returns the lines of each of a project's scripts with the ids that Ren'Py
// gives their translate blocks. Choices and plain captions are strings there. A
// unit with no line is a `voice` or an `nvl clear` that leads up to none.
func Units(scripts []*story.Script) map[*story.Script][]story.Unit {
	all, taken := map[*story.Script][]story.Unit{}, map[string]bool{}
	for _, script := range scripts {
		if IsScript(script.Name) {
			m := &unitMaker{taken: taken}
			m.block(script.Body)
			all[script] = m.units
		}
	}
	return all
}

type unitMaker struct {
	taken map[string]bool
	label string
	units []story.Unit
}

var hiddenLabel = regexp.MustCompile(`\shide\s*:$`)

func (m *unitMaker) block(block story.Block) {
	var lead []string
	for _, statement := range block {
		switch s := statement.(type) {
		case *story.Say:
			m.add(lead, s, s.NoInteract)
		case *story.Menu:
			if s.Caption != nil && s.Caption.Speaker() != "" {
				m.add(lead, s.Caption, true)
			} else {
				m.add(lead, nil, false)
			}
		default:
			if leadsUp(s) {
				lead = append(lead, s.Place().Content())
				continue
			}
			if label, ok := s.(*story.Label); ok && !strings.HasPrefix(label.Name, "_") && !hiddenLabel.MatchString(label.Content()) {
				m.label = label.Name
			}
			for _, inner := range story.Blocks(s) {
				m.block(inner)
			}
			m.add(lead, nil, false)
			lead = nil
			continue
		}
		lead = nil
		for _, inner := range story.Blocks(statement) {
			m.block(inner)
		}
	}
	m.add(lead, nil, false)
}

// leadsUp reports whether a statement belongs to the block of the line after it.
func leadsUp(statement story.Statement) bool {
	switch code := statement.Place().Content(); statement.(type) {
	case *story.NVLClear:
		return strings.HasPrefix(code, "nvl") // The {clear} of a monologue does not.
	case *story.Play, *story.SustainVoice:
		return strings.HasPrefix(code, "voice")
	}
	return false
}

func (m *unitMaker) add(lead []string, s *story.Say, noInteract bool) {
	if len(lead) == 0 && s == nil {
		return
	}
	var code strings.Builder
	for _, statement := range lead {
		code.WriteString(statement + "\r\n")
	}
	if s != nil {
		code.WriteString(sayCode(s, noInteract) + "\r\n")
	}
	sum := md5.Sum([]byte(code.String())) //nolint:gosec // See the import.
	base := hex.EncodeToString(sum[:4])
	if m.label != "" {
		base = strings.ReplaceAll(m.label, ".", "_") + "_" + base
	}
	id := base
	for n := 1; m.taken[id]; n++ {
		id = base + "_" + strconv.Itoa(n)
	}
	if m.taken[id] = true; s != nil && s.ExplicitID {
		id = s.ID
	}
	m.units = append(m.units, story.Unit{ID: id, Say: s, Lead: lead, NoInteract: noInteract})
}

var sayEscapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`, `"`, `\"`)

// sayCode returns a line in the one spelling that its id is made from.
func sayCode(s *story.Say, noInteract bool) string {
	text := sayEscapes.Replace(s.Text)
	for strings.Contains(text, "  ") {
		text = strings.ReplaceAll(text, "  ", ` \ `)
	}
	spelling := script.SaySpelling{Text: `"` + text + `"`, NoInteract: noInteract}
	if s.ExplicitID {
		spelling.ID = s.ID
	}
	if s.Args != nil {
		spelling.Args = argumentsCode(s.Args)
	}
	return spelling.Of(s)
}

// argumentsCode spaces arguments evenly, and leaves each value as it was written.
func argumentsCode(args *expr.Args) string {
	var parts []string
	span := args.Span()
	start, text := int(span.Start), span.Source.Text[:span.End]
	for _, argument := range args.Trees() {
		last := argument
		if argument.Kind == expr.TreeKeyword {
			last = argument.Parts[0]
		}
		end := len(text) // The span of a value leaves out brackets round it.
		if comma := strings.IndexByte(text[last.End:], ','); comma >= 0 {
			end = int(last.End) + comma
		}
		code := strings.TrimSpace(text[min(start, end):end])
		if _, written, _ := strings.Cut(code, "="); argument.Kind == expr.TreeKeyword {
			code = argument.Text + "=" + strings.TrimSpace(written)
		}
		parts, start = append(parts, code), end+1
	}
	return strings.Join(parts, ", ")
}

// ownLanguageButton finds a picker's button for the language that a project is written in.
var ownLanguageButton = regexp.MustCompile(`(?m)^\s*textbutton [^\n#]*?"(\pL[^"\n\[{]*)"\)?[^"\n]*(?:"[^"\n]*\.[ot]tf"[^"\n]*)?Language\(None\)`)

// adaptLanguages gives Novella's settings what a script says of its languages.
// Only the stock screen that is set aside knows what its own is called.
func adaptLanguages(script *story.Script) {
	var named []story.Definition
	for i, definition := range script.Definitions {
		switch d := definition.(type) {
		case *story.Default:
			if d.Name == "preferences.language" {
				script.Definitions[i] = &story.Define{Init: d.Init, Name: "config.default_language", Value: d.Value}
			}
		case *story.Screen:
			if d.Name != "preferences" || !strings.Contains(d.Source.Text, "Language(None)") {
				continue
			}
			if found := ownLanguageButton.FindStringSubmatch(d.Source.Text); found != nil {
				name := expr.Constant(value.Str(strings.TrimSpace(found[1])))
				named = append(named, &story.Define{Init: d.Init, Name: "config.source_language", Value: name})
			}
		}
	}
	script.Definitions = append(script.Definitions, named...)
}
