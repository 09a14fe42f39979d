package script

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/story"
)

// This file is the vocabulary of styles, screens and animations. To accept a new
// property, add its name to a list.

func words(list string) []string { return strings.Fields(list) }

var warpers = story.Warpers()

var transformProperties = words(`pos xpos ypos anchor xanchor yanchor align xalign yalign
	offset xoffset yoffset xcenter ycenter xycenter subpixel
	around alignaround anchoraround xaround yaround xanchoraround yanchoraround
	angle radius anchorangle anchorradius
	zoom xzoom yzoom rotate rotate_pad transform_anchor
	size xsize ysize xysize maxsize fit crop crop_relative corner1 corner2
	xpan ypan xtile ytile alpha additive blend blur matrixcolor nearest
	perspective zpos zzoom matrixanchor matrixtransform orientation point_to xrotate yrotate zrotate
	mesh mesh_pad shader delay events fps show_cancels_hide debug`)

// isTransformProperty also admits the uniforms and settings of shaders.
func isTransformProperty(name string) bool {
	return slices.Contains(transformProperties, name) || strings.HasPrefix(name, "u_") || strings.HasPrefix(name, "gl_")
}

// The style properties, which may each follow a state.
var (
	positionStyle = words(`pos xpos ypos anchor xanchor yanchor align xalign yalign offset xoffset yoffset
		xcenter ycenter xycenter xsize ysize xysize minimum xminimum yminimum maximum xmaximum ymaximum
		xfill yfill area clipping subpixel mipmap alt group_alt extra_alt debug`)
	textStyle = words(`font size color bold italic underline strikethrough kerning outlines outline_scaling
		text_align textalign justify layout language line_spacing line_leading line_overlap_split
		min_width minwidth subtitle_width first_indent rest_indent newline_indent vertical
		slow_cps slow_cps_multiplier slow_speed slow_abortable drop_shadow drop_shadow_color black_color
		antialias hinting adjust_spacing text_y_fudge hyperlink_functions caret
		ruby_style altruby_style ruby_line_leading shaper emoji_font prefer_emoji axis instance textshader font_features`)
	marginStyle = words(`margin xmargin ymargin left_margin right_margin top_margin bottom_margin`)
	windowStyle = slices.Concat(marginStyle, words(`background foreground size_group modal
		padding xpadding ypadding left_padding right_padding top_padding bottom_padding`))
	buttonStyle = words(`sound mouse child focus_mask focus_rect keyboard_focus keyboard_focus_insets key_events time_policy`)
	barStyle    = words(`base_bar left_bar right_bar top_bar bottom_bar fore_bar aft_bar
		left_gutter right_gutter top_gutter bottom_gutter fore_gutter aft_gutter
		thumb thumb_shadow thumb_offset thumb_align bar_vertical bar_invert bar_resizing
		unscrollable mouse sound keyboard_focus`)
	boxStyle = words(`spacing first_spacing box_spacing box_first_spacing box_layout box_wrap box_wrap_spacing
		box_reverse box_align box_justify order_reverse fit_first xfit yfit`)
	gridStyle = slices.Concat(marginStyle, words(`spacing xspacing yspacing`))
)

// states are the prefixes of a style property, longest first.
var states = words(`selected_insensitive_ selected_activate_ selected_hover_ selected_idle_ selected_
	insensitive_ activate_ hover_ idle_`)

// propertyGroup is names that share a prefix.
type propertyGroup struct {
	prefix   string
	stateful bool // A state may stand between the prefix and the name.
	names    []string
}

// propertySet is the properties that something takes.
type propertySet []propertyGroup

func plain(list string) propertySet { return propertySet{{names: words(list)}} }

func styled(prefix string, lists ...[]string) propertySet {
	return propertySet{{prefix: prefix, stateful: true, names: slices.Concat(lists...)}}
}

func all(sets ...propertySet) propertySet { return slices.Concat(sets...) }

// stem returns the part of name before the property itself, if g's prefix fits.
func (g propertyGroup) stem(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, g.prefix)
	if ok && g.stateful {
		for _, state := range states {
			if strings.HasPrefix(rest, state) {
				return g.prefix + state, true
			}
		}
	}
	return g.prefix, ok
}

func (s propertySet) has(name string) bool {
	return slices.ContainsFunc(s, func(g propertyGroup) bool {
		stem, ok := g.stem(name)
		return ok && slices.Contains(g.names, name[len(stem):])
	})
}

// spellings returns the properties that name may have been meant as.
func (s propertySet) spellings(name string) []string {
	var spellings []string
	for _, g := range s {
		stem, _ := g.stem(name)
		for _, n := range g.names {
			spellings = append(spellings, stem+n)
		}
	}
	return spellings
}

var styleProperties = all(plain("properties"),
	styled("", positionStyle, textStyle, windowStyle, buttonStyle, barStyle, boxStyle, gridStyle))

// The properties that several elements share.
var (
	anyElement = plain(`at id alt default_focus arguments properties`)
	placed     = all(anyElement, styled("", positionStyle),
		plain(`style style_prefix style_suffix style_group focus default tooltip prefer_screen_to_id`))
	boxed     = all(placed, styled("", boxStyle))
	framed    = all(placed, styled("", windowStyle))
	captioned = all(plain(`text_style substitute scope`), styled("text_", positionStyle, textStyle))
	clickable = all(framed, styled("", buttonStyle),
		plain(`action clicked alternate hovered unhovered selected sensitive keysym alternate_keysym _over _moved`))
	adjustable = all(placed, styled("", barStyle), plain(`value range adjustment changed action hovered unhovered released _over`))
	scrollable = all(placed,
		plain(`child_size mousewheel arrowkeys pagekeys draggable edgescroll scrollbars
			xadjustment yadjustment xinitial yinitial spacing transpose`),
		styled("side_", positionStyle, words("spacing")), styled("viewport_", positionStyle),
		styled("scrollbar_", positionStyle, barStyle), styled("vscrollbar_", positionStyle, barStyle))
	transformed = all(anyElement, styled("", transformProperties))
	stateImages = plain(`auto idle hover insensitive activate
		selected_idle selected_hover selected_insensitive selected_activate`)
)

// elementKind is what an element of a screen takes.
type elementKind struct {
	arguments  []string // What each positional argument is, for messages.
	container  bool
	properties propertySet
}

func leaf(properties propertySet, arguments ...string) elementKind {
	return elementKind{arguments: arguments, properties: properties}
}

func container(properties propertySet, arguments ...string) elementKind {
	return elementKind{arguments: arguments, container: true, properties: properties}
}

var (
	screenKind = container(plain(`tag modal zorder variant layer predict sensitive roll_forward style_prefix style_group`))
	useKind    = container(plain(`style_prefix style_group`))
)

var elements = map[string]elementKind{
	"add":         leaf(transformed, "a picture"),
	"areapicker":  container(all(placed, plain(`cols rows position changed finished persist`))),
	"bar":         leaf(adjustable),
	"button":      container(clickable),
	"dismiss":     leaf(all(placed, styled("", words("sound")), plain(`action modal keysym`))),
	"drag":        container(all(placed, styled("", buttonStyle), dragging)),
	"draggroup":   container(all(placed, plain(`min_overlap`))),
	"fixed":       container(boxed),
	"frame":       container(framed),
	"grid":        container(all(placed, styled("", gridStyle), plain(`transpose allow_underfull right_to_left bottom_to_top`)), "the number of columns", "the number of rows"),
	"hbox":        container(boxed),
	"hotbar":      leaf(adjustable, "an area"),
	"hotspot":     container(clickable, "an area"),
	"image":       leaf(transformed, "a picture"),
	"imagebutton": leaf(all(clickable, stateImages, plain(`image_style`))),
	"imagemap":    container(all(placed, stateImages, plain(`ground alpha cache`))),
	"input":       leaf(all(placed, styled("", textStyle), typing)),
	"key":         leaf(all(placed, plain(`action capture activate_sound`)), "the name of a key"),
	"label":       leaf(all(framed, captioned), "the text of the label"),
	"mousearea":   leaf(all(placed, plain(`hovered unhovered focus_mask _over _moved`))),
	"nearrect":    container(all(placed, plain(`rect prefer_top preferred_side invert_offsets`))),
	"null":        leaf(all(placed, plain(`width height`))),
	"on":          leaf(all(placed, plain(`action`)), "the name of an event"),
	"side":        container(all(placed, styled("", words("spacing"))), "the places of its children"),
	"text":        leaf(all(placed, styled("", textStyle), plain(`slow slow_done substitute scope _over`)), "the text to show"),
	"textbutton":  leaf(all(clickable, captioned), "the text of the button"),
	"timer":       leaf(all(placed, plain(`action repeat modal`)), "a number of seconds"),
	"transform":   container(transformed),
	"vbar":        leaf(adjustable),
	"vbox":        container(all(boxed, plain(`_over`))),
	"viewport":    container(scrollable),
	"vpgrid":      container(all(scrollable, styled("", gridStyle), plain(`cols rows allow_underfull`))),
	"window":      container(framed),
}

var (
	dragging = plain(`drag_name draggable droppable drag_raise drag_handle drag_joined drag_offscreen mouse_drop
		activated dragging dragged dropped drop_allowable snapped clicked alternate hovered unhovered`)
	typing = plain(`value length pixel_width allow exclude mask prefix suffix changed action
		copypaste caret_blink multiline arrowkeys`)
)
