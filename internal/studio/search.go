package studio

import (
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/game"
)

type searchRequest struct {
	Words string `json:"words"`
}

type searchResult struct {
	Lines []foundLine `json:"lines"` // The first of them.
	Count int         `json:"count"`
}

// foundLine is a line of a script, cut in three round what was sought.
type foundLine struct {
	At     place  `json:"at"`
	Before string `json:"before"`
	Match  string `json:"match"`
	After  string `json:"after"`
}

const (
	mostFound = 200
	// lead is how many characters are shown before a match, so that a long line does not hide it.
	lead = 40
)

// fold keeps the count of characters, so that a match has the same place in the line itself.
var fold = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`)

var textTag = regexp.MustCompile(`\{/?[a-z]+(=[^{}"]*)?\}`)

// search finds words in the story's scripts, whatever their case, quotation marks or text tags.
func search(p *project, req searchRequest) (result searchResult, _ error) {
	words := fold.Replace(strings.ToLower(strings.TrimSpace(req.Words)))
	if words == "" {
		return result, nil
	}
	for _, name := range game.WithoutTranslations(p.workspace.ScriptNames()) {
		src, err := p.source(name)
		if err != nil { // It is among the problems.
			continue
		}
		number := 0
		for line := range linesOf(src.Text) {
			number++
			line = strings.ReplaceAll(strings.TrimSpace(line), `\"`, `"`)
			if strings.Contains(line, "{") && !strings.Contains(words, "{") {
				line = textTag.ReplaceAllString(line, "")
			}
			before, _, found := strings.Cut(fold.Replace(strings.ToLower(line)), words)
			if !found {
				continue
			}
			if result.Count++; result.Count <= mostFound {
				at, _ := locate(p, place{File: name, Line: number})
				result.Lines = append(result.Lines, cutLine(at, []rune(line), len([]rune(before)), len([]rune(words))))
			}
		}
	}
	return result, nil
}

func cutLine(at place, line []rune, start, length int) foundLine {
	before := string(line[:start])
	if start > lead {
		before = "…" + string(line[start-lead:start])
	}
	return foundLine{at, before, string(line[start : start+length]), opening(string(line[start+length:]))}
}
