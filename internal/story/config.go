package story

import "github.com/novella-vn/novella/internal/value"

// Config is how a game behaves. A script sets a field with `define config.key`.
type Config struct {
	Title   string `key:"title" doc:"The name in the title bar and on the main menu."`
	ID      string `key:"id" doc:"Names the save folder, so keep it for good. By default it comes from the title."`
	Version string `key:"version" doc:"Shown on the main menu and kept in saves."`
	About   string `key:"about" doc:"The text of the About screen."`
	Icon    string `key:"icon" doc:"A picture for the window's icon."`
	Width   int    `key:"width" range:"16 16384" doc:"The width of the stage, in pixels."`
	Height  int    `key:"height" range:"16 16384" doc:"The height of the stage, in pixels."`

	StartLabel     string `key:"start_label" doc:"Where a new game begins."`
	SplashLabel    string `key:"splashscreen_label" doc:"Runs once before the main menu."`
	MainMenuLabel  string `key:"main_menu_label" doc:"Replaces the main menu; a new game starts when it returns."`
	AfterLoadLabel string `key:"after_load_label" doc:"Is called after a save is loaded."`

	AllowRollback       bool `key:"allow_rollback" doc:"Lets the player go back."`
	RollbackLimit       int  `key:"rollback_limit" range:"0 100000" doc:"How many steps the player can go back."`
	RollbackPastChoices bool `key:"rollback_past_choices" doc:"Lets the player go back to a menu and choose again."`
	HistoryLength       int  `key:"history_length" range:"0 100000" doc:"How many lines History keeps."`
	Autosave            bool `key:"autosave" doc:"Saves at menus, after five minutes of play with no save, and when the player leaves."`

	MainMenuMusic     string      `key:"main_menu_music" doc:"Plays on the main menu."`
	MenuTransition    value.Value `key:"menu_transition" doc:"Plays when a menu opens or closes."`
	EndGameTransition value.Value `key:"end_game_transition" doc:"Leads from the end of the story to the main menu."`

	TextSpeed         float64 `key:"text_speed" range:"0 1000" doc:"Characters a second, until the player chooses; 0 shows a line at once."`
	AutoForwardTime   float64 `key:"auto_forward_time" range:"0 60" doc:"Seconds that auto-forward gives 250 characters, until the player chooses."`
	PunctuationPauses bool    `key:"punctuation_pauses" doc:"The typewriter rests at commas and full stops."`
	Fullscreen        bool    `key:"fullscreen" doc:"Starts in fullscreen, until the player chooses."`

	SourceLanguage  string `key:"source_language" doc:"The language that the scripts are written in, for the Language row of Preferences."`
	DefaultLanguage string `key:"default_language" doc:"The translation that the game starts in, until the player chooses."`

	Python        bool    `key:"python" doc:"Allows python blocks in .novella scripts, and CPython for a game whose blocks need it."`
	PythonTimeout float64 `key:"python_timeout" range:"0 86400" doc:"Seconds that CPython may spend on one block or call; 0 sets no limit."`
}

// DefaultConfig returns the configuration of a game that sets nothing.
func DefaultConfig() Config {
	dissolve := func(seconds float64) value.Value {
		return value.NewRecord("Dissolve", value.Field{Name: "time", Value: value.Float(seconds)})
	}
	return Config{
		Width: 1280, Height: 720,
		StartLabel: "start", SplashLabel: "splashscreen", MainMenuLabel: "main_menu", AfterLoadLabel: "after_load",
		AllowRollback: true, RollbackLimit: 128, RollbackPastChoices: true, HistoryLength: 250, Autosave: true,
		MenuTransition: dissolve(0.2), EndGameTransition: dissolve(1),
		TextSpeed: 60, AutoForwardTime: 15, PythonTimeout: 10,
	}
}
