package stage_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

// run plays some statements, a second apart at each line, up to the last.
func run(t testing.TB, file, definitions string, statements ...string) *runner.Runner {
	t.Helper()
	script := definitions + "\nlabel start:\n    " + strings.ReplaceAll(strings.Join(statements, "\n"), "\n", "\n    ") + "\n    \"end\"\n"
	g, faults := game.FromScripts(map[string]string{file: script})
	if g == nil {
		t.Fatal(faults)
	}
	r := runner.New(g, runner.NewPersistent(), 1)
	r.Start("start")
	for in := r.Interaction(); in.Line == nil || in.Line.Text != "end"; in = r.Interaction() {
		r.SetTime(r.State().Clock + time.Second)
		if in.Kind == runner.Failed || r.Answer(value.None) != nil {
			t.Fatalf("the story stopped: %v", in.Fault)
		}
	}
	return r
}

func stageAfter(t testing.TB, definitions string, statements ...string) stage.Stage {
	t.Helper()
	return run(t, "s.novella", definitions, statements...).State().Stage
}

// describe lists each layer with its images; one that is leaving is in brackets.
func describe(s stage.Stage) string {
	var layers []string
	for _, l := range s.Layers() {
		var tags []string
		for _, image := range l.Images {
			if image.Leaving {
				tags = append(tags, "("+image.Tag+")")
			} else {
				tags = append(tags, image.Tag)
			}
		}
		layers = append(layers, l.Name+": "+strings.Join(tags, " "))
	}
	return strings.Join(layers, "; ")
}

const fading = `
transform fading:
    on hide:
        linear 1.5 alpha 0.0
    on replaced:
        linear 0.5 alpha 0.0
`

func TestOrder(t *testing.T) {
	for script, want := range map[string]string{
		"show a; show b; show c":                                       "master: a b c",
		"show a; show b; show a":                                       "master: a b",
		"show a; show b; hide a; show a":                               "master: b a",
		"show a zorder 2; show b zorder 1; show c":                     "master: c b a",
		"show a zorder 1; show b; show a smile; show c":                "master: b c a",
		"show a zorder 1; show b; show a zorder 0":                     "master: b a",
		"show a; show b zorder -1":                                     "master: b a",
		"show a; show b; show c behind b":                              "master: a c b",
		"show a; show b; show c behind b, a":                           "master: c a b",
		"show a; show b; show c; show c behind a":                      "master: c a b",
		"show a; show b; show c; show a behind c":                      "master: a b c",
		"show a; show b zorder 1 behind a":                             "master: a b",
		"show a; show b behind nobody":                                 "master: a b",
		"show a; show a as twin; hide a":                               "master: twin",
		"show a; hide nobody":                                          "master: a",
		"show a smile; hide a sad":                                     "",
		"show a; show b onlayer rain; scene c":                         "master: c; rain: b",
		"show a; show b onlayer rain; scene onlayer rain":              "master: a",
		"show a; show a onlayer rain; hide a":                          "rain: a",
		"show a onlayer transient":                                     "transient: a",
		"show a onlayer transient; 'x'":                                "",
		"show expression '#123' as a; show b; hide expression 'a'":     "master: b",
		"show a at fading; show b; hide a":                             "master: (a) b",
		"show a at fading; hide a; 'x'; show b":                        "master: (a) b",
		"show a at fading; hide a; 'x'; 'y'; show b":                   "master: b",
		"show a at fading; hide a; show a":                             "master: a",
		"show a at fading; show a smile; show a sad":                   "master: a (a)",
		"show a at fading; scene":                                      "",
		"show a onlayer overlay; show b onlayer screens; show c":       "master: c; screens: b; overlay: a",
		"show a onlayer transient; show b onlayer z; show c onlayer y": "y: c; z: b; transient: a",
	} {
		if got := describe(stageAfter(t, fading, strings.Split(script, "; ")...)); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestOnlyScreensAndOverlayAreOverTheWindow(t *testing.T) {
	for name, want := range map[string]bool{"master": false, "zenith": false, "transient": false, "screens": true, "overlay": true} {
		if got := (&stage.Layer{Name: name}).OverWindow(); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestSceneKeepsTheCameraOnly(t *testing.T) {
	l := stageAfter(t, "", "show layer master at left", "camera at right", "scene bg").Layer("")
	if l.Transform != nil || l.Camera == nil {
		t.Errorf("transform %v, camera %v", l.Transform, l.Camera)
	}
	if s := stageAfter(t, "", "camera at right", "camera"); len(s.Layers()) != 0 {
		t.Errorf("a bare camera left %q", describe(s))
	}
}

func TestAStageNeverChanges(t *testing.T) {
	r := run(t, "s.novella", fading, "show a at fading", "show b", "show c", "camera at left")
	s := r.State().Stage
	before := marshal(t, s)
	s.Show(r, stage.Request{Name: []string{"a", "smile"}, Now: time.Hour})
	s.Show(r, stage.Request{Name: []string{"d"}, Behind: []string{"a"}})
	s.Hide(r, "a", "", time.Hour)
	s.Hide(r, "b", "", time.Hour)
	s.Remember(r, "e", []string{"sad"}, false)
	s.SetLayerTransform(r, "", nil, 0, true)
	s.Clear("")
	if after := marshal(t, s); after != before {
		t.Errorf("was %s\n now %s", before, after)
	}
}

func TestAStageStaysSmallInALongStory(t *testing.T) {
	size := func(turns int) int {
		return len(marshal(t, stageAfter(t, "transform t:\n    on replace, replaced:\n        linear 0.5 zoom 2.0\n",
			"show b at t", fmt.Sprintf("$ n = %d", turns),
			"while n:\n    $ n -= 1\n    show a at t, left\n    show b\n    camera at t\n    'x'")))
	}
	if short, long := size(100), size(900); long > short+100 {
		t.Errorf("%d bytes after 100 turns, %d after 900", short, long)
	}
}

func marshal(t testing.TB, s stage.Stage) string {
	t.Helper()
	data, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func busyStage(t testing.TB) stage.Stage {
	return stageAfter(t, fading+"define m = Character('M', image='mo')\nimage side mo sad = '#111'\n",
		"scene bg quay", "show a smile at left, fading zorder 3", "show b:\n    linear 4.0 zoom 2.0 xpos absolute(10.5) matrixcolor HueMatrix(90)",
		"show expression Solid('#123', xsize=0.5) as c onlayer rain", "camera at right", "show layer master at top",
		"m sad 'x'", "show b at right", "hide a")
}

func TestJSONRoundTrip(t *testing.T) {
	for _, s := range []stage.Stage{{}, busyStage(t)} {
		saved := marshal(t, s)
		var loaded stage.Stage
		if err := json.Unmarshal([]byte(saved), &loaded); err != nil {
			t.Fatal(err)
		}
		if again := marshal(t, loaded); again != saved || describe(loaded) != describe(s) {
			t.Errorf("saved %s\nloaded %s", saved, again)
		}
		if got, want := loaded.Attributes("mo", ""), s.Attributes("mo", ""); !slices.Equal(got, want) {
			t.Errorf("remembers %q, not %q", got, want)
		}
	}
}

func TestBadJSONLeavesTheStageAlone(t *testing.T) {
	for _, data := range []string{
		`[]`, `{"layers":[{"images":[{"seed":"x"}]}]}`,
		`{"layers":[` + strings.Repeat(`{"name":"a"},`, 300) + `{}]}`,
	} {
		s := stageAfter(t, "", "show a")
		if err := json.Unmarshal([]byte(data), &s); err == nil || describe(s) != "master: a" {
			t.Errorf("%.40s: error %v, stage %q", data, err, describe(s))
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(marshal(f, busyStage(f)))
	f.Add(`{"layers":[{"name":"","images":[{"tag":"a","motion":{"at":[{},{"transform":3}]}}]}],"remembered":[[]]}`)
	r := run(f, "s.novella", fading)
	f.Fuzz(func(t *testing.T, data string) {
		var s stage.Stage
		if json.Unmarshal([]byte(data), &s) != nil {
			return
		}
		s = s.Show(r, stage.Request{Name: []string{"a"}, At: []value.Value{value.NewRecord("Transform")}}).Hide(r, "b", "", 0)
		if !s.Showing([]string{"a"}, "") {
			t.Errorf("a is not on %s", marshal(t, s))
		}
	})
}
