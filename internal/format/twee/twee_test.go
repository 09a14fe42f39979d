package twee_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/twee"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/headless"
	"github.com/novella-vn/novella/internal/lint"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/trace"
	"github.com/novella-vn/novella/internal/value"
)

// sample is a part of testdata/*.txt:
//
//	=== name CHOICE...
//	the Twee, and then other files, each after a line "=> name"
//	---
//	the faults, and a line for each record
type sample struct {
	name   string
	files  map[string]string
	choose []int
	want   string
}

// world is what every sample in adventures.txt has, unless it says otherwise.
var world = map[string]string{
	"settings.toml": "[character]\nmoveSpeed = 5\nstartMoney = 100\nstartItems = ['Coin', 'Coin']",
	"data.twee":     ":: StoryData\n{\"ifid\": \"A\", \"start\": \"yard,0\"}\n:: credits\n{main-menu} [[End->credits]]",
	"yard.png":      "", "audio/music/hum.ogg": "",
	"character/Character.tsx": `<tileset name="Character"><tile id="0"><image source="a.png" width="10" height="20"/>` +
		`<objectgroup><object type="collider" width="10" height="20"/></objectgroup></tile></tileset>`,
	"character/character-1.png": "", "character/character-2.png": "", "character/character-3.png": "",
	"character/character-4.png": "", "character/character-5.png": "",
	"levels/yard.tmx": `ENTRY POI(2 passage=Gate)`,
}

// expand writes out the short form of a map.
func expand(text string) string {
	if strings.HasPrefix(text, "<") {
		return text
	}
	text = strings.ReplaceAll(text, "ENTRY", `<object id="1" type="entrypoint" x="200" width="10" height="20"/>`)
	for {
		before, rest, found := strings.Cut(text, "POI(")
		if !found {
			return `<map><imagelayer><image source="../yard.png"/></imagelayer><objectgroup>` + text + `</objectgroup></map>`
		}
		inside, after, _ := strings.Cut(rest, ")")
		words := strings.Fields(inside)
		text = before + `<object id="` + words[0] + `" type="poi" x="205" width="9" height="9"><properties>`
		for _, pair := range words[1:] {
			name, v, _ := strings.Cut(pair, "=")
			text += fmt.Sprintf(`<property name=%q value=%q/>`, name, v)
		}
		text += "</properties></object>" + after
	}
}

func samples(t testing.TB) (all []sample) {
	for _, name := range []string{"adventures", "chapbook"} {
		data, err := os.ReadFile("testdata/" + name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r\n", "\n"), "\n=== ")[1:] {
			header, rest, _ := strings.Cut(part, "\n")
			body, want, _ := strings.Cut(rest, "\n---\n")
			words := strings.Fields(header)
			s := sample{name: name + "/" + words[0], files: map[string]string{}, want: strings.TrimSpace(want)}
			for _, word := range words[1:] {
				s.choose = append(s.choose, int(word[0]-'0'))
			}
			if name == "adventures" {
				maps.Copy(s.files, world)
			}
			for _, file := range strings.Split("game.twee\n"+body, "\n=> ") {
				if name, text, _ := strings.Cut(file, "\n"); text != "" {
					s.files[name] = text
				}
			}
			for name, text := range s.files {
				if strings.HasSuffix(name, ".tmx") {
					s.files[name] = expand(text)
				}
			}
			all = append(all, s)
		}
	}
	return all
}

func (s sample) play() string {
	g, faults := game.FromScripts(s.files)
	var lines []string
	for _, d := range faults {
		p := d.Span.Position()
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", p.File, p.Line, d.Severity, d.Message))
	}
	if g == nil {
		return strings.Join(lines, "\n")
	}
	left := len(s.choose)
	_, _ = trace.Run(g, trace.Options{Seed: 1, Choose: s.choose, StopAfter: 100}, func(r trace.Record) error {
		switch {
		case left < 0:
		case r.Line != nil:
			lines = append(lines, strings.ReplaceAll(r.Text, "\n", `\n`))
		case r.Choice != nil:
			lines = append(lines, "<"+r.Kind+"> "+strings.Join(r.Choices, " | "))
			if left--; left < 0 {
				return fs.ErrClosed
			}
		default:
			lines = append(lines, strings.TrimSpace("<"+r.Kind+"> "+r.Message))
		}
		return nil
	})
	return strings.Join(lines, "\n")
}

func TestSamples(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			if diff := cmp.Diff(strings.Split(s.want, "\n"), strings.Split(s.play(), "\n")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16 := func(s string) string {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return saved
	}
	for name, save := range map[string]func(string) string{
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace, "CR": strings.NewReplacer("\n", "\r").Replace,
		"BOM": func(s string) string { return "\uFEFF" + s }, "UTF-16": utf16, "NFD": norm.NFD.String,
		"spaces": strings.NewReplacer("  \n", "  \n", "\n", " \n").Replace,
	} {
		for _, s := range samples(t) {
			for file, text := range s.files {
				s.files[file] = save(text)
			}
			if got := s.play(); got != s.want {
				t.Errorf("%s with %s:\n%s", s.name, name, cmp.Diff(s.want, got))
			}
		}
	}
}

func TestWhatIsWrittenForAStoryHasNoFindingsOfItsOwn(t *testing.T) {
	if findings := lint.Open("../../../examples/adventure"); len(findings) > 0 {
		t.Error(findings.Report())
	}
	for _, s := range samples(t) {
		for _, d := range lint.Game(game.FromScripts(s.files)) {
			if (d.Severity == diag.Error && d.Code != "bad-media" || strings.Contains(s.name, "embedding")) && !strings.Contains(s.want, d.Message) {
				t.Errorf("%s: %s", s.name, d.Report())
			}
		}
	}
}

func TestAReportQuotesTheTwee(t *testing.T) {
	files := maps.Clone(world)
	files["levels/yard.tmx"], files["game.twee"] = expand("ENTRY POI(2 passage=Gate)"), ":: Gate\ntakeMoney: 101\n--"
	g, _ := game.FromScripts(files)
	_, err := trace.Run(g, trace.Options{}, func(trace.Record) error { return nil })
	fault, ok := errors.AsType[*diag.Diagnostic](err)
	if !ok {
		t.Fatal(err)
	}
	if report := fault.Report(); !strings.HasPrefix(report, "game.twee:2:1") || !strings.Contains(report, "\n    takeMoney: 101\n") {
		t.Error(report)
	}
}

func TestDimming(t *testing.T) {
	files := maps.Clone(world)
	files["levels/yard.tmx"] = expand("ENTRY")
	files["game.twee"] = ":: yard\n[[Deep]]\n[[Way out]]\n:: Deep\n[[Deeper]]\n[[yard]]\n[if hasMoney 900]\n[[Way out]]\n" +
		":: Deeper\n{back} [[Way out]]\n[[Deep]]\n:: Way out\n{exit} [[yard]]\n[[yard]]"
	g, faults := game.FromScripts(files)
	if g == nil {
		t.Fatal(faults.Report())
	}
	s := headless.New(g, runner.NewPersistent(), 1)
	s.Begin()
	_ = s.Reply(value.None) // The fade.
	for _, step := range []struct {
		choose []int
		want   string
	}{
		{nil, "false false"}, {[]int{0, 1}, "false false"}, {[]int{0, 0, 1, 1}, "true false"}, {[]int{1, 1}, "true false"},
	} {
		for _, n := range step.choose {
			_ = s.Reply(value.Int(n))
		}
		view, choices := runner.NewView(g, s.Persistent(), nil), s.Interaction().Choices
		if view.Refresh(s.Runner); fmt.Sprint(view.Spent(choices[0]), view.Spent(choices[1])) != step.want {
			t.Errorf("after %v, want %s", step.choose, step.want)
		}
	}
}

func TestPassagesThatEmbedEachOtherOverAndOverAreRefused(t *testing.T) {
	text := ":: Start\n{embed passage: '0'}\n:: 35\nx\n"
	for i := range 35 {
		text += fmt.Sprintf(":: %d\n{embed passage: '%d'}{embed passage: '%[2]d'}\n", i, i+1)
	}
	if _, faults := game.FromScripts(map[string]string{"a.twee": text}); !strings.Contains(faults.Error(), "embeds more than 8 MB") {
		t.Error(faults)
	}
}

func FuzzLower(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.files["game.twee"]+s.files["story.html"], s.files["data.twee"] != "")
	}
	f.Fuzz(func(t *testing.T, text string, hasLevels bool) {
		defer time.AfterFunc(time.Minute, func() { panic("the reader hangs") }).Stop()
		contents, paths := map[string][]byte{"game.twee": []byte(text), "story.html": []byte(text)}, []string{"game.twee"}
		if hasLevels {
			for name, text := range world {
				contents[name] = []byte(text)
			}
			contents["levels/yard.tmx"], paths = []byte(expand(world["levels/yard.tmx"])), append(paths, "data.twee")
		} else if strings.Contains(text, "<tw-") {
			paths = []string{"story.html"}
		}
		files := assets.New()
		_ = files.Add(assets.Memory(contents))
		script, faults := twee.Lower(files, paths, nil)
		if _ = faults.Report(); (script == nil) != faults.HasErrors() {
			t.Errorf("a story that was accepted gives script with errors:\n%s", faults.Report())
		}
	})
}
