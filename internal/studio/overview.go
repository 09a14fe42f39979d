package studio

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
)

var overviewRoutes = []route{
	query("project.overview", overviewOf),
	query("project.problems", problemsOf),
	query("project.locate", locate),
	query("project.search", search),
}

// overview is what the frame around the views shows.
type overview struct {
	Title  string `json:"title"`
	Folder string `json:"folder"`
	Start  string `json:"start"` // The label that the story begins at.
	// Foreign says that the story is in a format that is edited only as text.
	Foreign bool   `json:"foreign"`
	Undo    string `json:"undo"` // The title of the step, or "" if there is none.
	Redo    string `json:"redo"`
	// Titles has what such a story calls its labels, whose names were made for it.
	Titles map[string]string `json:"titles"`
}

func overviewOf(p *project, _ none) (overview, error) {
	o := overview{
		Title: filepath.Base(p.workspace.Folder), Folder: p.workspace.Folder, Foreign: p.foreign(),
		Undo: lastTitle(p.history.done), Redo: lastTitle(p.history.undone),
	}
	if g := p.workspace.Game(); g != nil {
		o.Title, o.Start = cmp.Or(g.Config.Title, o.Title), g.Config.StartLabel
		o.Titles = map[string]string{}
		for name, label := range g.Story.Labels {
			if label.Title != "" {
				o.Titles[name] = label.Title
			}
		}
	}
	return o, nil
}

// foreign reports whether the story begins in a format that is edited only as text.
func (p *project) foreign() bool {
	if g := p.workspace.Game(); g != nil {
		if start := g.Story.Labels[g.Config.StartLabel]; start != nil && start.Source != nil {
			return start.Source.Origins != nil || !script.IsScript(start.Source.Name)
		}
	}
	return slices.ContainsFunc(p.workspace.ScriptNames(), game.IsLowered)
}

// problem is a diagnostic, as the page lists it.
type problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"` // From 1, or 0 for the whole file.
	Error   bool   `json:"error"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

func problemOf(d *diag.Diagnostic) problem {
	at := d.Span.Position()
	return problem{File: at.File, Line: at.Line, Error: d.Severity == diag.Error, Code: d.Code, Message: d.Message}
}

func problemsIn(faults diag.List) (problems []problem) {
	for _, d := range faults {
		problems = append(problems, problemOf(d))
	}
	return problems
}

func problemsOf(p *project, _ none) ([]problem, error) {
	problems := problemsIn(p.workspace.Diagnostics())
	if p.unreadable != nil && len(problems) == 0 { // Lint names a damaged package itself.
		problems = append(problems, problem{Error: true, Code: "no-game", Message: p.unreadable.Error()})
	}
	return problems, nil
}
