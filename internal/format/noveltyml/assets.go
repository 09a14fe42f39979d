package noveltyml

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/builtin"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/bmfont"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
)

// write writes every asset: first the resources, which the others use.
func (w *lowering) write() {
	w.Line("init offset = -10") // So the game's scripts replace what they define again.
	keys := map[*node]string{}
	for _, asset := range w.assets {
		if w.At = asset.place(); slices.Contains(resourceTags, asset.tag) {
			w.writeResource(asset)
		} else {
			keys[asset] = w.claim(identifier(asset.text("name")))
		}
	}
	var windows []window
	styled := false
	for _, asset := range w.assets {
		switch key := keys[asset]; {
		case key == "":
		case asset.tag == "Prefab":
			windows = append(windows, window{asset, key, w.writePrefab(asset, key)})
		case asset.tag == "Menu":
			if w.writeMenu(asset, key) && !styled {
				styled = true
				w.standFor("choice", "items", key)
			}
		default:
			windows = append(windows, window{asset, key, w.writeObject(asset, key)})
		}
	}
	w.writeWindows(slices.DeleteFunc(windows, func(found window) bool { return len(found.roots) == 0 }))
}

// standFor makes a screen replace a built-in one.
func (w *lowering) standFor(builtIn, parameters, screen string) {
	if screen != builtIn {
		w.Block("screen "+builtIn+"("+parameters+")", func() { w.Line("use %s(%s)", screen, parameters) })
	}
}

// font is a font file, with the size at which its letters were drawn if it is a bitmap.
type font struct {
	path string
	size float64
}

func (w *lowering) writeResource(asset *node) {
	name := asset.text("name")
	if asset.tag == "Shape" {
		w.shapes[asset] = w.shape(asset)
	}
	if !asset.has("source") {
		return
	}
	path, found := w.find(asset, "source")
	if !found && asset.tag != "Audio" { // Lint finds that, as it does any missing sound.
		code := "missing-file"
		if asset.tag == "Texture" {
			code = "missing-texture"
		}
		w.faults.Add(diag.Warningf(asset.places["source"], code, "there is no file %q", path))
	}
	if wanted := wantedSource(asset.tag, path); found && wanted != "" {
		w.faults.Add(diag.Errorf(asset.places["source"], "bad-attribute", "%q is not %s", path, wanted))
	}
	switch meta := asset.child("Meta"); {
	case asset.tag == "Texture" && !found:
		w.textures[asset] = missing(name)
	case asset.tag == "Texture":
		w.textures[asset] = file(path)
		if meta != nil && meta.text("class") == "background" {
			w.Line("image %s = %s", word(name), file(path))
		}
	case asset.tag == "Audio":
		w.Line("define audio.%s = %s", identifier(name), emit.Literal(path))
	case asset.tag == "Font" && found:
		w.fonts[name] = w.readFont(path)
	}
}

// wantedSource says what the file of a resource should have been, or "" if its name suits.
func wantedSource(tag, file string) string {
	switch extension := strings.ToLower(path.Ext(file)); {
	case tag == "Texture" && !assets.IsPicture(file):
		return "a picture"
	case tag == "Script" && extension != ".as":
		return "an object script, whose name ends in .as"
	case tag == "Font" && !slices.Contains([]string{".fnt", ".ttf", ".otf", ".ttc"}, extension):
		return "a font: a .fnt, .ttf, .otf or .ttc file"
	}
	return ""
}

func (w *lowering) readFont(path string) font {
	if !bmfont.IsFont(path) {
		return font{path: path}
	}
	read, fault := bmfont.Read(w.files, path)
	if w.faults.Add(fault); read == nil {
		return font{}
	}
	return font{path, float64(read.Size)}
}

// font returns the file that a text names as its font, or "" for the game's own.
func (w *lowering) font(text *node) (path string, size float64) {
	name := cmp.Or(text.text("font"), "default")
	if w.resource("Font", name) != nil || name == "default" {
		return w.fonts[name].path, w.fonts[name].size
	}
	if path, ok := w.find(text, "font"); ok {
		f := w.readFont(path)
		return f.path, f.size
	}
	w.faults.Add(suggest(diag.Warningf(text.places["font"], "missing-font",
		"the game has no font %q, so its default is used; installed fonts are not, since players may lack them", name), name, w.names("Font")))
	return "", 0
}

// writeTree writes a tree's constants, its image and its controls.
func (w *lowering) writeTree(root *thing) {
	w.define(root)
	w.image(root.key, root)
	w.declare(root)
	w.windowStyles(root)
	root.controlled = w.controls(root)
}

// image names a tree. The states of its Sets are its attributes.
func (w *lowering) image(name string, root *thing) {
	sets := slices.DeleteFunc(root.family(), func(t *thing) bool { return !t.follows || len(t.states()) == 0 })
	if w.At = root.place(); len(sets) == 0 {
		w.Line("image %s = %s", name, root.constant())
		return
	}
	w.Block("layeredimage "+name, func() {
		w.Line("always %s", root.constant())
		for _, set := range sets {
			w.At = set.place()
			w.Block("group "+set.key, func() {
				for _, state := range set.states() {
					w.Line("attribute %s null", state)
				}
			})
		}
	})
}

func (t *thing) inWindow() bool { return t.holds("ShowDialogue") || t.holds("ShowName") }

// writeObject returns the object's tree if it belongs in a dialogue window.
func (w *lowering) writeObject(asset *node, key string) []*thing {
	root := w.plant(asset, key, asset.text("name"))
	if root == nil {
		return nil
	}
	w.writeTree(root)
	portrait := root.trait("Portrait")
	if portrait != nil {
		w.image("side "+identifier(get(portrait, "actor", key)), root)
		w.placesPortraits = w.placesPortraits || root.positioned()
	}
	if meta := root.child("Meta"); meta != nil && meta.text("class") == "actor" {
		w.actor(root, meta, portrait != nil && !portrait.has("actor"))
	}
	if root.inWindow() {
		return []*thing{root}
	}
	w.At = root.place()
	w.ownScreen(key, root.node, []*thing{root})
	return nil
}

func (w *lowering) actor(root *thing, meta *node, onlyPortrait bool) {
	if _, taken := builtin.Lookup(root.key); taken || script.IsReserved(root.key) {
		w.faults.Add(diag.Errorf(root.places["name"], "bad-attribute", "an actor cannot be named %s, which means something else in a script", root.key))
	}
	c := &call{}
	if c.text("image", root.key); meta.has("color") {
		c.set("color", get(meta, "color", white).literal())
	}
	c.flag("side_image", onlyPortrait)
	caption := verbatim(root.text("name"))
	if w.At = meta.place(); !w.declared[root.key] {
		w.Line("define %s = Character(_(%s), %s)", root.key, emit.Literal(get(meta, "caption", caption)), strings.Join(c.keywords, ", "))
	}
}

// Where the layers of a prefab stand among the images that a story shows, which are at 0.
const (
	bottomZOrder = -200
	underZOrder  = -100
	overZOrder   = 100
)

// writePrefab returns the trees of the prefab that belong in a dialogue window.
func (w *lowering) writePrefab(prefab *node, key string) (inWindow []*thing) {
	var roots []*thing
	var parts []string
	tags := map[string]bool{}
	for i, child := range prefab.children {
		layer := &node{children: []*node{child}}
		switch child.tag {
		case "Layer":
			layer = child
		case importTag:
			w.named(child, "name", child.text("name"), "script", "Script")
		}
		group := identifier(get(layer, "name", key))
		for n, item := range layer.children {
			if !item.isObject() {
				continue
			}
			tag := identifier(cmp.Or(item.text("name"), item.text("of"), group+"_"+strconv.Itoa(n+1)))
			root := w.plant(item, w.claim(key+"__"+tag))
			if root == nil {
				continue
			}
			root.laidOut = true
			if w.writeTree(root); root.inWindow() {
				inWindow = append(inWindow, root)
				continue
			}
			if tags[tag] || tag == key {
				tag = root.key
			}
			tags[tag], roots = true, append(roots, root)
			parts = append(parts, fmt.Sprintf("_Part(%q, tag=%q, layer=%q, zorder=%d, lasting=%s, exclusive=%s)", root.key, tag, group,
				zorder(layer, prefab.children[i+1:]), emit.Boolean(get(layer, "global", false)), emit.Boolean(get(layer, "exclusive", false))))
		}
	}
	w.At = prefab.place()
	if w.Line("image %s = _Scenery(%s)", key, strings.Join(parts, ", ")); len(roots) > 0 || len(inWindow) == 0 {
		w.ownScreen(key, prefab, roots)
	}
	return inWindow
}

// zorder places a layer that others follow in its prefab. A global layer meets later
// scenes, so it must be either under or over whatever they show.
func zorder(layer *node, following []*node) int {
	switch {
	case get(layer, "bottom", false):
		return bottomZOrder
	case !get(layer, "global", false):
		return 0
	case slices.ContainsFunc(following, func(n *node) bool {
		return n.isObject() || n.tag == "Layer" && !get(n, "global", false) && !get(n, "bottom", false)
	}):
		return underZOrder
	}
	return overZOrder
}

// writeMenu reports whether the menu is sound.
func (w *lowering) writeMenu(menu *node, key string) bool {
	buttons := menu.child("Buttons")
	if buttons == nil {
		w.faults.Add(diag.Errorf(menu.place(), "missing-attribute", "a <Menu> needs <Buttons> with the attribute button"))
		return false
	}
	asset := w.named(buttons, "button", buttons.text("button"), "button", "Button", "Instance")
	if asset != nil {
		asset, _ = w.resolve(asset, []string{asset.text("name")})
	}
	if asset == nil {
		return false
	}
	asset = asset.copy()
	for _, name := range [...]string{"name", "position", "parent-position", "enabled"} {
		delete(asset.values, name)
	}
	if buttons.has("size") {
		asset.values["size"] = buttons.values["size"]
		delete(asset.values, "parent-size")
	}
	behind := menu.copy()
	behind.tag, behind.values["size"] = "Group", []length{{1, true}, {1, true}}
	back, button := w.plant(behind, key), w.plant(asset, w.claim(key+"_button"), buttons.text("button"))
	if back.laidOut, button.choice = true, true; !slices.ContainsFunc(button.family(), func(t *thing) bool { return t.caption == button }) {
		w.faults.Add(diag.Errorf(buttons.places["button"], "bad-attribute", "%q must be a <Button> with a <Label> or a <Text> to show the choice", buttons.text("button")))
	}
	w.writeTree(back)
	w.define(button)
	w.menu(back, buttons, button)
	return true
}

// window is the trees of one asset that belong in a dialogue window.
type window struct {
	asset *node
	key   string
	roots []*thing
}

func (found window) holds(trait string) bool {
	return slices.ContainsFunc(found.roots, func(root *thing) bool { return root.holds(trait) })
}

// writeWindows writes a screen for each asset that shows dialogue. The first that is no
// part of another is the game's.
func (w *lowering) writeWindows(windows []window) {
	alone := func(found window) bool { return !w.reused[found.asset.text("name")] }
	plate := slices.IndexFunc(windows, func(found window) bool { return alone(found) && !found.holds("ShowDialogue") })
	chosen := false
	for _, found := range windows {
		if !found.holds("ShowDialogue") {
			continue
		}
		if !found.holds("ShowName") && plate >= 0 {
			found.roots = slices.Concat(found.roots, windows[plate].roots)
		}
		name := found.key
		if found.asset.tag == "Prefab" {
			name += "_window"
		}
		if w.window(name, found.roots); alone(found) && !chosen {
			chosen = true
			w.standFor("say", "who, what, side_image", name)
			w.textSpeed(found.roots)
			if !w.hasWindow {
				w.question(found.roots)
			}
		}
	}
}

// textSpeed makes the speed of the window's line the game's, until the player chooses.
func (w *lowering) textSpeed(roots []*thing) {
	const fastest = 1000
	for _, root := range roots {
		for _, t := range root.family() {
			if !t.isText() || t.trait("ShowDialogue") == nil {
				continue
			}
			if w.At = t.place(); t.text("animation") == "0" {
				w.Line("define config.text_speed = 0")
			} else if t.has("speed") {
				w.Line("define config.text_speed = %s", decimal(min(max(get(t.node, "speed", 0.0), 0), fastest)))
			}
			return
		}
	}
}
