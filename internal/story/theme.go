package story

import (
	"cmp"
	"fmt"
	"math"

	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/value"
)

// Color is a colour as scripts write it, such as "#e8b45a".
type Color string

// Pixels is a length on the stage. Its default suits a stage of 1280 by 720 and
// is scaled to any other.
type Pixels int

// Theme is how a game looks. A script sets a field with `define theme.key`.
// The tags light and tall are for [Setting.Suit].
type Theme struct {
	Surface       Color `key:"surface" doc:"Windows and panels."`
	Accent        Color `key:"accent" light:"#8a5410" doc:"Titles, names and whatever is selected."`
	TextColor     Color `key:"text_color" light:"#221f26" doc:"Dialogue."`
	NameColor     Color `key:"name_color" doc:"The name of a character with no colour of its own; by default the accent."`
	MenuTextColor Color `key:"menu_text_color" light:"#221f26" doc:"Text in menus."`
	IdleColor     Color `key:"idle_color" light:"#4a4652" doc:"A button at rest."`
	HoverColor    Color `key:"hover_color" doc:"A button that has the focus; by default a lighter accent."`
	SelectedColor Color `key:"selected_color" doc:"The page or the setting in use; by default the accent."`
	DisabledColor Color `key:"disabled_color" doc:"A button that cannot be used; by default a faint idle colour."`
	TitleColor    Color `key:"title_color" doc:"The title on the main menu; by default the accent."`

	Font      string `key:"font" doc:"The font of dialogue."`
	NameFont  string `key:"name_font" doc:"The font of names; by default that of dialogue."`
	MenuFont  string `key:"menu_font" doc:"The font of menus; by default that of dialogue."`
	TitleFont string `key:"title_font" doc:"The font of titles; by default that of menus."`
	TextSize  Pixels `key:"text_size" tall:"" doc:"The size of dialogue."`
	NameSize  Pixels `key:"name_size" tall:"" doc:"The size of names."`
	MenuSize  Pixels `key:"menu_size" doc:"The size of text in menus."`
	TitleSize Pixels `key:"title_size" doc:"The size of titles."`

	WindowBackground value.Value `key:"window_background" doc:"The picture behind dialogue; by default a rounded panel."`
	WindowHeight     Pixels      `key:"window_height" tall:"" doc:"The height of the dialogue window."`
	WindowAlign      float64     `key:"window_align" range:"0 1" doc:"Where the window stands: 0 at the top, 1 at the bottom."`
	TextX            Pixels      `key:"text_x" doc:"From the left of the stage to the dialogue; by default it is centred."`
	TextY            Pixels      `key:"text_y" tall:"" doc:"From the top of the window to the dialogue."`
	TextWidth        Pixels      `key:"text_width" doc:"The width of dialogue."`
	TextAlign        float64     `key:"text_align" range:"0 1" doc:"0 aligns dialogue to the left, 0.5 centres it."`
	LineSpacing      Pixels      `key:"line_spacing" tall:"" doc:"Extra room between rows of dialogue."`
	TextOutlines     value.Value `key:"text_outlines" doc:"Outlines of dialogue: a list of (width, colour, x, y)."`
	NameX            Pixels      `key:"name_x" doc:"From the left of the stage to the name; by default as far as the dialogue."`
	NameY            Pixels      `key:"name_y" tall:"" doc:"From the top of the window to the name."`
	NameAlign        float64     `key:"name_align" range:"0 1" doc:"The point of the name that stands at name_x: 0 is its left end, 1 its right."`
	NameBackground   value.Value `key:"name_background" doc:"The picture behind the name."`
	NamePadding      value.Value `key:"name_padding" doc:"Room round the name: (left, top, right, bottom)."`
	NameOutlines     value.Value `key:"name_outlines" doc:"Outlines of the name."`
	NVLBackground    value.Value `key:"nvl_background" doc:"The picture behind the NVL page."`

	ChoiceBackground      value.Value `key:"choice_background" doc:"The picture behind a choice."`
	ChoiceHoverBackground value.Value `key:"choice_hover_background" doc:"The same while it has the focus."`
	ChoicePadding         value.Value `key:"choice_padding" doc:"Room round a choice's text: (left, top, right, bottom)."`
	ChoiceColor           Color       `key:"choice_color" doc:"A choice; by default as dialogue."`
	ChoiceHoverColor      Color       `key:"choice_hover_color" doc:"A choice that has the focus."`
	ChoiceFont            string      `key:"choice_font" doc:"The font of choices; by default that of dialogue."`
	ChoiceSize            Pixels      `key:"choice_size" tall:"" doc:"The size of choices."`
	ChoiceWidth           Pixels      `key:"choice_width" doc:"The width of a choice."`
	ChoiceSpacing         Pixels      `key:"choice_spacing" tall:"" doc:"Room between choices."`

	QuickMenu      bool   `key:"quick_menu" doc:"Shows the row of buttons under the dialogue."`
	QuickMenuSize  Pixels `key:"quick_menu_size" tall:"" doc:"The size of its text."`
	QuickMenuColor Color  `key:"quick_menu_color" doc:"Its buttons at rest; by default the idle colour."`

	MainMenuBackground value.Value `key:"main_menu_background" doc:"The picture behind the main menu."`
	MainMenuOverlay    value.Value `key:"main_menu_overlay" doc:"Drawn over it, under the buttons; by default a shade from the left."`
	ShowTitle          bool        `key:"show_title" doc:"Writes the title and the version on the main menu."`
	TitleAtFoot        bool        `key:"title_at_foot" doc:"Puts the title at the foot of the picture and not above the buttons."`
	TitleAlign         float64     `key:"title_align" range:"0 1" doc:"Where at the foot: 0 beside the buttons, 1 at the right."`
	MenuX              Pixels      `key:"menu_x" doc:"From the left of the stage to the column of buttons."`
	GameMenuBackground value.Value `key:"game_menu_background" doc:"The picture behind the game menu; by default the scene, blurred."`
	GameMenuOverlay    value.Value `key:"game_menu_overlay" doc:"Drawn over it; by default a shade."`
	PanelBackground    value.Value `key:"panel_background" doc:"The picture behind questions and notifications."`
}

// derived stands for a position that [Theme.Complete] works out.
const derived Pixels = -16384

// DefaultTheme returns the theme of a game that sets nothing, before [Theme.Complete].
func DefaultTheme() Theme {
	return Theme{
		Accent: "#e8b45a", Surface: "#12141f", TextColor: "#f4efe6", MenuTextColor: "#f4efe6", IdleColor: "#c9c6cc",
		Font: "DejaVuSans.ttf", TextSize: 23, NameSize: 22, MenuSize: 21, TitleSize: 52,
		WindowHeight: 190, WindowAlign: 1, TextX: derived, TextY: 50, TextWidth: 900, LineSpacing: 5, NameX: derived, NameY: 16,
		ChoiceSize: 22, ChoiceWidth: 720, ChoiceSpacing: 12, QuickMenu: true, QuickMenuSize: 14, ShowTitle: true, MenuX: 56,
	}
}

// Scale returns how many of a stage's pixels make one of the default stage's.
func (c *Config) Scale() float64 {
	usual := DefaultConfig()
	return min(float64(c.Width)/float64(usual.Width), float64(c.Height)/float64(usual.Height))
}

// Complete fills in what the game left to be derived from the rest, so that an
// accent and a surface are enough for a whole look.
func (t *Theme) Complete(c *Config) {
	usual := DefaultTheme()
	t.Accent, t.Surface = cmp.Or(t.Accent, usual.Accent), cmp.Or(t.Surface, usual.Surface)
	t.TextColor, t.IdleColor = cmp.Or(t.TextColor, usual.TextColor), cmp.Or(t.IdleColor, usual.IdleColor)
	t.MenuTextColor = cmp.Or(t.MenuTextColor, t.TextColor)
	t.NameColor, t.TitleColor = cmp.Or(t.NameColor, t.Accent), cmp.Or(t.TitleColor, t.Accent)
	t.SelectedColor = cmp.Or(t.SelectedColor, t.Accent)
	t.HoverColor = cmp.Or(t.HoverColor, t.Accent.Toward(t.MenuTextColor, 0.55))
	t.DisabledColor = cmp.Or(t.DisabledColor, t.IdleColor.Faded(0.35))
	t.QuickMenuColor = cmp.Or(t.QuickMenuColor, t.IdleColor)
	t.ChoiceColor, t.ChoiceHoverColor = cmp.Or(t.ChoiceColor, t.TextColor), cmp.Or(t.ChoiceHoverColor, t.HoverColor)

	t.Font = cmp.Or(t.Font, usual.Font)
	t.NameFont, t.MenuFont, t.ChoiceFont = cmp.Or(t.NameFont, t.Font), cmp.Or(t.MenuFont, t.Font), cmp.Or(t.ChoiceFont, t.Font)
	t.TitleFont = cmp.Or(t.TitleFont, t.MenuFont)

	if t.TextX <= derived {
		t.TextX = (Pixels(c.Width) - t.TextWidth) / 2
	}
	if t.NameX <= derived {
		t.NameX = t.TextX
	}
	t.completePictures(c)
}

func (t *Theme) completePictures(c *Config) {
	px := func(n float64) value.Int { return value.Int(math.Round(n * c.Scale())) }
	field := func(name string, v value.Value) value.Field { return value.Field{Name: name, Value: v} }
	panel := func(fill, edge Color, radius float64) *value.Record {
		return value.NewRecord("Panel", field("color", value.Str(fill)), field("radius", px(radius)),
			field("border", max(px(1), 1)), field("border_color", value.Str(edge)))
	}
	gradient := func(from, to Color, horizontal bool) *value.Record {
		return value.NewRecord("Gradient", field("start", value.Str(from)), field("end", value.Str(to)), field("horizontal", value.Bool(horizontal)))
	}
	or := func(picture *value.Value, fallback value.Value) {
		if *picture == nil {
			*picture = fallback
		}
	}
	margin := px(40)
	or(&t.WindowBackground, panel(t.Surface.Faded(0.88), t.Accent.Faded(0.3), 14).
		With("xpos", value.Int(t.TextX)-margin).With("xsize", value.Int(t.TextWidth)+2*margin).
		With("ysize", value.Int(t.WindowHeight)-px(10)))
	or(&t.NVLBackground, value.Str(t.Surface.Faded(0.86)))
	or(&t.ChoiceBackground, panel(t.Surface.Faded(0.88), t.Accent.Faded(0.3), 10))
	or(&t.ChoiceHoverBackground, panel(t.Surface.Toward(t.Accent, 0.16).Faded(0.96), t.Accent, 10))
	or(&t.ChoicePadding, value.Tuple{px(28), px(12), px(28), px(12)})
	or(&t.NamePadding, value.Tuple{px(0), px(0), px(0), px(0)})
	or(&t.PanelBackground, panel(t.Surface.Faded(0.97), t.Accent.Faded(0.5), 12))
	or(&t.MainMenuBackground, gradient(t.Surface, t.Surface.Toward(t.Accent, 0.3), false))
	shade := t.Surface.Faded(0.8)
	or(&t.MainMenuOverlay, value.NewRecord("HBox", field("children", value.Tuple{
		gradient(t.Surface.Faded(0.9), shade, true).With("xsize", px(240)),
		gradient(shade, t.Surface.Faded(0), true).With("xsize", px(520)),
	})))
	column := value.NewRecord("Solid", field("color", value.Str(t.Surface.Faded(0.6))), field("xsize", px(280)))
	or(&t.GameMenuOverlay, value.NewRecord("Fixed", field("children", value.Tuple{value.Str(t.Surface.Faded(0.84)), column})))
}

func (c Color) isLight() bool {
	v, _ := markup.ParseColor(string(c))
	return 0.299*float64(v.R)+0.587*float64(v.G)+0.114*float64(v.B) > 140
}

// Faded returns c with its opacity multiplied by alpha.
func (c Color) Faded(alpha float64) Color {
	v, _ := markup.ParseColor(string(c))
	return Color(fmt.Sprintf("#%02x%02x%02x%02x", v.R, v.G, v.B, uint8(float64(v.A)*alpha)))
}

// Toward returns the colour a share of the way from c to another.
func (c Color) Toward(other Color, share float64) Color {
	a, _ := markup.ParseColor(string(c))
	b, _ := markup.ParseColor(string(other))
	mix := func(x, y uint8) uint8 { return uint8(math.Round(float64(x) + (float64(y)-float64(x))*share)) }
	return Color(fmt.Sprintf("#%02x%02x%02x%02x", mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)))
}
