package lint

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
	"github.com/novella-vn/novella/internal/media/movie"
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// find returns the path of the file that a script names, and counts it as used.
func (l *linter) find(name string) (string, bool) {
	file, ok := l.game.Assets.Find(name)
	if !ok && assets.KindOf(name) == assets.Font {
		name = name[strings.IndexByte(name, '@')+1:] // After its number in a collection.
		if file, ok = l.game.Assets.Find(name); !ok {
			file, ok = l.game.Assets.Find("fonts/" + name)
		}
	}
	if ok {
		l.usedFiles[file] = true
	}
	return file, ok
}

// checkFile returns the path of the file that a script names, or reports it missing.
func (l *linter) checkFile(span diag.Span, name string) (string, bool) {
	if file, ok := l.find(name); ok {
		return file, true
	}
	if strings.Contains(name, "[") || name == "DejaVuSans.ttf" || name == "DejaVuSans-Bold.ttf" {
		return "", false // Worked out in play, or built in.
	}
	d := diag.Warningf(within(span, name), missingFile, "there is no file %q", name)
	if elsewhere := l.filesNamed(name); len(elsewhere) > 0 {
		d.Message += "; did you mean \"" + elsewhere[0] + "\"?"
	} else {
		d = l.suggest(d, stemOf(name), func() []string { return l.stems(assets.KindOf(name)) })
	}
	l.report(d)
	return "", false
}

// filesNamed returns the files, in any folder and of any format, with the stem of name.
func (l *linter) filesNamed(name string) []string {
	stem := func(file string) string { return stemOf(assets.Key(file)) + " " + assets.KindOf(file) }
	if l.byStem == nil {
		l.byStem = map[string][]string{}
		for _, file := range l.game.Assets.Paths() {
			l.byStem[stem(file)] = append(l.byStem[stem(file)], file)
		}
	}
	return l.byStem[stem(name)]
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (l *linter) stems(kind string) []string {
	var stems []string
	for _, file := range l.game.Assets.Paths() {
		if assets.KindOf(file) == kind {
			stems = append(stems, stemOf(file))
		}
	}
	return stems
}

// checkFilesIn checks the strings in t that are names of assets. Unless it is sure
// that one is used as it stands, it may be only the last part of a path.
func (l *linter) checkFilesIn(t *expr.Tree, sure bool) {
	if joins(t) || t.Kind == expr.TreeOperator && t.Text != "and" && t.Text != "or" {
		return
	}
	if t.Kind == expr.TreeCall {
		function := t.Callee()
		switch {
		case function == "Movie":
			l.checkMovieSource(t)
		case function == "renpy.loadable" || function == "renpy.exists" || strings.HasPrefix(function, "build."):
			return
		case !l.isReadyMade(function) && !slices.ContainsFunc(t.Parts, func(part *expr.Tree) bool { return part.Kind == expr.TreeFunction }):
			return // The game's own function may do anything with a name.
		}
	}
	eachText(t.Value, func(name string) {
		if clip, err := sound.ParseClip(name); err == nil {
			name = clip.File
		}
		if assets.KindOf(name) == "" || strings.ContainsAny(name, "*%{<\n") || strings.Contains(name, "://") {
			return
		}
		if _, found := l.find(name); !found && (sure || !slices.ContainsFunc(l.filesNamed(name), func(file string) bool {
			return strings.HasSuffix(assets.Key(file), assets.Key(name))
		})) {
			l.checkFile(t.Span, name)
		}
	})
	for _, part := range t.Parts {
		l.checkFilesIn(part, sure && t.Kind != expr.TreeFunction)
	}
}

func (l *linter) checkMovieSource(call *expr.Tree) {
	for _, argument := range call.Parts[1:] {
		if argument.Kind == expr.TreeKeyword && argument.Text == "play" {
			argument = argument.Parts[0]
		}
		if file, ok := literalText(argument); ok {
			l.checkMovie(argument.Span, file)
		}
	}
}

func (l *linter) checkMovie(span diag.Span, name string) {
	if clip, err := sound.ParseClip(name); err == nil {
		name = clip.File
	}
	if file, ok := l.checkFile(span, name); ok {
		format, err := movie.Probe(l.game.Assets, file)
		if format != "" {
			l.report(diag.Warningf(span, needsFFmpeg, "%s holds %s, which plays only where ffmpeg is installed; "+
				"convert it with `ffmpeg -i IN -c:v libvpx -b:v 4M -c:a libopus OUT.webm`", file, format))
		} else if err != nil {
			l.report(diag.Warningf(span, badMedia, "%v", err))
		}
	}
}

func (l *linter) checkSounds(s *story.Play) {
	files := []*expr.Tree{s.Files.Tree()}
	if files[0].Kind == expr.TreeDisplay {
		files = files[0].Parts
	}
	for _, t := range files {
		var values possible
		name, isName := t.Name()
		if isName {
			values = l.valuesOf("audio." + name)
			l.mentions.add("audio." + strings.TrimPrefix(name, "audio."))
			if clip, ok := l.initial("audio." + name); ok && values == nil { // Something else has its name as text.
				values = l.exactly(clip)
			}
		}
		if values == nil {
			values = l.evaluate(t, &setting{})
		}
		if v := l.variable(name); values == nil && isName && !strings.Contains(name, ".") && !l.isStoryVariable(name) && !l.isOpen(v) && !isTheEngines(name) {
			l.report(diag.Warningf(t.Span, missingFile, "there is no sound %q under audio/, and no `define audio.%[1]s`", name).
				Suggest(name, l.aliases()))
		}
		for _, c := range values {
			if clip, ok := c.Value.(value.Str); ok && c.exact && clip != "" {
				l.checkClip(t, s.Channel, string(clip))
			}
		}
	}
}

func (l *linter) checkClip(t *expr.Tree, channel, clip string) {
	switch {
	case channel == "movie":
		l.checkMovie(t.Span, clip)
	case t.Kind == expr.TreeLiteral || assets.KindOf(clip) == "" || l.hasClip(clip):
		l.checkSound(t.Span, clip)
	default: // It is reported where it is written.
		l.checkDefinedClip(t, clip)
	}
}

func (l *linter) hasClip(spec string) bool {
	clip, _ := sound.ParseClip(spec)
	_, ok := l.game.Assets.Find(clip.File)
	return ok
}

func (l *linter) checkDefinedClip(t *expr.Tree, clip string) {
	span := t.Span
	if name, ok := t.Name(); ok {
		for _, v := range []*variable{l.variable(name), l.variable("audio." + name)} {
			if v.defined != nil {
				span = v.defined.Value.Span()
			}
		}
	}
	l.checkSound(span, clip)
}

func (l *linter) aliases() []string {
	var aliases []string
	for _, name := range l.thread.Host.Names() {
		if alias, ok := strings.CutPrefix(name, "audio."); ok {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

func (l *linter) checkSound(span diag.Span, spec string) {
	clip, err := sound.ParseClip(spec)
	if err != nil {
		l.report(diag.Warningf(span, badMedia, "%v", err))
	}
	if err != nil || clip.File == "" {
		return
	}
	file, ok := l.checkFile(span, clip.File)
	if !ok || l.probed[file] {
		return
	}
	l.probed[file] = true
	err = audio.Probe(l.game.Assets, file)
	if needed, ok := errors.AsType[*ffmpeg.Needed](err); ok {
		l.report(diag.Warningf(span, needsFFmpeg, "%s holds %s, which plays only where ffmpeg is installed; "+
			"convert it with `ffmpeg -i IN OUT.opus`", file, needed.Format))
	} else if err != nil {
		l.report(diag.Warningf(span, badMedia, "%v", err))
	}
}
