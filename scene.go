package novella

import (
	"cmp"
	"slices"
)

// SceneDefinition is a part of a story with no control flow. It becomes an
// ordinary label of its name; the one named "start" begins the game.
type SceneDefinition struct {
	Name       string
	Background string // The name of an image. If empty, the stage stays as it is.
	Transition Expr   // Brings in the background: "fade" if empty, and "None" for none.
	Music      string // A file, which plays on if the scene before had it too.
	Lines      []Statement
	Ending     Ending
}

// AddScene adds a scene.
func (g *Game) AddScene(s SceneDefinition) *Label {
	var body []Statement
	if s.Background != "" {
		body = append(body, Scene(s.Background).With(cmp.Or(s.Transition, "fade")))
	} else if s.Transition != "" {
		body = append(body, With(s.Transition))
	}
	if s.Music != "" {
		body = append(body, Play("music", s.Music).IfChanged())
	}
	return g.Label(s.Name, slices.Concat(body, s.Lines, []Statement{s.Ending.statement()})...)
}

// Ending says where the story goes after a scene. The zero Ending is [End].
type Ending struct{ last Statement }

func (e Ending) statement() Statement {
	if e.last == nil {
		return Return()
	}
	return e.last
}

// GoTo continues at another scene, or at any label.
func GoTo(scene string) Ending { return Ending{Jump(scene)} }

// Branch continues at one scene if a condition holds, and at another if not.
func Branch(condition Expr, then, otherwise string) Ending {
	return Ending{If(condition, Jump(then)).Else(Jump(otherwise))}
}

// SceneChoice is a choice that leads to a scene.
type SceneChoice struct {
	Text    string
	Scene   string
	If      Expr        // Unless empty, the choice is offered only while it holds.
	Effects []Statement // What taking it changes, such as [Set] and [Add].
}

// Choose lets the player pick the next scene.
func Choose(choices ...SceneChoice) Ending {
	options := make([]Option, len(choices))
	for i, c := range choices {
		options[i] = Choice(c.Text, append(slices.Clip(c.Effects), Jump(c.Scene))...)
		if c.If != "" {
			options[i] = options[i].If(c.If)
		}
	}
	return Ending{Menu(options...)}
}

// End ends the game, or returns from a scene that was called.
func End() Ending { return Ending{Return()} }
