package builtin

import (
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/value"
)

func (t table) addImages() {
	for kind, signature := range map[string]string{
		"Solid":              "color",
		"Panel":              "color radius? border? border_color?",
		"Gradient":           "start end horizontal?",
		"Level":              "map",
		"Null":               "width? height?",
		"Text":               "text",
		"Placeholder":        "base? full? flip? text?",
		"Frame":              "child left? top? right? bottom?",
		"Tile":               "child",
		"Fixed":              "*children",
		"HBox":               "*children",
		"VBox":               "*children",
		"AlphaMask":          "child mask",
		"DynamicImage":       "name",
		"Movie":              "play?",
		"SnowBlossom":        "child count? border? xspeed? yspeed? start? fast? horizontal?",
		"Particles":          "child count?",
		"DynamicDisplayable": "function *arguments",
	} {
		t.constructor(kind, kind, signature)
	}
	for _, name := range [...]string{"Image", "im.Image"} {
		t.constructor(name, "Image", "file")
	}
	for _, name := range [...]string{"Composite", "LiveComposite"} {
		t.paired(name, "Composite", "size *parts")
	}
	t.paired("im.Composite", "im.Composite", "size *parts")
	for _, name := range [...]string{"ConditionSwitch", "ShowingSwitch"} {
		t.paired(name, name, "*parts")
	}
	t.constructor("Animation", "Animation", "*parts")
	t.constructor("LiveTile", "Tile", "child")
	t.constructor("im.Tile", "Tile", "child xysize?")
	t.constructor("LayeredImageProxy", "LayeredImageProxy", "name transform?")
	t.derive("Borders", "left top right bottom pad_left? pad_top? pad_right? pad_bottom?", makeBorders)
	// What NoveltyML is lowered to.
	t.constructor("_Object", object.Kind, "picture? *children")
	t.constructor("_Scenery", "Scenery", "*parts")
	t.constructor("_Missing", "Missing", "name")
	t.constructor("_Part", "Part", "image")
	t.addFilters()
}

// paired adds a constructor whose parts come in twos.
func (t table) paired(name, kind, signature string) {
	t.derive(name, signature, func(args *value.Record) (value.Value, error) {
		if parts, _ := args.Get("parts").(value.Tuple); len(parts)%2 != 0 {
			return nil, expr.Errorf("TypeError", "%s() takes its arguments in pairs, and the last lacks its image", name)
		}
		return value.NewRecord(kind, args.Fields...), nil
	})
}

func makeBorders(args *value.Record) (value.Value, error) {
	var padding value.Tuple
	for _, side := range [...]string{"left", "top", "right", "bottom"} {
		padding = append(padding, value.Int(args.Number(side, 0)+args.Number("pad_"+side, 0)))
	}
	return args.With("padding", padding), nil
}
