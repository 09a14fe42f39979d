package studio

import (
	"errors"
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/convert"
	"github.com/novella-vn/novella/internal/game"
)

var convertRoutes = []route{
	query("convert.plan", func(p *project, _ none) (conversion, error) { return planConversion(p) }),
	change("convert.run", "Convert the story", runConversion),
}

// keptSuffix ends the name of a file that has been converted. Nothing loads or exports such a file.
const keptSuffix = ".orig"

// conversion is what turning a story into scripts does to its folder.
type conversion struct {
	Made []string `json:"made"`
	Kept []string `json:"kept"` // The old files, which get keptSuffix.

	texts map[string]string
}

func planConversion(p *project) (c conversion, err error) {
	g, faults := p.snapshot().playable()
	if g == nil {
		return c, errors.New("mend the story's errors first: " + faults.Errors()[0].Error())
	}
	if c.texts, err = convert.Scripts(g); err != nil {
		return c, err
	}
	c.Made = slices.Sorted(maps.Keys(c.texts))
	for _, name := range g.Assets.Paths() {
		// Other stories may lie beside a lone one.
		if game.IsReplacedByLowering(g.Assets, name) && (p.lone == "" || name == p.lone || !game.IsLowered(name)) {
			c.Kept = append(c.Kept, name)
		}
	}
	return c, nil
}

func runConversion(t *transaction, _ none) (conversion, error) {
	c, err := planConversion(t.project)
	if err != nil {
		return c, err
	}
	if t.lone != "" {
		t.lones = append(t.lones, c.Made[0])
	}
	for _, name := range c.Kept {
		if err := t.rename(name, name+keptSuffix); err != nil {
			return c, err
		}
	}
	return c, t.setTexts(c.texts)
}
