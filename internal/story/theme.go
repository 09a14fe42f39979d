package story

import "github.com/novella-vn/novella/internal/value"

// Color is a colour as scripts write it, such as "#e8b45a".
type Color string

// Pixels is a length on the stage. Its default suits a stage 720 pixels high
// and grows with the stage.
type Pixels int

// Theme is how a game looks. A script sets a field with `define theme.key`.
// A field that is empty or None is derived from the others by the screens.
type Theme struct {
	Accent        Color `key:"accent" doc:"Titles, names and whatever is selected."`
	Surface       Color `key:"surface" doc:"The colour of windows and panels."`
	TextColor     Color `key:"text_color" doc:"Dialogue."`
	MenuTextColor Color `key:"menu_text_color" doc:"Text in menus."`
	IdleColor     Color `key:"idle_color" doc:"A button at rest."`
	HoverColor    Color `key:"hover_color" doc:"A button that has the focus."`

	Font      string `key:"font" doc:"The font of dialogue."`
	NameFont  string `key:"name_font" doc:"The font of speakers' names."`
	MenuFont  string `key:"menu_font" doc:"The font of menus."`
	TitleFont string `key:"title_font" doc:"The font of titles."`
	TextSize  Pixels `key:"text_size" doc:"The size of dialogue."`
	NameSize  Pixels `key:"name_size" doc:"The size of speakers' names."`
	MenuSize  Pixels `key:"menu_size" doc:"The size of text in menus."`
	TitleSize Pixels `key:"title_size" doc:"The size of titles."`

	WindowBackground value.Value `key:"window_background" doc:"The picture behind dialogue."`
	WindowHeight     Pixels      `key:"window_height" doc:"The height of the dialogue window."`

	MainMenuBackground value.Value `key:"main_menu_background" doc:"The picture behind the main menu."`
	GameMenuBackground value.Value `key:"game_menu_background" doc:"The picture behind the game menu; by default the scene, dimmed."`
}

// DefaultTheme returns the theme of a game that sets nothing.
func DefaultTheme() Theme {
	return Theme{
		Accent: "#e8b45a", Surface: "#12141f", TextColor: "#f4efe6", MenuTextColor: "#f4efe6", IdleColor: "#b9b6bd",
		TextSize: 24, NameSize: 26, MenuSize: 22, TitleSize: 56, WindowHeight: 190,
	}
}
