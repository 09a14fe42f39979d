package studio

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/workspace"
)

var assetRoutes = []route{
	query("assets.list", listAssets),
	query("assets.uses", usesOfAsset),
	change("assets.import", "Import", importAssets),
	slow("assets.misfits", findMisfits),
	change("assets.fit", "Fit to the stage", fitPictures),
	change("assets.delete", "Delete file", deleteAsset),
}

// asset is one entry of the library.
type asset struct {
	// Name is an image's, or else a file's path.
	Name string `json:"name"`
	Kind string `json:"kind"` // background, figure, object, prefab, piece, sound, movie, font or package.
	// File holds the asset, unless a script defines it.
	File    string `json:"file"`
	Package string `json:"package"` // The package or the archive that holds the file.
	Bytes   int64  `json:"bytes"`
	Unused  bool   `json:"unused"`
}

// absence is something that the story asks for and the game lacks.
type absence struct {
	Problem problem `json:"problem"`
	Name    string  `json:"name"` // What a file must be imported as to mend it, if one can.
}

type library struct {
	Assets  []asset   `json:"assets"`
	Missing []absence `json:"missing"`
}

func listAssets(p *project, _ none) (library, error) {
	return cached(p, "library", func() (l library) {
		unused, listed := map[string]bool{}, map[string]bool{}
		for _, d := range p.workspace.Diagnostics() {
			switch d.Code {
			case "unused-file":
				unused[d.Span.Source.Name] = true
			case "unknown-image", "missing-file", "missing-texture", "unknown-attribute", "bad-media":
				a := absence{Problem: problemOf(d)}
				if rest, ok := strings.CutPrefix(d.Message, "there is no "); ok {
					_, rest, _ = strings.Cut(rest, `"`)
					a.Name, _, _ = strings.Cut(rest, `"`)
				}
				l.Missing = append(l.Missing, a)
			}
		}
		add := func(name, kind, file string) {
			a := asset{Name: name, Kind: kind, File: file, Unused: unused[file]}
			if info, err := fs.Stat(p.workspace.Files(), file); err == nil {
				a.Bytes = info.Size()
			}
			a.Package, _ = assets.Split(file)
			l.Assets, listed[file] = append(l.Assets, a), true
		}
		palette := paletteOf(p)
		objects, parts := objectFiles(p)
		for _, picture := range palette.Pictures {
			file := fileOfImage(p, picture.Name)
			switch name := picture.Name; {
			case parts[name]:
			case len(p.workspace.Game().Catalog.Parts(name)) > 0:
				add(name, "prefab", objects[name])
			case objects[name] != "" && file == "":
				add(name, "object", objects[name])
			case picture.Background:
				add(name, "background", file)
			case picture.Piece:
				add(name, "piece", file)
			default:
				add(name, "figure", file)
			}
		}
		for _, kind := range []string{"picture", "sound", "movie", "font"} {
			for _, file := range palette.Files[kind] {
				if !listed[file] {
					add(file, strings.Replace(kind, "picture", "piece", 1), file)
				}
			}
		}
		for _, a := range slices.Clone(l.Assets) {
			if a.Package != "" && !listed[a.Package] {
				l.Assets, listed[a.Package] = append(l.Assets, asset{Name: a.Package, Kind: "package", File: a.Package}), true
			}
		}
		return l
	}), nil
}

// objectFiles returns the markup that defines each image, and which images are only parts of prefabs.
func objectFiles(p *project) (files map[string]string, parts map[string]bool) {
	g := p.workspace.Game()
	if g == nil {
		return nil, nil
	}
	files, parts = map[string]string{}, map[string]bool{}
	for _, definition := range g.Story.Definitions {
		var name []string
		switch d := definition.(type) {
		case *story.Image:
			name = d.Name
		case *story.LayeredImage:
			name = d.Name
		}
		if file := definition.Place().Position().File; name != nil && noveltyml.IsMarkup(file) {
			files[strings.Join(name, " ")] = file
			for _, part := range g.Catalog.Parts(name[0]) {
				parts[part.Text("image", "")] = true
			}
		}
	}
	return files, parts
}

// fileOfImage returns the file that is the whole of an image, or "".
func fileOfImage(p *project, name string) string {
	source, _ := p.workspace.Game().Catalog.Source(strings.Fields(name), nil)
	found, _ := p.workspace.Files().Find(workspace.FileOf(source))
	return found
}

// usesOfAsset returns the lines that name an asset, each with its text as the message.
func usesOfAsset(p *project, a asset) (uses []problem, _ error) {
	var found []workspace.Use
	for _, picture := range paletteOf(p).Pictures {
		if picture.Name == a.Name {
			found = p.workspace.UsesOfPicture(picture)
		}
	}
	if a.File != "" {
		found = append(found, p.workspace.Uses(workspace.Symbol{Kind: workspace.File, Name: a.File})...)
	}
	for _, use := range found {
		at := use.Span.Position()
		uses = append(uses, problem{File: at.File, Line: at.Line, Message: use.Line()})
	}
	return slices.Compact(uses), nil
}

func deleteAsset(t *transaction, a asset) (none, error) {
	t.title = "Delete " + a.File
	// A package that is being made is a folder.
	var inside []string
	for file := range t.stamps {
		if holder, _ := assets.Split(file); holder == a.File && strings.HasPrefix(file, holder+"/") {
			inside = append(inside, file)
		}
	}
	if len(inside) == 0 {
		return none{}, t.remove(a.File)
	}
	for _, file := range inside {
		if err := t.remove(file); err != nil {
			return none{}, err
		}
	}
	return none{}, nil
}
