package player

import (
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/markup"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/value"
)

// withData adds to a screen's arguments what a page of that name shows.
// docs/playing.md lists these for games that replace a page.
func (p *Player) withData(name string, args expr.Arguments) expr.Arguments {
	var data []value.Field
	switch name {
	case "save", "load":
		data = p.fileData(name == "save")
	case "history":
		data = []value.Field{field("lines", p.historyLines())}
	case "preferences":
		data = []value.Field{field("languages", p.languageChoices()), field("subtitles", p.subtitleChoices())}
	case "gallery":
		data = []value.Field{field("entries", p.galleryEntries())}
	case "music_room":
		data = []value.Field{field("tracks", p.tracks())}
	case "achievements":
		data = p.achievementData()
	case "help":
		data = []value.Field{field("controls", p.helpRows())}
	case consoleScreen:
		data = p.console.data()
	}
	args.Keywords = append(slices.Clip(args.Keywords), data...)
	return args
}

func (p *Player) historyLines() value.Tuple {
	history := p.runner.History()
	lines := make(value.Tuple, len(history))
	for i, line := range history {
		var replay value.Value = value.None
		if line.Voice != "" {
			replay = record("Replay", field("file", value.Str(line.Voice)))
		}
		look := record("", p.nameLook(line.Character)...)
		lines[i] = record("Line", field("who", value.Str(markup.Escape(markup.Plain(line.Who)))),
			field("what", value.Str(quiet(line.Text))), field("color", orNone(look.Get("color"))), field("replay", replay))
	}
	return lines
}

// quiet returns a line with only the tags that suit a list: its emphasis, but
// not its size, its colours or its movement.
func quiet(line string) string {
	var kept strings.Builder
	for token := range markup.Tokens(line) {
		switch {
		case token.Kind == markup.Open && token.Name == "done":
			return kept.String()
		case token.Kind == markup.Open && token.Name == "p":
			kept.WriteByte('\n')
		case token.Kind == markup.Text, markup.IsRuby(token.Name),
			slices.Contains([]string{"b", "i", "u", "s", "font", "rb", "alt", "noalt", "image"}, token.Name):
			kept.WriteString(line[token.Start:token.End])
		}
	}
	return kept.String()
}

func (p *Player) galleryEntries() value.Tuple {
	entries := value.Tuple{}
	for _, entry := range p.game.Story.Gallery() {
		seen := value.Tuple{}
		for _, written := range entry.Images {
			if name, _ := p.game.Catalog.Resolve(written, nil, false); entry.Unlocked || p.persistent.Images[runner.ImageKey(name)] {
				seen = append(seen, value.Str(strings.Join(name, " ")))
			}
		}
		entries = append(entries, record("Entry", field("title", value.Str(entry.Title)), field("pictures", seen)))
	}
	return entries
}

func (p *Player) tracks() value.Tuple {
	tracks := value.Tuple{}
	for i, track := range p.game.Story.Tracks() {
		key := p.game.AudioKey(track.File)
		heard := p.persistent.Audio[key] || key == p.game.AudioKey(p.game.Config.MainMenuMusic)
		play := record("Play", field("channel", value.Str("music")), field("file", value.Str(track.File)))
		var action value.Value = value.None
		if heard {
			action = play
		}
		tracks = append(tracks, record("Track", field("number", value.Int(i+1)), field("title", value.Str(track.Title)),
			field("heard", value.Bool(heard)), field("playing", value.Bool(p.isPlaying(play))), field("action", action)))
	}
	return tracks
}

func (p *Player) achievementData() []value.Field {
	entries, count := value.Tuple{}, 0
	for _, a := range p.game.Story.Achievements() {
		title, description, earned := a.Title, a.Description, p.persistent.Achievements[a.Name]
		if earned {
			count++
		} else if a.Hidden {
			title, description = "Hidden", "Play on to find out."
		}
		entries = append(entries, record("Achievement", field("title", value.Str(title)),
			field("description", value.Str(description)), field("earned", value.Bool(earned))))
	}
	return []value.Field{field("entries", entries), field("earned", value.Int(count)), field("total", value.Int(len(entries)))}
}
