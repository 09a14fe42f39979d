package studio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/preview"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

const (
	largestPicture   = 2560      // In pixels, each way.
	largestThumbnail = 512 << 10 // In bytes.
	mostThumbnails   = 256
)

// darkroom makes the engine's pictures. It has a lock of its own, so that edits do not
// wait for thumbnails.
type darkroom struct {
	mu     sync.Mutex
	shown  *snapshot
	camera *preview.Camera
	survey *preview.Survey // Of the latest version of the game that could be loaded.
	stale  bool            // That is not the present one.

	// These last until a file of the game changes.
	parsed     map[string]*noveltyml.Element
	thumbnails map[string][]byte
}

var errNoPicture = errors.New("the game has errors that keep it from running; the picture will be here once they are mended")

// develop runs do with the darkroom to itself, and up to date.
func develop[T any](ctx context.Context, p *project, do func(*darkroom) (T, error)) (result T, err error) {
	d := &p.darkroom
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := ctx.Err(); err != nil { // The page has lost interest.
		return result, err
	}
	if now := locked(p, (*project).snapshot); now != d.shown {
		if d.camera != nil && now.media != d.shown.media {
			d.camera.Close()
			d.camera = nil
		}
		g, _ := now.playable()
		if g == nil && now.read != nil && now.read.UsesCPython() {
			// A game need not opt in to be pictured, since none of that code runs.
			scripts := locked(p, func(p *project) []string { return p.workspace.ScriptNames() })
			g, _ = game.Load(now.files, scripts, now.read.Config.Title, func(s *runner.Source) { s.CPython = runner.CPython{Allowed: true, Withheld: true} })
		}
		d.parsed, d.thumbnails = map[string]*noveltyml.Element{}, map[string][]byte{}
		if d.shown, d.stale, d.camera = now, g == nil, cmp.Or(d.camera, new(preview.Camera)); g != nil {
			d.survey = preview.New(g)
		}
	}
	if d.survey == nil {
		return result, errNoPicture
	}
	return do(d)
}

// picture is a route that gives a PNG, of the "size" that its query asks for.
func picture(name string, do func(*darkroom, url.Values) (display.Node, display.Rect, error)) route {
	return resource(name, "image/png", func(ctx context.Context, p *project, q url.Values) ([]byte, error) {
		size, _ := strconv.Atoi(q.Get("size"))
		q.Del("revision")
		key := name + "?" + q.Encode()
		return develop(ctx, p, func(d *darkroom) ([]byte, error) {
			if kept, ok := d.thumbnails[key]; ok {
				return kept, nil
			}
			node, area, err := do(d, q)
			if err != nil {
				return nil, err
			}
			var encoded bytes.Buffer
			encoder := png.Encoder{CompressionLevel: png.NoCompression} // It goes no further than loopback.
			err = encoder.Encode(&encoded, d.camera.Draw(node, area, min(max(size, 1), largestPicture)))
			if err == nil && encoded.Len() <= largestThumbnail {
				if len(d.thumbnails) >= mostThumbnails {
					clear(d.thumbnails)
				}
				d.thumbnails[key] = encoded.Bytes()
			}
			return encoded.Bytes(), err
		})
	})
}

// view is the story at one statement.
type view struct {
	*preview.Shot
	at     runner.Position
	moment preview.Moment
	runner *runner.Runner
}

func (d *darkroom) viewAt(at runner.Position) view {
	v := view{at: at, moment: d.survey.Before(at)}
	v.runner = d.survey.Runner(v.moment, d.survey.Game().Statement(at))
	v.Shot = d.camera.Shoot(v.runner, "")
	return v
}

// find returns the statement at a line of a file, or else that of a label, or else the first.
func (d *darkroom) find(file string, line int, label string) (runner.Position, error) {
	g := d.survey.Game()
	at, ok := d.survey.Line(file, line)
	if label = cmp.Or(label, g.Config.StartLabel); !ok || line <= 0 {
		if at, ok = d.survey.Label(label); !ok {
			return 0, fmt.Errorf("there is no scene %s", label)
		}
	}
	// Another format makes labels that only lead on, and have nothing to show or to edit.
	if jump, _ := g.Statement(at).(*story.Jump); jump != nil && jump.Source != nil && jump.Source.Origins != nil && len(d.survey.Before(at).State.Stage.Layers()) == 0 {
		if next, ok := d.survey.Label(jump.Target.Label); ok {
			return next, nil
		}
	}
	return at, nil
}

// linePicture gives the picture at a line without the tags in "hide". With "tag" it gives
// one "part": 0 is behind that image, 1 is the image within its own box, and 2 is in front.
func linePicture(d *darkroom, q url.Values) (display.Node, display.Rect, error) {
	line, _ := strconv.Atoi(q.Get("line"))
	at, err := d.find(q.Get("file"), line, q.Get("label"))
	if err != nil {
		return nil, display.Rect{}, err
	}
	v := d.viewAt(at)
	node, area := v.Whole, v.Size.Rect()
	if q.Has("bare") && len(v.Figures) > 0 {
		node = v.Stage
	}
	for _, f := range v.Figures {
		if slices.Contains(q["hide"], f.Tag) {
			f.Hide()
		}
	}
	i := slices.IndexFunc(v.Figures, func(f *preview.Figure) bool { return f.Tag == q.Get("tag") })
	if part := slices.Index([]string{"0", "1", "2"}, q.Get("part")); i >= 0 && part >= 0 {
		f := v.Figures[i]
		if node = v.Split(f)[part]; part == 1 {
			area = f.Matrix.Bounds(f.Size.Rect())
		}
	}
	return node, area, nil
}

// imagePicture gives an image or a picture file, by its name.
func imagePicture(d *darkroom, q url.Values) (display.Node, display.Rect, error) {
	node, size := d.source(q.Get("name"))
	return node, size.Rect(), nil
}

func (d *darkroom) source(name string) (display.Node, display.Size) {
	return d.camera.Source(d.survey.Runner(d.survey.Fresh(), nil), value.Str(name))
}

// samplePicture shows the look of the game: a line, a menu, or one of the player's pages.
func samplePicture(d *darkroom, q url.Values) (display.Node, display.Rect, error) {
	moment := d.survey.Fresh()
	if at, err := d.find("", 0, ""); err == nil {
		moment = d.survey.Before(at)
	}
	line := cmp.Or(q.Get("line"), "This is how a line looks. The tide was out, and the boats lay on their sides like sleeping dogs.")
	text, menu := q.Get("who")+" "+script.Quote(line), q.Get("kind")
	switch menu {
	case "choices":
		text, menu = "menu:\n \"Walk out to the boats.\":\n  pass\n \"Wait for the tide.\":\n  pass\n \"Go home.\":\n  pass", ""
	case "dialogue":
		menu = ""
	}
	if show := statementOf("show " + q.Get("figure")); show != nil && q.Get("figure") != "" {
		moment.State = d.survey.Runner(moment, show).State().Snapshot()
	}
	shot := d.camera.Shoot(d.survey.Runner(moment, statementOf(text)), menu)
	return shot.Whole, shot.Size.Rect(), nil
}

// statementOf returns the one statement that a text is, or nil.
func statementOf(text string) story.Statement {
	if parsed, _ := script.Parse(diag.NewSource("sample.novella", strings.TrimSpace(text))); len(parsed.Body) == 1 {
		return parsed.Body[0]
	}
	return nil
}
