// Package storygen makes a long story for benchmarks, with the usual share of
// narration, pictures, variables and menus. The same size gives the same bytes.
package storygen

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	sceneLines = 50
	fileScenes = 40
)

var (
	cast      = strings.Fields("ada ben cleo dov esme finn")
	moods     = strings.Fields("calm happy sad angry shy")
	places    = strings.Fields("pier market chapel attic ferry orchard station kitchen")
	positions = strings.Fields("left center right")
	lexicon   = strings.Fields(`I you we she they it the the the a a and but so if when never always still only
		was is had could should would said knew thought wanted remembered found left kept heard
		to to of in on under before after with without about again tonight yesterday home here
		letter harbour lantern winter promise window stranger morning secret river engine garden
		quiet cold strange honest late broken bright tired don't can't it's that's café`)
)

// Story returns the .rpy files of a story that holds exactly the given number
// of say statements, by path. Every route through it reaches the end.
func Story(lines int) map[string][]byte {
	g := generator{random: rand.NewPCG(1, 1)}
	g.definitions()
	files := map[string][]byte{"definitions.rpy": g.take()}
	for scene := 0; lines > 0; scene++ {
		count := min(lines, sceneLines)
		lines -= count
		g.scene(scene, count, lines == 0)
		if lines == 0 || (scene+1)%fileScenes == 0 {
			files[fmt.Sprintf("chapter_%03d.rpy", scene/fileScenes)] = g.take()
		}
	}
	return files
}

type generator struct {
	random *rand.PCG
	out    []byte
}

func (g *generator) take() []byte {
	file := bytes.Clone(g.out)
	g.out = g.out[:0]
	return file
}

func (g *generator) below(n int) int            { return int(g.random.Uint64() % uint64(n)) }
func (g *generator) pick(items []string) string { return items[g.below(len(items))] }

func (g *generator) line(depth int, format string, args ...any) {
	g.out = append(g.out, strings.Repeat("    ", depth)...)
	g.out = append(fmt.Appendf(g.out, format, args...), '\n')
}

func (g *generator) definitions() {
	const colors = 1 << 24
	g.line(0, `default player = "Robin"`)
	g.line(0, "default coins = 0")
	for _, who := range cast {
		g.line(0, `define %s = Character("%s", color="#%06x")`, who, capitalize(who), g.below(colors))
		g.line(0, "default trust_%s = 0", who)
		for _, mood := range moods {
			g.line(0, `image %s %s = Solid("#%06x", xsize=300, ysize=560)`, who, mood, g.below(colors))
		}
	}
	for _, place := range places {
		g.line(0, `image bg %s = Solid("#%06x")`, place, g.below(colors))
	}
}

func (g *generator) scene(index, lines int, last bool) {
	if index == 0 {
		g.line(0, "label start:")
	} else {
		g.line(0, "label scene_%d:", index)
	}
	g.line(1, "scene bg %s%s", g.pick(places), g.pick([]string{"", " with dissolve"}))
	if lines == sceneLines {
		lines -= g.says(1, 20) + g.branch(index)
		if index%2 == 1 {
			lines -= g.says(1, 10) + g.menu()
		}
	}
	g.says(1, lines)
	if last {
		g.line(1, "return")
	} else {
		g.line(1, "jump scene_%d\n", index+1)
	}
}

// branch, menu and says return how many say statements they have written.
func (g *generator) branch(scene int) int {
	g.line(1, "$ coins += %d", 1+g.below(3))
	g.line(1, "if trust_%s > %d or coins %% 3 == 0:", g.pick(cast), scene/fileScenes)
	lines := g.says(2, 2)
	g.line(1, "else:")
	return lines + g.says(2, 2)
}

func (g *generator) menu() (lines int) {
	g.line(1, "menu:")
	for _, condition := range []string{"", "", " if coins >= 5"} {
		g.line(2, `"%s"%s:`, g.sentence(), condition)
		g.line(3, "$ trust_%s += 1", g.pick(cast))
		lines += g.says(3, 2)
	}
	return lines
}

func (g *generator) says(depth, lines int) int {
	for range lines {
		text := g.sentence()
		if g.below(3) == 0 {
			text += " " + g.sentence()
		}
		if g.below(3) == 0 {
			g.line(depth, `"%s"`, text)
			continue
		}
		who := g.pick(cast)
		if g.below(100) < 15 {
			g.line(depth, "show %s %s at %s", who, g.pick(moods), g.pick(positions))
		}
		g.line(depth, `%s "%s"`, who, text)
	}
	return lines
}

func (g *generator) sentence() string {
	words := make([]string, 4+g.below(9))
	for i := range words {
		words[i] = g.pick(lexicon)
	}
	switch special := &words[len(words)-2]; g.below(40) {
	case 0:
		*special = "{i}" + *special + "{/i}"
	case 1:
		*special = "[player]"
	case 2:
		*special = "[coins]"
	}
	return capitalize(strings.Join(words, " ")) + string(".....?!"[g.below(7)])
}

func capitalize(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
