package studio

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
	"github.com/novella-vn/novella/internal/workspace"
)

var formRoutes = []route{
	query("form.scene", scenePageOf),
	command("form.saveScene", saveScene),
	query("form.palette", func(p *project, _ none) (workspace.Palette, error) { return paletteOf(p), nil }),
	query("form.settings", settingFields),
	query("form.uses", variableUses),
	query("form.look", addLook),
}

func paletteOf(p *project) workspace.Palette { return cached(p, "palette", p.workspace.Palette) }

type formName struct {
	Name string `json:"name"`
}

// lookChoice is one more attribute for an image that has some already.
type lookChoice struct {
	Tag  string   `json:"tag"`
	Kept []string `json:"kept"`
	Word string   `json:"word"`
}

// addLook returns the attributes with the new one in place of those that it excludes.
func addLook(p *project, req lookChoice) ([]string, error) {
	var kept []string
	if g := p.workspace.Game(); g != nil {
		name, _ := g.Catalog.Resolve([]string{req.Tag, req.Word}, req.Kept, false)
		kept = slices.DeleteFunc(req.Kept, func(word string) bool {
			return word == "-"+req.Word || !strings.HasPrefix(word, "-") && word != "@" && !slices.Contains(name, word)
		})
	}
	return append(kept, req.Word), nil
}

// control is the way that a setting is filled in.
type control string

const (
	colorControl      control = "color"
	flagControl       control = "flag"
	wholeControl      control = "whole"
	pixelsControl     control = "pixels"
	numberControl     control = "number"
	textControl       control = "text"
	paragraphControl  control = "paragraph"
	fontControl       control = "font"
	pictureControl    control = "picture"
	musicControl      control = "music"
	labelControl      control = "label"
	languageControl   control = "language"
	transitionControl control = "transition"
	paddingControl    control = "padding"
	outlinesControl   control = "outlines"
	scriptControl     control = "script"
)

// settingField is a key of the configuration or the theme.
type settingField struct {
	Name    string  `json:"name"`
	Doc     string  `json:"doc"`
	Group   string  `json:"group"`
	Control control `json:"control"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	// Now is what the game is played with, set or derived: text as it is, and the rest as script.
	Now string `json:"now"`
}

// groupFrom names the group that each of these keys begins.
var groupFrom = map[string]string{
	"config.title": "The game", "config.width": "Stage", "config.start_label": "Special scenes",
	"config.allow_rollback": "Going back and saving", "config.main_menu_music": "Menus", "config.text_speed": "Reading",
	"config.source_language": "Languages", "config.python": "Python",
	"theme.surface": "Colours", "theme.font": "Type", "theme.window_background": "Dialogue window", "theme.name_x": "Names",
	"theme.nvl_background": "Full-page text", "theme.choice_background": "Choices", "theme.quick_menu": "Quick menu",
	"theme.main_menu_background": "Main menu", "theme.game_menu_background": "Game menu",
}

func settingFields(p *project, _ none) (fields []settingField, _ error) {
	config, theme := story.DefaultConfig(), story.DefaultTheme()
	if g := p.workspace.Game(); g != nil {
		config, theme = g.Config, g.Theme
	}
	group := ""
	for _, s := range story.Settings(&config, &theme) {
		if next, ok := groupFrom[s.Name]; ok {
			group = next
		}
		field := settingField{Name: s.Name, Doc: s.Doc, Group: group, Control: controlOf(s)}
		field.Min, field.Max = s.Range()
		switch v := s.Value().(type) {
		case value.NoneType:
		case value.Str:
			field.Now = string(v)
		default:
			field.Now = new(value.Heap).Repr(v)
		}
		fields = append(fields, field)
	}
	return fields, nil
}

func controlOf(s story.Setting) control {
	byType := map[string]control{
		"a colour": colorControl, "pixels": pixelsControl, "True or False": flagControl, "a whole number": wholeControl, "a number": numberControl,
	}
	byLastWord := map[string]control{
		"about": paragraphControl, "font": fontControl, "icon": pictureControl, "background": pictureControl, "overlay": pictureControl,
		"music": musicControl, "label": labelControl, "transition": transitionControl, "padding": paddingControl, "outlines": outlinesControl,
	}
	if c, ok := byType[s.Type()]; ok {
		return c
	} else if c, ok := byLastWord[s.Name[strings.LastIndexAny(s.Name, "._")+1:]]; ok {
		return c
	} else if s.Name == "config.default_language" {
		return languageControl
	} else if s.Type() == "text" {
		return textControl
	}
	return scriptControl
}

// variableUse is a line that reads or changes a variable or a character.
type variableUse struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Scene string `json:"scene"`
	Sets  bool   `json:"sets"`
	Text  string `json:"text"`
}

type usesPage struct {
	Count int           `json:"count"`
	First []variableUse `json:"first"`
}

const mostUsesShown = 100

func variableUses(p *project, req formName) (page usesPage, _ error) {
	scenes, last := edit.New(p.workspace), variableUse{}
	for _, use := range p.workspace.Uses(workspace.Symbol{Kind: workspace.Variable, Name: req.Name}) {
		at := use.Span.Position()
		if use.Role == workspace.Defines || at.File == last.File && at.Line == last.Line {
			continue
		}
		last = variableUse{File: at.File, Line: at.Line, Sets: use.Role == workspace.Sets}
		if page.Count++; page.Count <= mostUsesShown {
			last.Scene, last.Text = scenes.SceneAt(at.File, at.Line), use.Line()
			page.First = append(page.First, last)
		}
	}
	return page, nil
}
