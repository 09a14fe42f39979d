package noveltyml

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
)

// maxFileSize is the largest file of markup, in bytes.
const maxFileSize = 8 << 20

// library is the assets of all of a game's markup.
type library struct {
	files  *assets.Assets
	assets []*node // Those in use, in the order of their files.
	byName map[string]*node
	faults diag.List
}

// read reads files of markup. Of namesakes with one version, the earlier file's is used.
func read(files *assets.Assets, paths []string) *library {
	l := &library{files: files, byName: map[string]*node{}}
	for _, path := range paths {
		for _, e := range l.elements(path) {
			if asset := l.check(e, ""); asset != nil {
				l.offer(asset)
			}
		}
	}
	l.assets = slices.DeleteFunc(l.assets, func(asset *node) bool { return l.byName[asset.text("name")] != asset })
	return l
}

// elements returns those of a file that should be assets.
func (l *library) elements(path string) []*Element {
	if info, err := fs.Stat(l.files, path); err == nil && info.Size() > maxFileSize {
		l.faults.Add(diag.Errorf(diag.File(path), "too-large", "a file of NoveltyML is at most %d MB", maxFileSize>>20))
		return nil
	}
	source, fault := diag.Read(l.files, path)
	if l.faults.Add(fault); source == nil {
		return nil
	}
	root, faults := Parse(source)
	if l.faults = append(l.faults, faults...); faults.HasErrors() {
		return nil // What seems wrong with its tags may only follow from these.
	}
	// A root with a name is meant as an asset, unless it is nothing like one.
	if root.Attribute("name") != nil && (forms[cmp.Or(olderTags[root.Tag], root.Tag)] != nil || diag.Closest(root.Tag, assetTags) != "") {
		return []*Element{root}
	}
	if len(root.Children) == 0 && len(root.Attributes) > 0 && slices.Contains(assetTags, root.Tag) {
		return []*Element{root}
	}
	return root.Children
}

// offer adds an asset, which is used unless a namesake has as high a version.
func (l *library) offer(asset *node) {
	name, version := asset.text("name"), get(asset, "version", 0.0)
	l.assets = append(l.assets, asset)
	switch rival := l.byName[name]; {
	case rival == nil || version > get(rival, "version", 0.0):
		l.byName[name] = asset
	case version == get(rival, "version", 0.0):
		l.faults.Add(diag.Warningf(asset.places["name"], "duplicate-asset", "another asset is named %q, so this one is left out; give the one to use a higher version", name).
			Note(rival.places["name"], "the other is here"))
	}
}

// names returns those of the assets that have one of some tags.
func (l *library) names(tags ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.byName)), func(name string) bool { return !slices.Contains(tags, l.byName[name].tag) })
}

// resource returns the asset of a name if it has a tag, or nil.
func (l *library) resource(tag, name string) *node {
	if asset := l.byName[name]; asset != nil && asset.tag == tag {
		return asset
	}
	return nil
}

// named returns the asset that an attribute names, or reports that there is none of its kind.
func (l *library) named(n *node, attribute, name, kind string, tags ...string) *node {
	switch asset := l.byName[name]; {
	case asset == nil:
		l.faults.Add(suggest(diag.Errorf(n.places[attribute], "unknown-asset", "there is no %s %q", kind, name), name, l.names(tags...)))
	case !slices.Contains(tags, asset.tag):
		l.faults.Add(diag.Errorf(n.places[attribute], "unknown-asset", "%q is no %s, but a <%s>", name, kind, asset.tag))
	default:
		return asset
	}
	return nil
}

// find returns the file that an attribute names. Novelty's paths begin with the folder
// Assets, which a game need not have.
func (l *library) find(n *node, attribute string) (string, bool) {
	from, written := n.places[attribute].Source.Name, strings.ReplaceAll(strings.TrimSpace(n.text(attribute)), `\`, "/")
	if file, ok := l.files.FindFrom(from, written); ok {
		return file, true
	}
	if top, rest, _ := strings.Cut(written, "/"); strings.EqualFold(top, "Assets") {
		if file, ok := l.files.FindFrom(from, rest); ok {
			return file, true
		}
	}
	return written, false
}
