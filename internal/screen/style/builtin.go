package style

import (
	"image/color"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/value"
)

// rootLook is what `default` inherits.
func rootLook() *Look {
	return &Look{Text: text.Style{Size: 22, Color: color.NRGBA{R: 255, G: 255, B: 255, A: 255}}}
}

// plain lists the built-in styles that are `default` under another name.
const plain = `text fixed hbox vbox grid side window image image_button imagemap hotspot hotbar button label
	label_text prompt prompt_text drag input say_label say_dialogue namebox transform mm_root gm_root`

// builtins gives elements a plain, readable look in a game with no styles.
var builtins = sync.OnceValue(func() map[string]definition {
	type fields map[string]value.Value
	const (
		yes       = value.Bool(true)
		thickness = value.Int(24)
		slim      = value.Int(12)
		track     = value.Str("#ffffff30")
		mark      = value.Str("#b4bcc8")
		lit       = value.Str("#ffffff")
	)
	styles := map[string]definition{"default": {}, "empty": {}}
	add := func(name, parent string, f fields) {
		var settings []Setting
		for _, property := range slices.Sorted(maps.Keys(f)) {
			settings = append(settings, Setting{Lookup(property), f[property]})
		}
		styles[name] = definition{parent, [][]Setting{settings}}
	}
	for name := range strings.FieldsSeq(plain) {
		add(name, "default", nil)
	}
	add("say_thought", "say_dialogue", nil)
	add("frame", "default", fields{"background": value.Str("#000000c0"), "padding": value.Int(6)})
	add("button_text", "default", fields{
		"idle_color": mark, "hover_color": lit, "selected_color": value.Str("#ffd98a"),
		"selected_hover_color": value.Str("#ffeec8"), "insensitive_color": value.Str("#8888887f"),
	})
	add("hyperlink_text", "default", fields{"color": value.Str("#7cc4ff")})
	add("viewport", "default", fields{"xfill": yes, "yfill": yes})
	add("vpgrid", "viewport", fields{"xfill": !yes, "yfill": !yes})
	add("bar", "default", fields{"ysize": thickness, "left_bar": mark, "hover_left_bar": lit, "right_bar": track})
	add("vbar", "default", fields{
		"xsize": thickness, "bar_vertical": yes, "bottom_bar": mark, "hover_bottom_bar": lit, "top_bar": track,
	})
	thumbed := func(f fields) fields {
		maps.Copy(f, fields{"base_bar": track, "thumb": mark, "hover_thumb": lit})
		return f
	}
	add("slider", "default", thumbed(fields{"ysize": thickness}))
	add("vslider", "default", thumbed(fields{"xsize": thickness, "bar_vertical": yes}))
	add("scrollbar", "default", thumbed(fields{"ysize": slim}))
	add("vscrollbar", "default", thumbed(fields{"xsize": slim, "bar_vertical": yes, "bar_invert": yes}))
	return styles
})
