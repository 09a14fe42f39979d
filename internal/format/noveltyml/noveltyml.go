// Package noveltyml reads NoveltyML, the markup of scene objects.
//
// Its assets are written out as Novella script: objects as images, traits as
// transforms, and whatever takes input as screens. The parser of scripts reads that,
// with each line placed at the tag that it came from.
package noveltyml

import (
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/emit"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
)

// IsMarkup reports whether a file is NoveltyML, by its name.
func IsMarkup(file string) bool { return strings.EqualFold(path.Ext(file), ".nml") }

// Lower makes one script of all the markup among a game's files. scripts are the game's
// others, whose images it may use, and handled says whether an object script may handle an
// event of the objects of a name. The result is nil if there is no markup, or if there are errors.
func Lower(files *assets.Assets, scripts []*story.Script, handled func(name, event string) bool) (*story.Script, diag.List) {
	all := files.ByRank()
	paths := slices.DeleteFunc(slices.Clone(all), func(file string) bool { return !IsMarkup(file) })
	if len(paths) == 0 {
		return nil, nil
	}
	w := &lowering{
		library: read(files, paths), images: stage.NewCatalog(all, false), layered: map[string]bool{},
		handled: handled,
		keys:    map[string]int{}, constants: map[string]string{}, declared: map[string]bool{}, reused: map[string]bool{},
		resolved: map[*node]*node{}, textures: map[*node]string{}, shapes: map[*node]string{}, fonts: map[string]font{},
	}
	if !slices.ContainsFunc(w.faults, func(d *diag.Diagnostic) bool { return d.Code == "bad-markup" && d.Severity == diag.Error }) {
		w.learn(scripts)
		w.write()
	}
	faults := emit.WithoutRepeats(w.faults)
	if faults.Sort(); faults.HasErrors() {
		return nil, faults
	}
	lowered, found := script.Parse(w.Source(paths[0]))
	lowered.Library, lowered.Fonts = true, map[string]string{}
	for name, f := range w.fonts {
		lowered.Fonts[name] = f.path
	}
	return lowered, append(faults, found...)
}

// lowering writes the script of a library.
type lowering struct {
	*library
	emit.Writer

	images   *stage.Catalog  // Those that the game has apart from its markup.
	layered  map[string]bool // The tags of its layered images.
	declared map[string]bool // Its variables.
	handled  func(name, event string) bool

	textures, shapes map[*node]string
	fonts            map[string]font
	constants        map[string]string // By what they hold.

	keys     map[string]int // How many things have wanted each.
	resolved map[*node]*node
	reused   map[string]bool // The assets that an Instance names.
	planting *node           // The outermost object being written out.
	parts    int

	placesPortraits bool
	hasWindow       bool // A script defines the screen say.
}

// learn notes what the game's other scripts define.
func (w *lowering) learn(scripts []*story.Script) {
	for _, s := range scripts {
		for _, definition := range s.Definitions {
			switch d := definition.(type) {
			case *story.Image:
				w.images.Define(d.Name, nil)
			case *story.LayeredImage:
				w.layered[d.Name[0]] = true
			case *story.Screen:
				w.hasWindow = w.hasWindow || d.Name == "say"
			case *story.Default:
				w.declared[d.Name] = true
			case *story.Define:
				w.declared[d.Name] = true
			}
		}
	}
}
