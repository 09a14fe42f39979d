package studio

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/preview"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

var stageRoutes = []route{
	picture("stage.line", linePicture),
	picture("stage.image", imagePicture),
	picture("stage.sample", samplePicture),
	slow("stage.at", stageAt),
	slow("stage.size", imageSize),
	change("stage.add", "Add to the stage", addToStage),
	change("stage.place", "Move picture", placeFigure),
	change("stage.stack", "Change the order", stackFigure),
	change("stage.remove", "Take off the stage", removeFigure),
	change("stage.animate", "Change trait", animateFigure),
	change("stage.look", "Change expression", changeLook),
	change("stage.guard", "Lock or hide layer", guardFigure),
	slow("stage.layout", layoutAt),
	query("objects.functions", objectFunctions),
	change("objects.attribute", "Change object", setObjectAttribute),
	change("objects.trait", "Change trait", toggleTrait),
	change("objects.savePrefab", "Save prefab", savePrefab),
}

type stageRequest struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Label string `json:"label"` // For when there is no line.
}

// stageFrame is the stage at one line.
type stageFrame struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Label  string  `json:"label"`
	// Cue is the line that is shown, and Cues are all those of its scene.
	Cue     cue      `json:"cue"`
	Cues    []cue    `json:"cues"`
	Figures []figure `json:"figures"` // From the back.
	// ScreenObjects are the objects that screens show, parents first.
	ScreenObjects []sceneObject `json:"screenObjects"`
	// Here is where a new statement takes effect on this picture.
	Here edit.Place `json:"here"`
	// Backdrop is the `scene` statement that is in force, if it is in this scene.
	Backdrop mention `json:"backdrop"`
	Guessed  bool    `json:"guessed"` // No route was found to the line.
	Stale    bool    `json:"stale"`   // The scripts have errors, and this is an earlier version.
}

// cue is a statement, in a writer's words.
type cue struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Kind   string `json:"kind"` // say, picture, sound, menu, branch, way or other.
	Who    string `json:"who"`
	Text   string `json:"text"`
	Leads  string `json:"leads"` // The label that it jumps to or calls.
	Under  string `json:"under"` // The choice or the branch that it is the first statement of.
}

// box is a rectangle of some size, and the matrix, as in CSS, that takes it to the stage.
type box struct {
	Width  float64   `json:"width"`
	Height float64   `json:"height"`
	Matrix []float64 `json:"matrix"`
}

func boxOf(size display.Size, m display.Matrix) box {
	return box{size.W, size.H, []float64{m.A, m.B, m.C, m.D, m.X, m.Y}}
}

// figure is an image on stage.
type figure struct {
	Script     figureScript  `json:"script"`
	Name       string        `json:"name"`
	Image      string        `json:"image"` // Its name in the library, if it has one.
	Box        box           `json:"box"`
	Ink        []string      `json:"ink"`  // Rows of a grid over the box, with # where it is not clear.
	Pose       preview.Pose  `json:"pose"` // What the handles set, beside any transforms of the author's own.
	Background bool          `json:"background"`
	Traits     []string      `json:"traits"`
	Looks      []look        `json:"looks"`
	Objects    []sceneObject `json:"objects"` // Those that it is made of, parents first.
	Guard      guard         `json:"guard"`
}

// figureScript is what an edit needs to know of a figure. The page hands it back.
type figureScript struct {
	Tag    string `json:"tag"`
	Layer  string `json:"layer"`
	ZOrder int    `json:"zorder"`
	// These three are as in [preview.Origin].
	Entered mention `json:"entered"`
	Placed  mention `json:"placed"`
	Latest  mention `json:"latest"`
	Speaks  bool    `json:"speaks"` // The line that is shown is its character's.
	// Inherits is the pose that Placed takes over, and Has is the one that a new statement would.
	Inherits preview.Pose `json:"inherits"`
	Has      preview.Pose `json:"has"`
	// Room and Offset are as in [preview.Figure], for a stage whose sides are 1.
	Room   display.Matrix `json:"room"`
	Offset display.Point  `json:"offset"`
}

// mention is a statement that names a figure. Its line is 0 if there is none.
type mention struct {
	Ref  edit.Ref `json:"ref"`
	Here bool     `json:"here"` // It is in the scene that is shown.
	Now  bool     `json:"now"`  // The player reads nothing between it and the line that is shown.

	at runner.Position
}

// mentionsIn returns the statements of a scene, as seen from one of them.
func mentionsIn(g *runner.Game, scene []runner.Position, shown runner.Position) map[story.Statement]mention {
	mentions, now := map[story.Statement]mention{}, false
	for _, at := range slices.Backward(scene) {
		statement := g.Statement(at)
		_, with := statement.(*story.With)
		now = at == shown || now && (with || placeAt(statement).Where == edit.After)
		mentions[statement] = mention{refOf(statement), true, now, at}
	}
	return mentions
}

// guard is what the stage editor alone does to an image of a scene.
type guard struct {
	Locked bool `json:"locked,omitzero"`
	Hidden bool `json:"hidden,omitzero"`
}

// guards is keyed by a label and a tag, with a space between.
const guards = sideTable[guard]("stage")

func stageAt(ctx context.Context, p *project, req stageRequest) (stageFrame, error) {
	guarded := locked(p, guards.all)
	return develop(ctx, p, func(d *darkroom) (frame stageFrame, err error) {
		at, err := d.find(req.File, req.Line, req.Label)
		if err != nil {
			return frame, err
		}
		g, v, scene := d.survey.Game(), d.viewAt(at), d.survey.Scene(at)
		frame = stageFrame{
			Width: v.Size.W, Height: v.Size.H, Label: g.LabelAt(scene[0]), Cue: cueOf(v.runner, g.Statement(at)),
			Here: placeAt(g.Statement(at)), Guessed: v.moment.Guessed, Stale: d.stale,
		}
		local := mentionsIn(g, scene, at)
		for staged := v.moment.Staged.Push(at); staged != nil; staged = staged.Below {
			if statement, ok := g.Statement(staged.Top).(*story.Scene); ok {
				frame.Backdrop = local[statement]
				break
			}
		}
		headings := map[story.Statement]string{}
		for _, at := range scene {
			c := cueOf(v.runner, g.Statement(at))
			c.Under = headings[g.Statement(at)]
			addHeadings(headings, g.Statement(at))
			// Another format may make several statements of one line.
			if last := len(frame.Cues) - 1; c.Text != "" && (last < 0 || frame.Cues[last].Line != c.Line) {
				frame.Cues = append(frame.Cues, c)
			}
		}
		for _, f := range v.Figures {
			described := d.describe(v, f, local)
			described.Guard = guarded[frame.Label+" "+f.Tag]
			frame.Figures = append(frame.Figures, described)
		}
		frame.ScreenObjects = d.screenObjects(v)
		return frame, nil
	})
}

func (d *darkroom) describe(v view, f *preview.Figure, local map[story.Statement]mention) figure {
	origin, unit := d.survey.Origin(v.moment, f.Tag), display.Scale(1/v.Size.W, 1/v.Size.H)
	mentionOf := func(statement story.Statement) mention {
		return cmp.Or(local[statement], mention{Ref: refOf(statement)})
	}
	s := figureScript{
		Tag: f.Tag, Layer: f.Layer, ZOrder: f.ZOrder,
		Entered: mentionOf(origin.Entered), Placed: mentionOf(origin.Placed), Latest: mentionOf(origin.Latest),
		Has: preview.PoseOf(v.runner, f.Image, nil), Inherits: preview.Pose{Zoom: 1}, Room: f.Room,
	}
	s.Offset.X, s.Offset.Y = unit.Apply(f.Offset.X, f.Offset.Y)
	if f.Room != display.Identity() {
		s.Room = display.Scale(v.Size.W, v.Size.H).Then(f.Room).Then(unit)
	}
	if line := v.runner.Interaction().Line; line != nil {
		s.Speaks = line.Character.Text("image", "") == f.Tag
	}
	if s.Placed.Here && origin.Placed != origin.Entered {
		before := d.survey.Runner(d.survey.Before(s.Placed.at), nil)
		if image, ok := before.State().Stage.Find(f.Tag, f.Layer); ok {
			s.Inherits = preview.PoseOf(before, image, nil)
		}
	}
	described := figure{Script: s, Name: strings.Join(f.Name, " "), Image: strings.Join(f.Name, " "), Box: boxOf(f.Size, f.Matrix), Ink: d.ink(f)}
	if described.Name == "" || f.Part != nil {
		described.Name = strings.Join(append([]string{f.Tag}, f.Attributes()...), " ")
	}
	described.Looks, described.Objects = d.looksOf(f), d.objectsOf(v, f)
	described.Background = f.Backdrop || f.Part != nil && f.Size == v.Size
	var own []int
	if spec := preview.Spec(origin.Placed); spec != nil {
		for i, transform := range spec.At {
			if name := story.Source(transform); !isPosition(name) {
				own, described.Traits = append(own, i), append(described.Traits, name)
			}
		}
	}
	described.Pose = preview.PoseOf(v.runner, f.Image, own)
	return described
}

func (d *darkroom) ink(f *preview.Figure) (rows []string) {
	const cells, faint = 40, 16
	small := d.camera.Draw(f.Picture, f.Size.Rect(), cells)
	for row := range slices.Chunk(small.Pix, small.Stride) {
		marks := []byte(strings.Repeat(".", len(row)/4))
		for x := range marks {
			if row[4*x+3] > faint {
				marks[x] = '#'
			}
		}
		rows = append(rows, string(marks))
	}
	return rows
}

func refOf(statement story.Statement) edit.Ref {
	if statement == nil {
		return edit.Ref{}
	}
	at := statement.Place().Position()
	return edit.Ref{File: at.File, Line: at.Line}
}

// placeAt returns where a statement must go to be seen in the picture of another.
func placeAt(statement story.Statement) edit.Place {
	place := edit.Place{Ref: refOf(statement), Where: edit.Before}
	switch statement.(type) {
	case *story.Label:
		place.Where = edit.First
	case *story.Show, *story.Scene, *story.Hide, *story.Play, *story.Stop, *story.Python:
		place.Where = edit.After
	}
	return place
}

// addHeadings names the arms of a menu or an if, each by its first statement.
func addHeadings(headings map[story.Statement]string, statement story.Statement) {
	add := func(body story.Block, heading string) {
		if len(body) > 0 {
			headings[body[0]] = heading
		}
	}
	switch s := statement.(type) {
	case *story.Menu:
		for _, choice := range s.Choices {
			add(choice.Body, markup.Plain(choice.Text))
		}
	case *story.If:
		for _, branch := range s.Branches {
			if add(branch.Body, "Otherwise"); branch.Condition != nil {
				add(branch.Body, "If "+story.Source(branch.Condition))
			}
		}
	}
}

func cueOf(r *runner.Runner, statement story.Statement) cue {
	at := statement.Place().Position()
	c := cue{File: at.File, Line: at.Line, Column: at.Column, Kind: "other"}
	c.Text, _, _ = strings.Cut(statement.Place().Content(), "\n")
	named := func(verb string, spec *story.ImageSpec) {
		c.Kind, c.Text = "picture", strings.TrimSpace(verb+" "+strings.Join(spec.Name, " ")+story.Source(spec.Source))
	}
	switch s := statement.(type) {
	case *story.Label:
		c.Text = ""
	case *story.Say:
		c.Kind, c.Who, c.Text = "say", speakerName(r, s.Speaker()), markup.Plain(s.Text)
	case *story.Menu:
		c.Kind, c.Text = "menu", "Choices"
	case *story.Input:
		c.Text = "Ask: " + markup.Plain(s.Prompt)
	case *story.Pass:
		c.Text = "Nothing happens"
	case *story.Show:
		named("Show", &s.Image)
	case *story.Scene:
		named("Background", &s.Image)
	case *story.Hide:
		named("Hide", &s.Image)
	case *story.With:
		c.Kind, c.Text = "picture", "Transition "+story.Source(s.Transition)
	case *story.Play:
		c.Kind, c.Text = "sound", "Play "+strings.Trim(story.Source(s.Files), `"`)
	case *story.Stop:
		c.Kind, c.Text = "sound", "Stop "+s.Channel
	case *story.Python:
		c.Text = strings.TrimPrefix(c.Text, "$ ")
	case *story.If:
		c.Kind, c.Text = "branch", "Branch"
	case *story.Jump:
		c.Kind, c.Text, c.Leads = "way", "Go to "+s.Target.Label+story.Source(s.Target.Expr), s.Target.Label
	case *story.Call:
		c.Kind, c.Text, c.Leads = "way", "Call "+s.Target.Label+story.Source(s.Target.Expr), s.Target.Label
	case *story.Return:
		c.Kind, c.Text = "way", "End"
	}
	return c
}

func speakerName(r *runner.Runner, speaker string) string {
	v, _ := r.Get(speaker)
	character, _ := v.(*value.Record)
	if character == nil {
		return strings.Trim(speaker, `"`)
	}
	return markup.Plain(character.Text("name", speaker))
}

type imageRequest struct {
	Name string `json:"name"`
}

func imageSize(ctx context.Context, p *project, req imageRequest) (box, error) {
	return develop(ctx, p, func(d *darkroom) (box, error) {
		_, size := d.source(req.Name)
		return boxOf(size, display.Identity()), nil
	})
}

type guardRequest struct {
	Label string `json:"label"`
	Tag   string `json:"tag"`
	Guard guard  `json:"guard"`
}

func guardFigure(t *transaction, req guardRequest) (none, error) {
	all, key := guards.all(t.project), req.Label+" "+req.Tag
	if all[key] = req.Guard; req.Guard == (guard{}) {
		delete(all, key)
	}
	return none{}, guards.store(t, all)
}
