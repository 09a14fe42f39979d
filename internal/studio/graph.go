package studio

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/graph"
	"github.com/novella-vn/novella/internal/graph/layout"
)

var graphRoutes = []route{
	query("graph.board", boardOf),
	change("graph.move", "Move scene", moveCards),
	change("graph.arrange", "Arrange scenes", arrangeCards),
	change("graph.create", "New scene", createCard),
	change("graph.rechapter", "", rechapterCard),
	slow("graph.check", checkStory),
	slow("graph.route", followRoute),
}

// positions has the top left corner of each scene's card.
const positions = sideTable[[2]int]("positions")

// cardSize is the room that the page gives a card: a head, then a row for each exit.
type cardSize struct {
	Width int `json:"width"`
	Head  int `json:"head"`
	Row   int `json:"row"`
	Foot  int `json:"foot"`
}

var cardRoom = cardSize{Width: 224, Head: 180, Row: 26, Foot: 6}

// board is the story graph.
type board struct {
	Start    string   `json:"start"`
	Size     cardSize `json:"size"`
	Chapters []string `json:"chapters"` // Their files.
	Cards    []card   `json:"cards"`    // In the order they are written.
	// Stale says that a script cannot be read, and this is the story as it last could be.
	Stale bool `json:"stale"`
}

// card is a scene.
type card struct {
	Name        string     `json:"name"`
	Chapter     int        `json:"chapter"`
	Line        int        `json:"line"`
	EndLine     int        `json:"endLine"`
	X           int        `json:"x"`
	Y           int        `json:"y"`
	Opening     string     `json:"opening"`
	Words       int        `json:"words"`
	Unreachable bool       `json:"unreachable,omitzero"`
	Exits       []cardExit `json:"exits"`

	was []string
}

// cardExit is a way out of a scene.
type cardExit struct {
	Kind      graph.EdgeKind `json:"kind"`
	Text      string         `json:"text,omitzero"`
	Condition string         `json:"condition,omitzero"`
	Leads     graph.NodeKind `json:"leads"`
	// To is a scene's name, or else says what cannot be followed.
	To string `json:"to,omitzero"`
	// Ref is what story.reconnect and story.disconnect take. An exit that code makes has none.
	Ref         edit.Ref `json:"ref,omitzero"`
	Line        int      `json:"line"`
	RunsOn      bool     `json:"runsOn,omitzero"` // No statement makes it.
	Unreachable bool     `json:"unreachable,omitzero"`
}

func boardOf(p *project, _ none) (board, error) {
	b := cached(p, "board", p.readBoard)
	b.Cards = slices.Clone(b.Cards)
	b.arrange(positions.all(p))
	return b, nil
}

func (p *project) readBoard() board {
	b, g := board{Size: cardRoom}, p.workspace.Game()
	if g == nil {
		b.Stale = true
		return b
	}
	b.Start = g.Config.StartLabel
	for _, s := range g.Story.Scripts {
		if src := s.Source; src != nil && src.Origins == nil {
			now := p.workspace.Source(src.Name)
			b.Stale = b.Stale || now != nil && now.Text != src.Text
		}
	}
	chapters := map[string]int{}
	chapterOf := func(at diag.Span) int {
		file := at.Position().File
		if _, known := chapters[file]; !known {
			chapters[file], b.Chapters = len(b.Chapters), append(b.Chapters, file)
		}
		return chapters[file]
	}
	if start := g.Story.Labels[b.Start]; start != nil {
		chapterOf(start.Span)
	}
	for _, scene := range graph.Scenes(g, p.workspace.Diagnostics().Errors()) {
		c := card{
			Name: scene.ID, Chapter: chapterOf(scene.Span), Line: scene.Span.Position().Line, EndLine: scene.End.Position().Line,
			Opening: opening(scene.Opening),
			Words:   scene.Count.Words, Unreachable: scene.Unreachable, was: g.Story.Labels[scene.ID].Was,
		}
		for _, e := range scene.Exits {
			c.Exits = append(c.Exits, exitOf(scene, e))
		}
		b.Cards = append(b.Cards, c)
	}
	return b
}

func opening(line string) string {
	const longest = 120
	if characters := []rune(line); len(characters) > longest {
		return string(characters[:longest]) + "…"
	}
	return line
}

func exitOf(scene *graph.Scene, e *graph.Exit) cardExit {
	at := cmp.Or(e.By, e.Arm, scene.Span).Position()
	exit := cardExit{
		Kind: e.Kind, Text: e.Text, Condition: e.Condition, Leads: e.To.Kind,
		Line: scene.Span.Position().Line, RunsOn: e.By.Source == nil && e.Kind != graph.Calls && e.Kind != graph.Action, Unreachable: e.Unreachable,
	}
	if e.To.Kind == graph.Label || e.To.Kind == graph.Unknown {
		exit.To = e.To.Text
	}
	if e.Written || exit.RunsOn {
		exit.Line, exit.Ref = at.Line, edit.Ref{File: at.File, Line: at.Line, Branch: exit.RunsOn && e.Kind == graph.Branch && e.Arm.Source != nil}
	}
	return exit
}

// arrange puts each card where the writer has, and finds places for the others.
func (b *board) arrange(pinned map[string][2]int) {
	// The layout flows from its first card.
	order := make([]*card, 0, len(b.Cards))
	for i := range b.Cards {
		if order = append(order, &b.Cards[i]); b.Cards[i].Name == b.Start {
			order = slices.Insert(order[:i], 0, &b.Cards[i])
		}
	}
	index := make(map[string]int, len(order))
	for i, c := range order {
		index[c.Name] = i
	}
	boxes := make([]layout.Card, len(order))
	var edges []layout.Edge
	for i, c := range order {
		at, isPinned := pinned[c.Name]
		for _, former := range slices.Backward(c.was) {
			if _, taken := index[former]; !isPinned && !taken {
				at, isPinned = pinned[former]
			}
		}
		boxes[i] = layout.Card{
			Size:  layout.Size{W: float64(b.Size.Width), H: float64(b.Size.Head + b.Size.Row*len(c.Exits) + b.Size.Foot)},
			Point: layout.Point{X: float64(at[0]), Y: float64(at[1])}, Group: c.Chapter, Pinned: isPinned,
		}
		for _, e := range c.Exits {
			if to, ok := index[e.To]; ok && e.Leads == graph.Label {
				edges = append(edges, layout.Edge{From: i, To: to})
			}
		}
	}
	layout.Arrange(boxes, edges)
	for i, c := range order {
		c.X, c.Y = int(math.Round(boxes[i].X)), int(math.Round(boxes[i].Y))
	}
}

// moveCards keeps the places of all the cards, so that the others stay as they are shown.
func moveCards(t *transaction, moved map[string][2]int) (none, error) {
	b, err := boardOf(t.project, none{})
	if err != nil {
		return none{}, err
	}
	all := map[string][2]int{}
	if b.Stale { // It may lack scenes that will be back.
		all = positions.all(t.project)
	}
	for _, c := range b.Cards {
		all[c.Name] = [2]int{c.X, c.Y}
	}
	maps.Copy(all, moved)
	return none{}, positions.store(t, all)
}

type newCard struct {
	Scene edit.NewScene `json:"scene"`
	At    *[2]int       `json:"at,omitzero"`
	Way   edit.Ref      `json:"way,omitzero"` // An exit that is to lead to it.
}

// createCard returns the name that the scene is given.
func createCard(t *transaction, req newCard) (name string, err error) {
	steps := []func(*edit.Project) (*edit.Change, error){func(p *edit.Project) (*edit.Change, error) {
		made, err := p.CreateScene(req.Scene)
		if err == nil {
			name = made.Name
		}
		return made, err
	}}
	if req.Way.File != "" {
		steps = append(steps, func(p *edit.Project) (*edit.Change, error) { return p.Reconnect(req.Way, name) })
	}
	made, err := t.forms().Batch(t.title, steps...)
	if err == nil && req.At != nil {
		_, err = moveCards(t, map[string][2]int{name: *req.At})
	}
	if err != nil {
		return "", err
	}
	return name, t.setTexts(made.Texts)
}

// rechapterCard moves a scene to another chapter, where its card needs a new place.
func rechapterCard(t *transaction, req storyChapter) (storyOutcome, error) {
	pinned := positions.all(t.project)
	delete(pinned, req.Name)
	if g := t.workspace.Game(); g != nil && g.HasLabel(req.Name) {
		for _, former := range g.Story.Labels[req.Name].Was {
			delete(pinned, former)
		}
	}
	if err := positions.store(t, pinned); err != nil {
		return storyOutcome{}, err
	}
	return t.carryOut(t.forms().MoveScene(req.Name, req.Chapter))
}

func arrangeCards(t *transaction, _ none) (none, error) { return none{}, positions.store(t, nil) }
