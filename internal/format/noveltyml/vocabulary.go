package noveltyml

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/object"
)

// form is what a tag may have.
type form struct {
	attributes map[string]kind
	required   []string
	children   []string
}

// Sets of attributes that several tags share. Each is name:kind, and * marks one that is required.
const (
	ofAsset    = "name:text filter:text version:number "
	ofResource = ofAsset + "hidden:bool "
	ofObject   = ofAsset + `position:lengths size:lengths pivot:lengths parent-position:shares parent-size:shares
		rotation:angle scale:number color:color opacity:share blending:blending visible:bool pixelated:bool
		action:code enabled:code alt:text modal:bool `
	ofTurned  = "mirror:bool flip:bool "
	ofPicture = ofTurned + "animation:text animation-speed:number clip:clip "
	ofCanvas  = ofTurned + "shape:text "
	ofSet     = ofCanvas + "state:text transition:0|1|2|3|4 "
	ofText    = `text:text fit:bool align-x:left|center|right align-y:top|center|bottom speed:number
		font-size:number bold:bool italic:bool ideal:bool `
	ofFrames = "time:number loop:true|false|reverse "
	ofSwing  = "interval:number offset:number mode:linear|curve|sqrt|squared reverse:bool preview:bool "
	ofSlot   = "slot:count hide:bool "
)

// Lists of tags.
var (
	resourceTags = strings.Fields("Texture Animation Shape Audio Script Font")
	objectTags   = strings.Fields("Image Border Gradient Group Canvas SmartCanvas Set CanvasSet Button Slider Text SystemText Video Instance")
	assetTags    = slices.Concat(resourceTags, objectTags, []string{"Menu", "Prefab"})
	buttonLooks  = strings.Fields("Default Hover Pressed Disabled")
)

var traitAttributes = map[string]string{
	"AnimateRotation": ofSwing + "from:angle to:angle", "AnimateColor": ofSwing + "from:color to:color",
	"AnimateX": ofSwing + "from:number to:number", "AnimateY": ofSwing + "from:number to:number",
	"AnimateScale": ofSwing + "from:number to:number", "AnimateOpacity": ofSwing + "from:number to:number",
	"AnimateTextureX": ofSwing + "from:number to:number", "AnimateTextureY": ofSwing + "from:number to:number",
	"ConstantRotation": "speed:angle preview:bool",
	"ShowDialogue":     "", "ShowName": "", "ShowLog": "lines:count",
	"ShowOnWait": "", "ShowOnSkip": "", "ShowOnAutoPlay": "", "Portrait": "actor:text",
	"GameStateInfo": ofSlot + "type:0|1|2", "GameStateThumbnail": ofSlot,
}

// Traits returns the tag of every trait, sorted.
func Traits() []string { return slices.Sorted(maps.Keys(traitAttributes)) }

// Events returns the attribute of every event, such as on-mouse-click.
func Events() []string {
	var names []string
	for _, event := range object.Events() {
		names = append(names, attributeOf(event))
	}
	return names
}

func attributeOf(event string) string {
	var name strings.Builder
	for i, r := range event {
		if i > 0 && 'A' <= r && r <= 'Z' {
			name.WriteByte('-')
		}
		name.WriteRune(r)
	}
	return strings.ToLower(name.String())
}

// Older spellings, and what they are now.
var (
	olderTags       = map[string]string{"Template": "Prefab"}
	olderAttributes = map[string]string{"rgb": "color", "auto-position": "parent-position", "auto-size": "parent-size"}
)

// importTag stands for the <Script> in a prefab, which names a resource.
const importTag = "Prefab/Script"

var forms = vocabulary()

func vocabulary() map[string]*form {
	all := map[string]*form{}
	add := func(tags, attributes string, children ...string) {
		f := &form{attributes: map[string]kind{}, children: children}
		for entry := range strings.FieldsSeq(attributes) {
			name, k, _ := strings.Cut(entry, ":")
			name, required := strings.CutSuffix(name, "*")
			if f.attributes[name] = kind(k); required {
				f.required = append(f.required, name)
			}
		}
		for tag := range strings.FieldsSeq(tags) {
			all[tag] = f
		}
	}
	objects := func(others ...string) []string { return slices.Concat(objectTags, others) }
	shared := ofObject + strings.Join(Events(), ":text ") + ":text "
	addObject := func(tags, attributes string, children ...string) {
		add(tags, shared+attributes, objects(append(children, "Traits", "Behaviour", "Meta")...)...)
	}

	add("Meta", "author:text comment:text thumbnail:text class:actor|background|bgm|effect|vocal caption:text color:color")
	add("Texture", ofResource+"source*:text size:pair", "Meta")
	add("Audio Script Font", ofResource+"source*:text", "Meta")
	add("Animation", ofResource+ofFrames, "Frame", "Region", "Sequence", "Meta")
	add("Sequence", ofFrames+"name:text texture:text", "Frame", "Region")
	add("Frame", "rect*:rect time:number")
	add("Region", "rect*:rect columns:count from:count to:count time:number")
	add("Shape", ofResource+"type:strip|fan|list", "Point", "Meta")
	add("Point", "coord*:pair uv:pair mask-uv:pair")

	addObject("Image", ofPicture+"texture*:text shape:text", "Animation")
	addObject("Border", ofTurned+"texture*:text corners:pair")
	addObject("Gradient", ofPicture+"texture:text from:color to:color direction:right|left|up|down", "Stop", "Animation")
	add("Stop", "position:share color:color")
	addObject("Group", "")
	addObject("Canvas", ofCanvas+"canvas-size:extent", "Mask")
	addObject("SmartCanvas", ofTurned+"dynamic:bool", "Mask")
	addObject("Set", ofSet+"dynamic:bool", "State", "Mask")
	addObject("CanvasSet", ofSet+"canvas-size:extent", "State", "Mask")
	add("State", "name*:text", objectTags...)
	add("Mask", "texture*:text rect:rect")
	addObject("Button", "text:text", append(slices.Clone(buttonLooks), "Label")...)
	add("Default Hover Pressed Disabled Bar Thumb", "", objectTags...)
	addObject("Slider", "from:number to:number value:number variable:text function:text", "Bar", "Thumb")
	addObject("Text", ofText+"font*:text animation:0|1|2|3")
	addObject("SystemText", ofText+"font*:text animation:0|1")
	addObject("Label", ofText+"font:text animation:0|1|2|3")
	addObject("Video", ofCanvas+"channel*:0|1|2|3")
	// An Instance takes the attributes of whatever it names.
	addObject("Instance", "of*:text")

	add("Traits", "", Traits()...)
	for trait, attributes := range traitAttributes {
		add(trait, attributes)
	}
	add("Behaviour", "type*:spin|wait_indicator|game_text speed:angle preview:bool mode:0|1|2")

	add("Menu", ofAsset, objects("Buttons", "Meta")...)
	add("Buttons", "button*:text size:lengths spacing:number position:lengths")
	add("Prefab", ofAsset+"modal:bool", objects("Layer", "Script", "Meta")...)
	add("Layer", "name*:text bottom:bool exclusive:bool global:bool locked:bool", objectTags...)
	add(importTag, "name*:text")
	return all
}
