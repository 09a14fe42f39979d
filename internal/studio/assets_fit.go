package studio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/value"
	"github.com/novella-vn/novella/internal/workspace"
)

// misfit is a picture file that is a background of another size than the stage, or a
// figure that is taller than it.
type misfit struct {
	Name       string  `json:"name"`
	File       string  `json:"file"`
	Background bool    `json:"background"`
	Height     float64 `json:"height"`
}

type misfitRequest struct {
	Names []string `json:"names"`
}

func findMisfits(ctx context.Context, p *project, req misfitRequest) ([]misfit, error) {
	pictures := locked(p, paletteOf).Pictures
	return develop(ctx, p, func(d *darkroom) (found []misfit, _ error) {
		g := d.survey.Game()
		for _, picture := range pictures {
			if picture.Piece || !slices.Contains(req.Names, picture.Name) {
				continue
			}
			source, _ := g.Catalog.Source(strings.Fields(picture.Name), nil)
			record, _ := source.(*value.Record)
			file, ok := d.shown.files.Find(record.Text("file", ""))
			if record.Type() != "Image" || !ok {
				continue
			}
			_, size := d.source(picture.Name)
			if width, height := float64(g.Config.Width), float64(g.Config.Height); size.H > height || picture.Background && (size.W != width || size.H != height) {
				found = append(found, misfit{picture.Name, file, picture.Background, size.H})
			}
		}
		return found, nil
	})
}

type fitRequest struct {
	Pictures []misfit `json:"pictures"`
}

// fitPictures defines each image as its file at another size, and leaves the file alone.
func fitPictures(t *transaction, req fitRequest) (none, error) {
	g := t.workspace.Game()
	if g == nil {
		return none{}, errors.New("the game has errors to mend first")
	}
	// The expressions of one figure shrink alike.
	tallest, tagOf := map[string]float64{}, func(m misfit) string { tag, _, _ := strings.Cut(m.Name, " "); return tag }
	for _, m := range req.Pictures {
		tallest[tagOf(m)] = max(tallest[tagOf(m)], m.Height, 1)
	}
	var lines []string
	for _, m := range req.Pictures {
		defined := func(use workspace.Use) bool { return use.Role == workspace.Defines }
		if !isImageName(m.Name) || slices.ContainsFunc(t.workspace.Uses(workspace.Symbol{Kind: workspace.Image, Name: m.Name}), defined) {
			return none{}, fmt.Errorf("the size of %s can only be changed in the script", m.Name)
		}
		const headroom = 0.9
		size := "zoom=" + decimal(headroom*float64(g.Config.Height)/tallest[tagOf(m)])
		if m.Background {
			size = fmt.Sprintf(`xysize=(%d, %d), fit="cover"`, g.Config.Width, g.Config.Height)
		}
		lines = append(lines, fmt.Sprintf("image %s = Transform(%s, %s)", m.Name, script.Quote(m.File), size))
	}
	return none{}, t.addDefinitions("images", slices.ContainsFunc(t.workspace.ScriptNames(), renpy.IsScript), strings.Join(lines, "\n"))
}

// addDefinitions puts text at the end of a script of Studio's own, in a form that Ren'Py
// also reads if the game needs that.
func (t *transaction) addDefinitions(stem string, forRenPy bool, definitions string) error {
	file := stem + ".novella"
	if forRenPy {
		file = stem + ".rpy"
	}
	var text string
	if src, err := t.source(file); err == nil {
		text = strings.TrimRight(src.Text, "\r\n") + "\n\n"
	}
	return t.setTexts(map[string]string{file: text + definitions + "\n"})
}
