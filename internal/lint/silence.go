package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
)

// silence is one code of a `# lint: ignore` comment.
type silence struct {
	code  string
	span  diag.Span // The statement that it is for,
	files pattern   // or else the files.
}

type silences []silence

func (all silences) cover(d *diag.Diagnostic) bool {
	return d.Span.Source != nil && slices.ContainsFunc(all, func(s silence) bool {
		if s.files != nil {
			return s.code == d.Code && s.files.matches(assets.Key(d.Span.Source.Name))
		}
		return s.code == d.Code && s.span.Source != nil && s.span.Source.Name == d.Span.Source.Name &&
			s.span.Start <= d.Span.Start && d.Span.Start < s.span.End
	})
}

var (
	directive = regexp.MustCompile(`^#\s*lint:`)
	ignore    = regexp.MustCompile(`^#\s*lint:\s*ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)(?:\s+in\s+([^#]+?))?\s*(?:#.*)?$`)
)

// readSilences reads the comments of every script.
func (l *linter) readSilences(loading diag.List) silences {
	known := append(Codes(), playCodes...)
	for _, d := range loading {
		known = append(known, d.Code)
	}
	var all silences
	for i, s := range l.game.Story.Scripts {
		if !l.digests[i].hasSilences {
			continue
		}
		src := s.Source
		outline, _ := script.ParseOutline(src)
		waiting := len(all) // Those from here on are for the next statement.
		for _, line := range outline.Lines {
			span := src.Span(int(line.Start), int(line.End))
			if comment := outline.Comment(line); directive.MatchString(comment) {
				all = append(all, l.readSilence(within(span, comment), known)...)
			}
			for ; outline.Statement(line) != "" && waiting < len(all); waiting++ {
				all[waiting].span = span
			}
		}
	}
	return all
}

func (l *linter) readSilence(comment diag.Span, known []string) silences {
	m := ignore.FindStringSubmatch(comment.Content())
	if m == nil {
		l.report(diag.Warningf(comment, badSilence, "write `# lint: ignore CODE`, or `# lint: ignore CODE in FILES`"))
		return nil
	}
	var files pattern
	if m[2] != "" {
		files = strings.Split(assets.Key(m[2]), "*")
	}
	var found silences
	for code := range strings.SplitSeq(m[1], ",") {
		if code = strings.TrimSpace(code); !slices.Contains(known, code) {
			l.report(diag.Warningf(within(comment, code), badSilence, "no finding has the code %q", code).Suggest(code, known))
		}
		found = append(found, silence{code: code, files: files})
	}
	return found
}
