package studio

import (
	"github.com/novella-vn/novella/internal/edit"
)

// The routes that read and change scripts as forms. Package edit says what each does.
var storyRoutes = []route{
	query("story.definitions", func(p *project, _ none) ([]edit.Definition, error) { return p.forms().Definitions(), nil }),
	query("story.print", func(_ *project, req storyPart) (string, error) { return req.Part.Script() }),

	operation("story.createScene", func(p *edit.Project, req storyNewScene) (*edit.Change, error) { return p.CreateScene(req.Scene) }),
	operation("story.renameScene", func(p *edit.Project, req storyRename) (*edit.Change, error) {
		return p.RenameScene(req.Name, req.Title)
	}),
	operation("story.deleteScene", deleteScene),
	operation("story.connect", func(p *edit.Project, req storyConnect) (*edit.Change, error) { return p.Connect(req.Link, req.To) }),
	operation("story.reconnect", func(p *edit.Project, req storyReconnect) (*edit.Change, error) { return p.Reconnect(req.Ref, req.To) }),
	operation("story.disconnect", func(p *edit.Project, req storyRef) (*edit.Change, error) { return p.Disconnect(req.Ref) }),
	operation("story.setEnding", func(p *edit.Project, req storyEnding) (*edit.Change, error) { return p.SetEnding(req.Name, req.Ending) }),

	operation("story.define", func(p *edit.Project, req storyDefinition) (*edit.Change, error) { return p.Define(req.Definition) }),
	operation("story.redefine", func(p *edit.Project, req storyDefinition) (*edit.Change, error) { return p.Redefine(req.Definition) }),
	operation("story.renameDefinition", func(p *edit.Project, req storyRename) (*edit.Change, error) {
		return p.RenameDefinition(req.Name, req.Title)
	}),
	operation("story.undefine", func(p *edit.Project, req storyName) (*edit.Change, error) { return p.Undefine(req.Name) }),
}

type (
	storyName struct {
		Name string `json:"name"`
	}
	storyRef struct {
		Ref edit.Ref `json:"ref"`
	}
	storyPart struct {
		Part edit.Part `json:"part"`
	}
	storyNewScene struct {
		Scene edit.NewScene `json:"scene"`
	}
	storyRename struct {
		Name  string `json:"name"`
		Title string `json:"title"`
	}
	storyChapter struct {
		Name    string `json:"name"`
		Chapter string `json:"chapter"`
	}
	storyDeletion struct {
		Name    string `json:"name"`
		Instead string `json:"instead,omitempty"`
		Preview bool   `json:"preview,omitzero"` // Only the notes are wanted.
	}
	storyConnect struct {
		Link edit.Link `json:"link"`
		To   string    `json:"to"`
	}
	storyReconnect struct {
		Ref edit.Ref `json:"ref"`
		To  string   `json:"to"`
	}
	storyEnding struct {
		Name   string      `json:"name"`
		Ending edit.Ending `json:"ending"`
	}
	storyDefinition struct {
		Definition edit.Definition `json:"definition"`
	}
)

// storyOutcome is what the page needs of an [edit.Change].
type storyOutcome struct {
	Ref   edit.Ref `json:"ref"`
	Name  string   `json:"name"`
	Notes []string `json:"notes"`
}

// forms returns the scripts as forms.
func (p *project) forms() *edit.Project {
	return cached(p, "forms", func() *edit.Project { return edit.New(p.workspace) })
}

// operation is a route that carries out what package edit has worked out.
func operation[Req any](name string, do func(*edit.Project, Req) (*edit.Change, error)) route {
	return change(name, "", func(t *transaction, req Req) (storyOutcome, error) {
		return t.carryOut(do(t.forms(), req))
	})
}

// carryOut takes the results of an operation of package edit.
func (t *transaction) carryOut(c *edit.Change, err error) (storyOutcome, error) {
	if err != nil {
		return storyOutcome{}, err
	}
	t.title = c.Title
	return storyOutcome{c.Ref, c.Name, c.Notes}, t.setTexts(c.Texts)
}

func deleteScene(p *edit.Project, req storyDeletion) (*edit.Change, error) {
	c, err := p.DeleteScene(req.Name, req.Instead)
	if err == nil && req.Preview {
		c.Texts = nil
	}
	return c, err
}
