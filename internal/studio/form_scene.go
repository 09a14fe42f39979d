package studio

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/novella-vn/novella/internal/edit"
)

// scenePage is a scene as its editor shows it. Missing says why there is none.
type scenePage struct {
	Scene   *edit.Scene `json:"scene"`
	Version string      `json:"version"` // Of its file.
	Missing string      `json:"missing,omitempty"`
}

func scenePageOf(p *project, req formName) (scenePage, error) {
	scene, err := edit.New(p.workspace).Scene(req.Name)
	if err != nil {
		return scenePage{Missing: err.Error()}, nil //nolint:nilerr // The editor shows it beside what is unsaved.
	}
	src, err := p.source(scene.Ref.File)
	if err != nil {
		return scenePage{}, err
	}
	return scenePage{Scene: &scene, Version: fmt.Sprintf("%.10x", sha256.Sum256([]byte(src.Text)))}, nil
}

type sceneVerb string

const (
	insertItems sceneVerb = "insert"
	updateItem  sceneVerb = "update"
	moveItem    sceneVerb = "move"
	deleteItem  sceneVerb = "delete"
)

// sceneStep is one operation of a save. It sees what the steps before it did.
type sceneStep struct {
	Do    sceneVerb   `json:"do"`
	Ref   edit.Ref    `json:"ref,omitzero"`
	Place edit.Place  `json:"place,omitzero"`
	Items []edit.Item `json:"items,omitempty"`
}

func (s sceneStep) on(p *edit.Project) (*edit.Change, error) {
	switch {
	case s.Do == insertItems:
		return p.Insert(s.Place, s.Items...)
	case s.Do == updateItem && len(s.Items) == 1:
		return p.Update(s.Ref, s.Items[0])
	case s.Do == moveItem:
		return p.Move(s.Ref, s.Place)
	case s.Do == deleteItem:
		return p.Delete(s.Ref)
	}
	return nil, fmt.Errorf("there is no step %q of %d items", s.Do, len(s.Items))
}

type sceneSave struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Steps   []sceneStep `json:"steps"`
	Run     string      `json:"run,omitempty"` // The same for saves that are one stretch of typing.
}

// sceneSaved has the scene as it is after a save, whether or not that was made.
type sceneSaved struct {
	Page    scenePage    `json:"page"`
	Saved   bool         `json:"saved"`
	Refusal *stepRefusal `json:"refusal"`
}

type stepRefusal struct {
	Step   int    `json:"step"`
	Reason string `json:"reason"`
}

// saveScene carries out steps as one change, and reads the scene again before anything
// else can alter it. Steps for another version of the file are left undone: the
// editor holds the writer's text, and lays it over the new version line by line.
func saveScene(p *project, req sceneSave) (saved sceneSaved, _ error) {
	err := p.transact(req.title(), 0, func(t *transaction) error {
		if page, err := scenePageOf(p, formName{req.Name}); err != nil || page.Scene == nil || page.Version != req.Version {
			return err
		}
		reached := 0
		steps := make([]func(*edit.Project) (*edit.Change, error), len(req.Steps))
		for i, step := range req.Steps {
			steps[i] = func(p *edit.Project) (*edit.Change, error) {
				reached = i
				return step.on(p)
			}
		}
		made, err := edit.New(p.workspace).Batch(t.title, steps...)
		if err == nil {
			t.run, saved.Saved = req.Run, true
			return t.setTexts(made.Texts)
		}
		saved.Refusal = &stepRefusal{reached, err.Error()}
		return nil
	})
	if _, overtaken := errors.AsType[*conflict](err); overtaken {
		p.refresh()
		saved.Saved, err = false, nil
	}
	if err == nil {
		saved.Page, err = scenePageOf(p, formName{req.Name})
	}
	return saved, err
}

func (s sceneSave) title() string {
	if len(s.Steps) != 1 {
		return "Edit scene"
	}
	return map[sceneVerb]string{insertItems: "Add line", updateItem: "Edit line", moveItem: "Move line", deleteItem: "Delete line"}[s.Steps[0].Do]
}
