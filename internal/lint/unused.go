package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/format/tiled"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/story"
)

// checkUnusedFiles reports the assets that nothing names or could name.
func (l *linter) checkUnusedFiles() {
	if l.filesListed || l.goDirects {
		return
	}
	l.markImages()
	l.markAliases()
	l.markLevels()
	var renpy []*digest
	for i, s := range l.game.Story.Scripts {
		if _, isFile := l.game.Assets.Find(s.Name); isFile && s.Source != nil && inRenPy(s.Source.Whole()) {
			renpy = append(renpy, l.digests[i])
		}
	}
	// The stock screens were set aside, but what they show is not the author's to delete.
	mentionQuoted := sync.OnceFunc(func() {
		l.mentionTranslations()
		for _, d := range renpy {
			for _, file := range d.quotedFiles() {
				l.mentions.addPart(file)
			}
		}
	})
	for _, file := range l.game.Assets.Paths() {
		key, kind := assets.Key(file), assets.KindOf(file)
		// Ren'Py's own screens and its translations find these by their places.
		stock := renpy != nil && (strings.HasPrefix(key, "gui/") || strings.HasPrefix(key, "presplash")) || strings.HasPrefix(key, "tl/")
		holder, _ := assets.Split(file) // A package need not be made for one game.
		if kind == "" || stock || holder != "" || l.isUsed(file) {
			continue
		}
		if mentionQuoted(); !l.isUsed(file) {
			l.report(diag.Warningf(diag.File(file), unusedFile, "nothing uses this %s", kind))
		}
	}
}

// fontStyle ends the name of a font that is found beside the regular one.
var fontStyle = regexp.MustCompile(`-(bold|italic|bolditalic)(\.\w+)$`)

func (l *linter) isUsed(file string) bool {
	key := assets.Key(file)
	if assets.KindOf(file) == assets.Font && fontStyle.MatchString(key) &&
		(l.isMentioned(fontStyle.ReplaceAllString(key, "$2")) || l.isMentioned(fontStyle.ReplaceAllString(key, "-regular$2"))) {
		return true
	}
	return l.usedFiles[file] || l.isMentioned(key)
}

// isMentioned reports whether any end of a path is mentioned, with or without its extension.
func (l *linter) isMentioned(key string) bool {
	for more := true; more; _, key, more = strings.Cut(key, "/") {
		if l.mentions.has(key) || l.mentions.has(strings.TrimSuffix(key, path.Ext(key))) {
			return true
		}
	}
	return false
}

// markImages marks the files of the images that a statement or a string may show.
func (l *linter) markImages() {
	for mention := range l.mentions.whole {
		l.noteShown(strings.Fields(mention))
	}
	for _, whole := range l.game.Catalog.Names() {
		name := strings.Fields(whole)
		// An image whose other attributes are left unsaid may still be the best fit.
		said := l.shown[name[0]]
		fits := said != nil && (len(name) == 1 || len(said) == 0 || slices.ContainsFunc(name[1:], func(word string) bool { return said[word] }))
		if !fits && name[0] != "side" && !l.mentions.has(whole) {
			continue
		}
		source, _ := l.game.Catalog.Source(name, func(*expr.Expr) bool { return true })
		eachText(source, l.markFile)
	}
}

func (l *linter) markAliases() {
	for _, alias := range l.aliases() {
		_, read := l.variables["audio."+alias]
		if clip, _ := l.initial("audio." + alias); read {
			eachText(clip, l.markFile)
		}
	}
}

// markLevels marks the pictures of the maps that the story shows, and reports their faults.
func (l *linter) markLevels() {
	lowered := slices.ContainsFunc(l.game.Story.Scripts, func(s *story.Script) bool { return game.IsLowered(s.Name) })
	for _, file := range tiled.Maps(l.game.Assets) {
		if !l.isMentioned(assets.Key(file)) {
			continue
		}
		level, faults := tiled.Load(l.game.Assets, file)
		if !lowered { // Loading has not read the maps.
			l.findings = append(l.findings, faults...)
		}
		if level != nil {
			for _, picture := range level.Pictures() {
				l.markFile(picture)
			}
		}
	}
}

func (l *linter) markFile(name string) { l.find(name) }
