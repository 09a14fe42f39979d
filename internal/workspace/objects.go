package workspace

import (
	"maps"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/angelscript"
	"github.com/novella-vn/novella/internal/format/noveltyml"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// IsObjectFile reports whether a file is NoveltyML or an object script. Those are
// checked and referred to, but get no help of their own.
func IsObjectFile(name string) bool { return noveltyml.IsMarkup(name) || angelscript.IsScript(name) }

// editedFiles returns the game's files with the unsaved text of its object files.
func (p *Project) editedFiles() *assets.Assets {
	held := map[string][]byte{}
	for name, src := range p.edited {
		if IsObjectFile(name) {
			held[name] = []byte(src.Text)
		}
	}
	return p.files.With(held)
}

// objectIndex is where the markup and the object scripts of one version of the game name things.
type objectIndex struct {
	of   *runner.Game
	uses []Use
}

func (p *Project) objectUses() []Use {
	if !p.hasObjects || p.defined() == nil {
		return nil
	}
	if p.objects.of != p.game {
		p.objects = objectIndex{p.game, append(p.markupUses(), scriptUses(p.game.Scripts())...)}
	}
	return p.objects.uses
}

// markupUses returns those of the script that the markup is lowered to, each at its tag
// or its attribute, without the names that only that script knows.
func (p *Project) markupUses() (uses []Use) {
	seen := map[Use]bool{}
	for _, s := range p.game.Story.Scripts {
		if !s.Library {
			continue
		}
		for _, use := range indexOf(s).uses {
			use.Span, use.InObjects = use.Span.Original(), true
			own := strings.HasPrefix(use.Name, "_") || use.Kind == Image && strings.Contains(use.Name, "__") && use.Role == Reads
			if !own && use.Span.Source != nil && !seen[use] {
				seen[use], uses = true, append(uses, use)
			}
		}
	}
	return uses
}

func scriptUses(scripts *runner.Scripts) (uses []Use) {
	add := func(kind Kind, name string, span diag.Span, role Role) {
		uses = append(uses, Use{Symbol: Symbol{kind, name}, Span: span, Role: role, InObjects: true})
	}
	kinds := map[runner.Mentioned]Kind{runner.AVariable: Variable, runner.ALabel: Label, runner.ASound: File, runner.AMovie: File}
	for _, m := range scripts.Mentions {
		if kind, ok := kinds[m.Of]; ok {
			add(kind, m.Name, m.Span, Reads)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(scripts.Functions)) {
		add(Function, name, scripts.Functions[name].Span, Defines)
	}
	return uses
}

// prefabParts returns the parts of all the prefabs, which a story knows by their tags.
func (p *Project) prefabParts() (parts []*value.Record) {
	if p.hasObjects && p.defined() != nil {
		for _, name := range p.game.Catalog.Names() {
			parts = append(parts, p.game.Catalog.Parts(name)...)
		}
	}
	return parts
}

// imageOfTag returns the image that a tag stands for: itself, unless only a part of a prefab has it.
func (p *Project) imageOfTag(tag string) string {
	if p.hasObjects && !hasTag(p.game.Catalog, tag) {
		for _, part := range p.prefabParts() {
			if part.Text("tag", "") == tag {
				return part.Text("image", "")
			}
		}
	}
	return tag
}

func hasTag(c *stage.Catalog, tag string) bool {
	_, whole := c.Resolve([]string{tag}, nil, false)
	return whole || len(c.Attributes(tag)) > 0
}
