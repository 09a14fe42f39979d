package workspace

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Palette is what an author may choose from without typing its name. Each list is sorted.
type Palette struct {
	Speakers    []Speaker    `json:"speakers"`
	Pictures    []Picture    `json:"pictures"`
	Sounds      []Sound      `json:"sounds"`
	Variables   []Remembered `json:"variables"`
	Transitions []string     `json:"transitions"`
	Positions   []string     `json:"positions"`
	Channels    []string     `json:"channels"`
	Labels      []string     `json:"labels"`
	Languages   []string     `json:"languages"`
	// Files are the game's files by kind: picture, sound, movie or font.
	Files map[string][]string `json:"files"`
}

// Speaker is a character that the scripts define.
type Speaker struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Color       string   `json:"color"`
	Tag         string   `json:"tag"` // Of the pictures that a line may change.
	Expressions []string `json:"expressions"`
}

// Picture is an image, by the name that a script would show it by.
type Picture struct {
	Name       string `json:"name"`
	Background bool   `json:"background"`
	// Piece says that it is there to make up a layered image, an object or a menu.
	Piece bool `json:"piece"`
	// Looks are the attributes of a layered image, or the states of an object.
	Looks []string `json:"looks"`
}

// Sound is a sound file.
type Sound struct {
	File  string `json:"file"`
	Alias string `json:"alias"` // A name that plays the whole file, if it has one.
}

// Remembered is a variable that the story may change.
type Remembered struct {
	Name string `json:"name"`
	Type string `json:"type"` // Of its default: flag, number, text, or other.
}

// Palette returns the choices of the latest version of the game that could be defined.
func (p *Project) Palette() Palette {
	p.check()
	palette := Palette{
		Transitions: slices.DeleteFunc(namesOf(p.transitions()), isSetting), Positions: namesOf(p.transforms()), Channels: namesOf(p.channels()),
		Variables: p.remembered(), Files: map[string][]string{},
	}
	for _, file := range p.files.Paths() {
		if kind := assets.KindOf(file); kind != "" {
			palette.Files[kind] = append(palette.Files[kind], file)
		}
	}
	if p.game != nil {
		palette.Labels, palette.Languages = slices.Sorted(maps.Keys(p.game.Story.Labels)), p.game.Languages()
		palette.Speakers, palette.Pictures, palette.Sounds = p.cast(), p.pictures(), p.aliased(palette.Files["sound"])
	}
	return palette
}

func isSetting(name string) bool { return strings.HasPrefix(name, "config.") }

func namesOf(found []Completion) (names []string) {
	for _, c := range found {
		names = append(names, c.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *Project) cast() (speakers []Speaker) {
	for _, id := range namesOf(p.speakers()) {
		character := p.character(id)
		if readyMade, _ := p.game.ReadyMade(id); readyMade == value.Value(character) {
			continue
		}
		s := Speaker{
			ID: id, Name: character.Text("name", ""), Tag: character.Text("image", ""),
			Color: character.Text("who_color", character.Text("color", "")),
		}
		s.Expressions = p.game.Catalog.Attributes(s.Tag)
		speakers = append(speakers, s)
	}
	return speakers
}

// pictures lists each image once, though a file may give it two names.
func (p *Project) pictures() (pictures []Picture) {
	backgrounds := map[string]bool{"black": true, "white": true}
	shown := map[string]bool{}
	for _, script := range p.game.Story.Scripts {
		for statement := range script.Body.All() {
			switch s := statement.(type) {
			case *story.Scene:
				if len(s.Image.Name) > 0 {
					backgrounds[s.Image.Name[0]], shown[s.Image.Name[0]] = true, true
				}
			case *story.Show:
				if len(s.Image.Name) > 0 {
					shown[s.Image.Name[0]] = true
				}
			}
		}
	}
	for _, speaker := range p.cast() {
		shown[speaker.Tag] = true
	}
	// The better name has a tag that is in use, then attributes, then fewer words.
	rank := func(name string) (rank int) {
		words := strings.Fields(name)
		if !shown[words[0]] {
			rank += 200
		}
		if len(words) == 1 {
			rank += 100
		}
		return rank + len(words)
	}
	names := p.game.Catalog.Names()
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	listed, isPiece := map[string]bool{}, p.pieces()
	for _, image := range story.Defined[*story.Image](p.game.Story) {
		// A file whose own name is defined again, as at another size, goes by that name alone.
		source, _ := p.game.Catalog.Source(image.Name, nil)
		record, _ := source.(*value.Record)
		if file := FileOf(source); record.Type() != "Image" && slices.Contains(stage.NewCatalog([]string{file}, false).Names(), strings.Join(image.Name, " ")) {
			listed[file] = true
		}
	}
	for _, name := range names {
		words := strings.Fields(name)
		if words[0] == "gui" && !shown["gui"] {
			continue // The parts of a Ren'Py game's menus.
		}
		picture := Picture{Name: name, Background: backgrounds[words[0]] || stage.IsBackdropTag(words[0])}
		source, _ := p.game.Catalog.Source(words, nil)
		if record, _ := source.(*value.Record); record.Type() == "Image" {
			file := record.Text("file", "")
			if listed[file] {
				continue
			}
			listed[file], picture.Piece = true, !shown[words[0]] && !picture.Background && isPiece(file)
		} else if len(words) == 1 && !slices.ContainsFunc(names, func(other string) bool { return strings.HasPrefix(other, name+" ") }) {
			picture.Looks = p.game.Catalog.Attributes(name)
		}
		pictures = append(pictures, picture)
	}
	slices.SortFunc(pictures, func(a, b Picture) int { return cmp.Compare(a.Name, b.Name) })
	return pictures
}

// FileOf returns the name that a source gives of the one file that it shows, or "".
func FileOf(source value.Value) string {
	switch record, _ := source.(*value.Record); record.Type() {
	case "Image":
		return record.Text("file", "")
	case "Transform":
		return FileOf(record.Get("child"))
	}
	file, _ := source.(value.Str)
	return string(file)
}

// UsesOfPicture returns every use of an image of the palette, with any of its looks.
func (p *Project) UsesOfPicture(picture Picture) (found []Use) {
	if len(picture.Looks) == 0 {
		return p.Uses(Symbol{Image, picture.Name})
	}
	for use := range p.uses(Image) {
		if tag, _, _ := strings.Cut(p.resolve(use).Name, " "); tag == picture.Name {
			found = append(found, use)
		}
	}
	return found
}

// pieces returns a test of whether a script or an object names a file, or a layered image finds it.
func (p *Project) pieces() func(file string) bool {
	named := map[string]bool{}
	for use := range p.uses(File) {
		named[assets.Key(use.Name)], named[assets.Key("images/"+use.Name)] = true, true
	}
	layered := story.Defined[*story.LayeredImage](p.game.Story)
	return func(file string) bool {
		return named[assets.Key(file)] || named[assets.InnerKey(file)] || slices.ContainsFunc(layered, func(l *story.LayeredImage) bool {
			return strings.HasPrefix(path.Base(assets.Key(file)), assets.Key(strings.Join(l.Name, "_"))+"_")
		})
	}
}

var plainName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

func (p *Project) aliased(files []string) (sounds []Sound) {
	aliases := map[string]string{}
	for _, alias := range namesOf(p.sounds()) {
		if file, ok := p.constant("audio." + alias).(value.Str); ok && plainName.MatchString(alias) {
			aliases[string(file)] = alias
		}
	}
	for _, file := range files {
		sounds = append(sounds, Sound{file, aliases[file]})
	}
	return sounds
}

// remembered has the variables with a default, and those that a line assigns.
func (p *Project) remembered() (variables []Remembered) {
	types := map[string]string{}
	for use := range p.uses(Variable) {
		if use.Role == Sets && p.constant(use.Name) == nil {
			types[use.Name] = "other"
		}
	}
	for _, s := range p.parsed() {
		for _, definition := range s.Definitions {
			if d, ok := definition.(*story.Default); ok {
				types[d.Name] = typeOf(d.Value)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(types)) {
		variables = append(variables, Remembered{name, types[name]})
	}
	return variables
}

func typeOf(e *expr.Expr) string {
	switch v, _ := e.Literal(); v.(type) {
	case value.Bool:
		return "flag"
	case value.Int, value.Float:
		return "number"
	case value.Str:
		return "text"
	}
	return "other"
}
