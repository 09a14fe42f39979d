package player

import (
	"embed"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/media/movie"
	pictures "github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/paint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/screen"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// pictureBudget is the bytes of decoded pictures that wait to be shown.
const pictureBudget = 192 << 20

//go:embed screens/*.novella
var screenFiles embed.FS

// builtIn returns the built-in screens and their styles.
var builtIn = sync.OnceValues(func() (*story.Story, diag.List) {
	var scripts []*story.Script
	var faults diag.List
	names, _ := fs.Glob(screenFiles, "screens/*") // The pattern is sound, and the files are embedded.
	for _, name := range names {
		source, _ := screenFiles.ReadFile(name)
		parsed, found := script.Parse(diag.NewSource("novella/"+name, string(source)))
		scripts, faults = append(scripts, parsed), append(faults, found...)
	}
	merged, found := story.Merge(scripts)
	return merged, append(faults, found...)
})

// Projector plays the movies that frames ask for, as a [movie.Projector] does.
type Projector interface {
	paint.Movies
	Sweep()
	SetPaused(paused bool)
	Close()
}

// look is what draws one version of a game.
type look struct {
	size display.Size
	media
	levels
	language string
	painter  *paint.Painter
	names    map[string]value.Value // What the built-in screens read that never changes.

	host   host
	engine *screen.Engine
	// A second pair draws the state that a transition starts from, and looks ahead.
	otherHost   host
	otherEngine *screen.Engine
}

// media is what has been decoded of a game's files.
type media struct {
	files     *assets.Assets
	cache     *pictures.Cache
	fonts     *text.Fonts
	projector Projector
}

// mediaAfter returns that of the look before, which may be nil, if the files are the same.
func (p *Player) mediaAfter(old *look) media {
	files, warn := p.game.Assets, p.options.Warn
	if old != nil && old.files == files {
		return old.media
	}
	m := media{
		files: files, cache: pictures.NewCache(files, pictureBudget, warn), projector: p.options.Projector,
		fonts: text.NewFonts(files, slices.DeleteFunc(files.Paths(), isNoFont), warn),
	}
	m.fonts.Files = p.game.Story.Fonts
	if old != nil {
		old.projector.Close()
	}
	if m.projector == nil {
		m.projector = movie.NewProjector(files, p.options.Speaker, warn)
	}
	return m
}

func (p *Player) newLook(old *look) *look {
	g, warn := p.game, p.options.Warn
	l := &look{
		media: p.mediaAfter(old), language: g.Language, names: SettingNames(g),
		size: display.Size{W: float64(g.Config.Width), H: float64(g.Config.Height)},
	}
	l.painter = paint.New(l.cache, l.fonts, l.size, warn)
	l.loaded, l.painter.Level = map[string]*tiled.Level{}, l.drawnLevel
	l.painter.Movies, l.painter.Bitmap = l.projector, p.thumbnail

	name := func(name string) (value.Value, bool) { return p.name(l, name) }
	l.host = host{View: runner.NewView(g, p.persistent, name), player: p, reveal: p.reveal}
	l.otherHost = host{
		View: runner.NewView(g, p.persistent, name), player: p,
		reveal: func(*text.Layout) text.Reveal { return text.Reveal{} },
	}
	own, faults := builtIn()
	styles, more := screen.NewStyles(slices.Concat(story.Defined[*story.Style](own), story.Defined[*story.Style](g.Story)), l.host.Thread())
	if faults = append(slices.Clip(faults), more...); faults.HasErrors() || len(faults) > 0 && p.developing() {
		warn(faults.Error())
	}
	l.painter.TextStyle = styles.Get("text").Look(0).Text
	if old != nil && old.language != l.language {
		l.engine = old.engine // The button that changed the language keeps the focus.
		l.engine.Restyle(styles, l.painter, l.fonts)
	} else {
		l.engine = screen.New(styles, l.painter, l.fonts, l.size)
	}
	l.otherEngine = screen.New(styles, l.painter, l.fonts, l.size)
	tag := languageOf(g, g.Language).Tag
	l.engine.Language, l.otherEngine.Language, l.painter.TextStyle.Language = tag, tag, tag
	return l
}

func isNoFont(file string) bool { return !assets.IsFont(file) }

// SettingNames returns the configuration and the theme as the built-in screens
// read them, with the shades and sizes that follow from the theme.
func SettingNames(g *runner.Game) map[string]value.Value {
	t, scale := &g.Theme, g.Config.Scale()
	px := func(n float64) value.Int { return value.Int(math.Round(n * scale)) }
	quickMenuRoom := value.Int(t.QuickMenuSize) + px(16)
	records := map[string]*value.Record{
		"config": record("Config"),
		"theme": record("Theme",
			field("glow", value.Str(t.Accent.Faded(0.16))),
			field("muted", value.Str(t.MenuTextColor.Faded(0.72))),
			field("card", value.Str(t.MenuTextColor.Faded(0.06))),
			field("rule", value.Str(t.MenuTextColor.Faded(0.18))),
			field("shade", value.Str(t.Surface.Faded(0.9))),
			field("halo", value.Str(t.Surface.Faded(0.5))),
			field("chosen_color", value.Str(t.ChoiceColor.Faded(0.55))),
			field("small_size", value.Int(t.MenuSize*3/4)),
			field("page_title_size", min(value.Int(t.TitleSize), px(40))),
			field("prompt_height", max(value.Int(t.WindowHeight-t.NameY)-quickMenuRoom-px(60), 2*value.Int(t.TextSize))),
			field("text_height", max(value.Int(t.WindowHeight-t.TextY)-quickMenuRoom, 2*value.Int(t.TextSize)))),
	}
	for _, s := range story.Settings(&g.Config, t) {
		group, key, _ := strings.Cut(s.Name, ".")
		records[group].Fields = append(records[group].Fields, field(key, s.Value()))
	}
	return map[string]value.Value{
		"_config": records["config"], "_theme": records["theme"],
		"_px": &expr.Builtin{Name: "_px", Func: func(_ *expr.Thread, args expr.Arguments) (value.Value, error) {
			bound, err := args.Bind("_px", "length")
			if err != nil {
				return nil, err
			}
			n, _ := value.Number(bound[0])
			return max(px(n), 1), nil
		}},
	}
}

func field(name string, v value.Value) value.Field { return value.Field{Name: name, Value: v} }

func record(kind string, fields ...value.Field) *value.Record {
	return value.NewRecord(kind, fields...)
}

// orNone returns v, or None in place of nothing.
func orNone(v value.Value) value.Value {
	if v == nil {
		return value.None
	}
	return v
}
