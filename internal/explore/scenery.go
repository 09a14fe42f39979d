package explore

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// scenery is the pictures, sounds and screens that may be wrong on some routes only.
// Lint checks those that are the same on all.
type scenery struct {
	// Names with variables in brackets, by the image defined so and as shown directly.
	defined, shown map[string]*expr.Tree
	fallible       map[string]bool // The screens that may fail for some values.
	written        sync.Map        // Whether a script has a file's name in full.
}

func newScenery(g *runner.Game) *scenery {
	s := g.Story
	sc := &scenery{defined: map[string]*expr.Tree{}, shown: map[string]*expr.Tree{}, fallible: map[string]bool{}}
	for _, d := range story.Defined[*story.Image](s) {
		if t := d.Source.Tree(); template(t) != "" {
			sc.defined[strings.Join(d.Name, " ")] = t
		}
	}
	for name := range s.Screens {
		for used := range withUsed(s, map[string]bool{name: true}) {
			visitScreen(s.Screens[used].Body, func(_ string, t *expr.Tree) { sc.fallible[name] = sc.fallible[name] || mayFail(t) })
		}
	}
	for _, statement := range g.Statements() {
		var source *expr.Expr
		switch s := statement.(type) {
		case *story.Show:
			source = s.Image.Source
		case *story.Scene:
			source = s.Image.Source
		}
		if t := source.Tree(); template(t) != "" && sc.shown[template(t)] == nil {
			sc.shown[template(t)] = t
		}
	}
	return sc
}

// template returns the text of a string that has brackets to fill in.
func template(t *expr.Tree) string {
	if t != nil {
		if s, _ := t.Value.(value.Str); strings.Contains(string(s), "[") {
			return string(s)
		}
	}
	return ""
}

// mayFail reports whether Python divides, indexes or calls a function. Capitals
// begin the names of actions and pictures, which only keep their arguments.
func mayFail(tree *expr.Tree) (fails bool) {
	walk(tree, func(t *expr.Tree) {
		switch callee := t.Callee(); t.Kind {
		case expr.TreeIndex:
			fails = true
		case expr.TreeOperator:
			fails = fails || t.Text == "/" || t.Text == "//" || t.Text == "%"
		case expr.TreeCall:
			fails = fails || callee != "_" && strings.IndexFunc(callee, unicode.IsUpper) != 0
		default:
			for _, in := range expr.Interpolations(template(t)) {
				fails = fails || mayFail(in.Expr.Tree())
			}
		}
	})
	return fails
}

// lookAtScreens notes the errors of the screens that are up beside a line or a menu.
// One that only prints variables is left alone, so that they need not tell states apart.
func (w *walker) lookAtScreens() {
	screens := w.session.Settled()
	if slices.ContainsFunc(w.session.State().Screens, func(up runner.Screen) bool { return w.scenery.fallible[up.Name] }) {
		screens = w.session.Screens()
	}
	for _, fault := range screens.Faults.Errors() {
		if fault.Code != unsupported {
			w.see(fault, 1)
		}
	}
}

// lookAtPictures checks those on stage that follow a variable.
func (w *walker) lookAtPictures() {
	if len(w.scenery.defined)+len(w.scenery.shown) == 0 {
		return
	}
	for _, image := range w.session.State().Stage.Layer(stage.Master).Images {
		source, _ := image.Source.(value.Str)
		t := w.scenery.shown[string(source)]
		if image.Source == nil {
			t = w.scenery.defined[strings.Join(image.Name, " ")]
		}
		if t == nil || image.Leaving || w.game.Catalog.HasFile(template(t)) {
			continue
		}
		w.scratch.Look(w.session.State())
		if name, err := w.scratch.Thread().Interpolate(template(t), nil); err != nil {
			w.see(diag.Warningf(t.Span, unknownImage, "this name cannot be filled in: %v", err), 1)
		} else {
			w.checkPicture(t.Span, name)
		}
	}
}

func (w *walker) showedPicture(source value.Value) {
	if name, ok := source.(value.Str); ok && !strings.Contains(string(name), "[") && !strings.Contains(w.here().Content(), string(name)) {
		w.checkPicture(w.here(), string(name))
	}
}

func (w *walker) checkPicture(span diag.Span, name string) {
	switch words := strings.Fields(name); {
	case len(words) == 0 || name[0] == '#':
	case assets.IsPicture(name):
		w.checkFile(span, name)
	default:
		if _, ok := w.game.Catalog.Resolve(words, nil, false); !ok {
			w.see(diag.Warningf(span, unknownImage, "there is no image %q", name), 1)
		}
	}
}

func (w *walker) played(spec string) {
	if clip, err := sound.ParseClip(spec); err == nil && clip.File != "" {
		w.checkFile(w.here(), clip.File)
	}
}

func (w *walker) checkFile(span diag.Span, name string) {
	if _, found := w.game.Assets.Find(name); found {
		return
	}
	written, known := w.scenery.written.Load(name)
	if !known {
		written = slices.ContainsFunc(w.game.Story.Scripts, func(s *story.Script) bool {
			return s.Source != nil && strings.Contains(s.Source.Text, name)
		})
		w.scenery.written.Store(name, written)
	}
	if inFull, _ := written.(bool); !inFull {
		w.see(diag.Warningf(span, missingFile, "there is no file %q", name), 1)
	}
}
