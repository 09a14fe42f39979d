package studio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	media "github.com/novella-vn/novella/internal/media/picture"
	"github.com/novella-vn/novella/internal/stage"
)

type upload struct {
	Path string `json:"path"` // Its name, after those of any folders that were dropped.
	Data []byte `json:"data"`
}

type importRequest struct {
	Files []upload `json:"files"`
	// Folder, such as images/ada, is where pictures go in place of a guess.
	Folder string `json:"folder"`
	// As is the missing image or file that the one upload is to be.
	As string `json:"as"`
	// Clash says what to do with a name that is taken: "replace", "keep" both, or, if empty, nothing yet.
	Clash string `json:"clash"`
}

type imported struct {
	Path  string `json:"path"`
	Image string `json:"image"` // Empty for what is no picture.
}

type importResult struct {
	Imported []imported `json:"imported"`
	Skipped  []string   `json:"skipped"` // A sentence for each file that was left out.
	// Clashes are the files that are in the way. If there are any, nothing was imported.
	Clashes []string `json:"clashes"`
}

// isCompanion reports whether a file is an asset that names others by their paths.
func isCompanion(file string) bool {
	return slices.Contains([]string{".nml", ".as", ".fnt"}, strings.ToLower(path.Ext(file)))
}

func importAssets(t *transaction, req importRequest) (result importResult, err error) {
	verbatim := slices.ContainsFunc(req.Files, func(u upload) bool {
		holder, _ := assets.Split(u.Path)
		return isCompanion(u.Path) || holder != ""
	})
	// An image has one file, whatever its format.
	key := func(file string) string {
		if assets.IsPicture(file) && !verbatim {
			file = strings.TrimSuffix(file, path.Ext(file)) + ".png"
		}
		return assets.Key(file)
	}
	existing, taken := map[string]string{}, map[string]bool{}
	for file := range t.stamps {
		existing[key(file)] = file
		if holder, _ := assets.Split(file); holder != "" {
			existing[key(holder)] = holder
		}
	}
	for _, u := range req.Files {
		if slices.ContainsFunc(strings.Split(u.Path, "/"), assets.IsLitter) {
			continue
		}
		name, err := req.destination(u, verbatim)
		if err = cmp.Or(err, checkName(name)); err != nil {
			result.Skipped = append(result.Skipped, fmt.Sprintf("%s was left out: %v.", path.Base(u.Path), err))
			continue
		}
		old := existing[key(name)]
		if data, _ := t.readFile(name); old == "" && data != nil {
			old = name
		}
		var present []byte
		if old != "" {
			present, _ = t.readFile(old)
		}
		switch {
		case old != "" && bytes.Equal(present, u.Data):
			name = old
		case taken[key(name)] || old != "" && req.Clash == "keep":
			stem, ext := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
			for n := 2; taken[key(name)] || existing[key(name)] != ""; n++ {
				name = fmt.Sprintf("%s%d%s", stem, n, ext)
			}
			err = t.create(name, u.Data)
		case old == "":
			err = t.create(name, u.Data)
		case req.Clash != "replace":
			result.Clashes = append(result.Clashes, old)
		case assets.Key(old) == assets.Key(name):
			name, err = old, t.write(old, u.Data)
		default:
			err = errors.Join(t.remove(old), t.write(name, u.Data))
		}
		if err != nil {
			return result, err
		}
		taken[key(name)] = true
		result.Imported = append(result.Imported, imported{name, imageNameOf(name)})
	}
	if len(result.Clashes) > 0 {
		t.changes, result.Imported = nil, nil
	} else if len(result.Imported) == 1 {
		t.title = "Import " + path.Base(result.Imported[0].Path)
	}
	return result, nil
}

// imageNameOf returns the fullest name that a picture file gives its image.
func imageNameOf(file string) string {
	names := slices.DeleteFunc(stage.NewCatalog([]string{file}, false).Names(), func(name string) bool { return name == "black" || name == "white" })
	return slices.MaxFunc(append(names, ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

// destination returns the path at which a file is of use to a story.
func (req importRequest) destination(u upload, verbatim bool) (string, error) {
	kind, ext := assets.KindOf(u.Path), strings.ToLower(path.Ext(u.Path))
	stem, scenery := strings.TrimSuffix(u.Path, path.Ext(u.Path)), false
	switch {
	case ext == assets.PackageExtension:
		return "packages/" + path.Base(stem) + ext, assets.CheckPackage(path.Base(u.Path), bytes.NewReader(u.Data), int64(len(u.Data)))
	case kind == "" && !isCompanion(u.Path):
		return "", errors.New("it is not a picture, sound, movie, font, object or package that a game can use")
	case len(u.Data) == 0:
		return "", errors.New("it is empty")
	case kind == assets.Picture:
		pixels, err := media.Decode(u.Data)
		if err != nil {
			return "", fmt.Errorf("it cannot be shown (%w)", err)
		}
		const smallestScenery = 480
		size := pixels.Rect.Size()
		scenery = size.X > size.Y && size.X >= smallestScenery && pixels.Opaque()
	}
	switch {
	case assets.KindOf(req.As) != "":
		if !strings.EqualFold(path.Ext(req.As), ext) {
			return "", fmt.Errorf("the story asks for a %s file", path.Ext(req.As))
		}
		return req.As, nil
	case req.As != "" && kind == assets.Picture:
		return "images/" + strings.Replace(req.As, " ", "/", 1) + ext, nil
	case req.As != "" && kind == assets.Sound:
		return "audio/" + req.As + ext, nil
	case verbatim:
		return u.Path, nil
	case kind == assets.Picture:
		return picturePath(stem, req.Folder, scenery) + ext, nil
	case kind == assets.Font:
		return "fonts/" + path.Base(stem) + ext, nil
	case kind == assets.Movie:
		return "movies/" + usableWord(path.Base(stem)) + ext, nil
	}
	return "audio/" + usableWord(path.Base(stem)) + ext, nil
}

// picturePath names a picture so that its first word is a tag and the rest are attributes.
func picturePath(stem, folder string, scenery bool) string {
	words := usableWords(stem)
	for len(words) > 1 && slices.Contains(strings.Fields("images sprites characters art assets pictures"), words[0]) {
		words = words[1:]
	}
	switch {
	case folder != "":
	case len(words) > 1 && (words[0] == "backgrounds" || words[0] == "background"):
		folder, words = "images/bg", words[1:]
	case scenery && (len(words) == 0 || !stage.IsBackdropTag(words[0])):
		folder = "images/bg"
	case len(words) < 2 || !isImageName(words[0]):
		return "images/" + usableWord(strings.Join(words, " "))
	default:
		folder = "images/" + words[0]
	}
	for tag := usableWords(path.Base(folder)); len(tag) > 0 && len(words) >= len(tag) && slices.Equal(words[:len(tag)], tag); {
		words = words[len(tag):]
	}
	if !isImageName("tag " + strings.Join(words, " ")) {
		words = []string{cmp.Or(strings.Join(words, "_"), "normal")}
		if !isImageName("tag " + words[0]) {
			words[0] += "_"
		}
	}
	return folder + "/" + strings.Join(words, " ")
}

func usableWords(name string) []string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(norm.NFC.String(name)))
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
}

// usableWord returns a name as one word that a script can hold.
func usableWord(name string) string {
	word := cmp.Or(strings.Join(usableWords(name), "_"), "untitled")
	if !isImageName(word) {
		word += "_"
	}
	return word
}
