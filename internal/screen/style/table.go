package style

import (
	"image/color"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/text"
	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// table maps the names of properties, without prefixes, to what they do.
type table map[string]entry

type entry struct {
	set        setter
	positional bool
}

// inert lists Ren'Py's properties that are accepted and change nothing here.
const inert = `adjust_spacing alt altruby_style antialias axis black_color box_align box_justify box_layout
	debug drop_shadow drop_shadow_color emoji_font enable_hover first_indent focus_rect keyboard_focus_insets font_features group_alt extra_alt hinting
	hyperlink_functions instance key_events language line_leading line_overlap_split mipmap modal mouse
	newline_indent outline_scaling prefer_emoji rest_indent ruby_line_leading ruby_style shaper slow_abortable
	slow_cps_multiplier slow_speed sound subpixel subtitle_width text_y_fudge textshader thumb_align thumb_shadow time_policy vertical`

var properties = sync.OnceValue(func() table {
	t := table{}
	t.addPosition()
	for name, e := range t {
		t[name] = entry{e.set, true}
	}
	t.addEdges("padding", func(l *Look) *Edges { return &l.Padding })
	t.addEdges("margin", func(l *Look) *Edges { return &l.Margin })
	t.addBoxes()
	t.addText()
	t.addButtons()
	t.addBars()
	t.add(inert, all())
	return t
})

// add gives a setter one or more names.
func (t table) add(names string, set setter) {
	for name := range strings.FieldsSeq(names) {
		t[name] = entry{set: set}
	}
}

func (t table) addPosition() {
	t.add("xpos", field(toLength, func(l *Look) *timeline.Length { return &l.Placement.XPos }))
	t.add("ypos", field(toLength, func(l *Look) *timeline.Length { return &l.Placement.YPos }))
	t.add("xanchor", field(toLength, func(l *Look) *timeline.Length { return &l.Placement.XAnchor }))
	t.add("yanchor", field(toLength, func(l *Look) *timeline.Length { return &l.Placement.YAnchor }))
	t.add("xoffset", field(toNumber, func(l *Look) *float64 { return &l.Placement.XOffset }))
	t.add("yoffset", field(toNumber, func(l *Look) *float64 { return &l.Placement.YOffset }))
	for axis, a := range [...]string{X: "x", Y: "y"} {
		pos, anchor := t[a+"pos"].set, t[a+"anchor"].set
		minimum := field(toLength, func(l *Look) *timeline.Length { return &l.Min[axis] })
		maximum := field(toLength, func(l *Look) *timeline.Length { return &l.Max[axis] })
		t.add(a+"align", all(pos, anchor))
		t.add(a+"center", all(pos, fixed(anchor, value.Float(0.5))))
		t.add(a+"minimum", minimum)
		t.add(a+"maximum", maximum)
		t.add(a+"size", all(minimum, maximum))
		t.add(a+"fill", field(toFlag, func(l *Look) *bool { return &l.Fill[axis] }))
	}
	for _, name := range []string{"pos", "anchor", "align", "offset", "minimum", "maximum", "xysize", "xycenter"} {
		each := strings.TrimPrefix(name, "xy")
		t.add(name, spread(errPair, t["x"+each].set, t["y"+each].set))
	}
	t.add("area", all(
		spread(errArea, t["xpos"].set, t["ypos"].set, t["xsize"].set, t["ysize"].set),
		fixed(all(t["xanchor"].set, t["yanchor"].set), value.Int(0)),
		fixed(all(t["xfill"].set, t["yfill"].set), value.Bool(true)),
	))
	t.add("clipping", field(toFlag, func(l *Look) *bool { return &l.Clip }))
}

func (t table) addEdges(name string, edges func(*Look) *Edges) {
	side := func(axis, end int) setter {
		return field(toLength, func(l *Look) *timeline.Length { return &edges(l)[axis][end] })
	}
	left, right, top, bottom := side(X, 0), side(X, 1), side(Y, 0), side(Y, 1)
	across, down := all(left, right), all(top, bottom)
	t.add("left_"+name, left)
	t.add("right_"+name, right)
	t.add("top_"+name, top)
	t.add("bottom_"+name, bottom)
	t.add("x"+name, across)
	t.add("y"+name, down)
	one, two, four := all(across, down), spread(errSides, across, down), spread(errSides, left, top, right, bottom)
	t.add(name, func(l *Look, v value.Value) error {
		switch items, ok := v.(value.Tuple); {
		case !ok:
			return one(l, v)
		case len(items) == 2:
			return two(l, v)
		}
		return four(l, v)
	})
}

func (t table) addBoxes() {
	t.add("background", field(toPicture, func(l *Look) *value.Value { return &l.Background }))
	t.add("foreground", field(toPicture, func(l *Look) *value.Value { return &l.Foreground }))
	t.add("size_group", field(toText, func(l *Look) *string { return &l.SizeGroup }))
	t.add("xfit", field(toFlag, func(l *Look) *bool { return &l.Fit[X] }))
	t.add("yfit", field(toFlag, func(l *Look) *bool { return &l.Fit[Y] }))
	t.add("fit_first", func(l *Look, v value.Value) error {
		fits, err := toFlag(v)
		l.FitFirst = [2]bool{X: fits && v != value.Str("height"), Y: fits && v != value.Str("width")}
		return err
	})
	t.add("xspacing", field(toNumber, func(l *Look) *float64 { return &l.Spacing[X] }))
	t.add("yspacing", field(toNumber, func(l *Look) *float64 { return &l.Spacing[Y] }))
	t.add("spacing box_spacing", all(t["xspacing"].set, t["yspacing"].set))
	t.add("first_spacing box_first_spacing", func(l *Look, v value.Value) (err error) {
		l.FirstSpacing, err = toNumber(v)
		l.HasFirstSpacing = v != value.None
		return err
	})
	t.add("box_wrap", field(toFlag, func(l *Look) *bool { return &l.Wrap }))
	t.add("box_wrap_spacing", field(toNumber, func(l *Look) *float64 { return &l.WrapSpacing }))
	t.add("box_reverse", field(toFlag, func(l *Look) *bool { return &l.Reverse }))
	t.add("order_reverse", field(toFlag, func(l *Look) *bool { return &l.OrderReverse }))
}

func (t table) addText() {
	t.add("font", field(toText, func(l *Look) *string { return &l.Text.Font }))
	t.add("size", field(toNumber, func(l *Look) *float64 { return &l.Text.Size }))
	t.add("color", colorField(func(l *Look) *color.NRGBA { return &l.Text.Color }))
	t.add("link_color", colorField(func(l *Look) *color.NRGBA { return &l.Text.LinkColor }))
	t.add("bold", field(toFlag, func(l *Look) *bool { return &l.Text.Bold }))
	t.add("italic", field(toFlag, func(l *Look) *bool { return &l.Text.Italic }))
	t.add("underline", field(toFlag, func(l *Look) *bool { return &l.Text.Underline }))
	t.add("strikethrough", field(toFlag, func(l *Look) *bool { return &l.Text.Strikethrough }))
	t.add("justify", field(toFlag, func(l *Look) *bool { return &l.Text.Justify }))
	t.add("outlines", field(toOutlines, func(l *Look) *[]text.Outline { return &l.Text.Outlines }))
	t.add("text_align textalign", field(toNumber, func(l *Look) *float64 { return &l.Text.Align }))
	t.add("line_spacing", field(toNumber, func(l *Look) *float64 { return &l.Text.LineSpacing }))
	t.add("kerning", field(toNumber, func(l *Look) *float64 { return &l.Text.Kerning }))
	t.add("min_width minwidth", field(toNumber, func(l *Look) *float64 { return &l.Text.MinWidth }))
	t.add("slow_cps", func(l *Look, v value.Value) (err error) {
		if _, flag := v.(value.Bool); flag {
			v = value.None
		}
		l.Speed, err = toNumber(v)
		return err
	})
	t.add("layout", func(l *Look, v value.Value) error {
		l.Text.Balance, l.NoWrap = v == value.Str("subtitle"), v == value.Str("nobreak")
		return nil
	})
	t.add("caret", func(l *Look, v value.Value) error {
		l.Caret, _ = toColor(v) // A picture leaves the plain caret.
		return nil
	})
}

func (t table) addButtons() {
	t.add("child", field(toPicture, func(l *Look) *value.Value { return &l.Child }))
	t.add("hover_sound", field(toText, func(l *Look) *string { return &l.HoverSound }))
	t.add("activate_sound", field(toText, func(l *Look) *string { return &l.ActivateSound }))
	t.add("focus_mask", field(toPicture, func(l *Look) *value.Value { return &l.FocusMask }))
	t.add("keyboard_focus", func(l *Look, v value.Value) error {
		l.NoKeyboardFocus = !(*value.Heap)(nil).Truth(v)
		return nil
	})
}

func (t table) addBars() {
	t.add("left_bar top_bar fore_bar", field(toPicture, func(l *Look) *value.Value { return &l.ForeBar }))
	t.add("right_bar bottom_bar aft_bar", field(toPicture, func(l *Look) *value.Value { return &l.AftBar }))
	t.add("base_bar", all(t["fore_bar"].set, t["aft_bar"].set))
	t.add("thumb", field(toPicture, func(l *Look) *value.Value { return &l.Thumb }))
	t.add("thumb_offset", field(toNumber, func(l *Look) *float64 { return &l.ThumbOffset }))
	t.add("left_gutter top_gutter fore_gutter", field(toNumber, func(l *Look) *float64 { return &l.ForeGutter }))
	t.add("right_gutter bottom_gutter aft_gutter", field(toNumber, func(l *Look) *float64 { return &l.AftGutter }))
	t.add("bar_vertical", field(toFlag, func(l *Look) *bool { return &l.Vertical }))
	t.add("bar_invert", field(toFlag, func(l *Look) *bool { return &l.Invert }))
	t.add("bar_resizing", field(toFlag, func(l *Look) *bool { return &l.Resizing }))
	t.add("unscrollable", field(toText, func(l *Look) *string { return &l.Unscrollable }))
}
