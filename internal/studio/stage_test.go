package studio

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/edit"
	"github.com/novella-vn/novella/internal/golden"
	"github.com/novella-vn/novella/internal/need"
	"github.com/novella-vn/novella/internal/preview"
)

func block(width, height int, color string) string {
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"><rect width="%[1]d" height="%[2]d" fill="%s"/></svg>`, width, height, color)
}

// staging is a game whose stage is being edited, at the line that says "Here".
type staging struct {
	*project
	t      *testing.T
	onward bool
}

func stagingOf(t *testing.T, script string, more ...string) *staging {
	t.Helper()
	files := map[string]string{
		"script.novella": script, "cast.novella": `define a = Character("Ada", image="ada")` + "\n",
		"images/ada/calm.svg": block(200, 400, "red"), "images/ada/glad.svg": block(200, 400, "yellow"),
		"images/bo.svg": block(100, 300, "blue"), "images/bg/sea.svg": block(1280, 720, "green"),
	}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = pair[1]
	}
	return &staging{project: projectWith(t, files), t: t}
}

func (s *staging) here() stageRequest {
	before, _, _ := strings.Cut(onDisk(s.project, "script.novella"), `"Here"`)
	return stageRequest{File: "script.novella", Line: strings.Count(before, "\n") + 1}
}

func (s *staging) frame() stageFrame {
	s.t.Helper()
	return ask[stageFrame](s.t, s.project, "stage.at", s.here())
}

func (s *staging) figure(tag string) figure {
	s.t.Helper()
	for _, f := range s.frame().Figures {
		if f.Script.Tag == tag {
			return f
		}
	}
	s.t.Fatalf("%s is not on stage in:\n%s", tag, onDisk(s.project, "script.novella"))
	return figure{}
}

func (s *staging) edit() stageEdit { return stageEdit{s.frame().Here, s.onward} }

// do makes an edit, which must keep the same line in view.
func (s *staging) do(route string, req any) {
	s.t.Helper()
	if got := ask[edit.Ref](s.t, s.project, route, req); got.Line != s.here().Line {
		s.t.Errorf("%s goes to line %d, not %d", route, got.Line, s.here().Line)
	}
}

func (s *staging) place(tag string, to spot) {
	s.t.Helper()
	to.Pose.Zoom = cmp.Or(to.Pose.Zoom, 1)
	s.do("stage.place", placeRequest{s.edit(), s.figure(tag).Script, to})
}

func (s *staging) wants(file, text string) {
	s.t.Helper()
	if got := onDisk(s.project, file); got != text {
		s.t.Errorf("%s holds:\n%s\nwant:\n%s", file, got, text)
	}
}

func (s *staging) picture(name, query string) *image.RGBA {
	s.t.Helper()
	w, all := httptest.NewRecorder(), routes()
	r := httptest.NewRequestWithContext(s.t.Context(), http.MethodGet, fmt.Sprintf("/?size=160&file=script.novella&line=%d&%s", s.here().Line, query), nil)
	all[slices.IndexFunc(all, func(r route) bool { return r.name == name })].serve(s.project, w, r)
	decoded, err := png.Decode(bytes.NewReader(w.Body.Bytes()))
	if err != nil {
		s.t.Fatalf("%s: %s", name, w.Body)
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

func sceneOf(lines ...string) string {
	return "label start:\n    " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n    ") + "\n"
}

func TestPlacingWritesPlainScript(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		to                  spot
		onward              bool
	}{
		{name: "a position", before: "show ada calm at left with dissolve  # Late.", to: spot{Position: "right"}, after: "show ada calm at right with dissolve  # Late."},
		{name: "standing", before: "show ada calm at left", to: spot{X: 0.3, Standing: true}, after: "show ada calm:\n    xcenter 0.3 yalign 1.0"},
		{name: "back to a position", before: "show ada calm:\n    xalign 0.2 yalign 1.0\n    zoom 2.0", to: spot{Position: "left"}, after: "show ada calm at left"},
		{
			name: "other properties stay", before: "show ada calm:\n    xpos 10 alpha 0.5  # Faint.\n    linear 1.0 alpha 1.0", to: spot{X: 1, Y: 0.25},
			after: "show ada calm:\n    xcenter 1.0 ycenter 0.25\n    alpha 0.5  # Faint.\n    linear 1.0 alpha 1.0",
		},
		{name: "own transforms stay", before: "show ada calm at Transform(alpha=0.5), left", to: spot{Position: "top"}, after: "show ada calm at Transform(alpha=0.5), top"},
		{name: "the line that placed it", before: "show ada calm at left\n\"One\"\nshow ada glad", to: spot{Position: "right"}, after: "show ada calm at right\n\"One\"\nshow ada glad"},
		{name: "onward", before: "show ada calm at left\n\"One\"", onward: true, to: spot{Position: "right"}, after: "show ada calm at left\n\"One\"\nshow ada at right"},
		{name: "onward, just shown", before: "show ada calm at left\nshow bo", onward: true, to: spot{Position: "right"}, after: "show ada calm at right\nshow bo"},
		{
			name: "an inherited size is undone", before: "show ada calm:\n    zoom 2.0\n\"One\"", onward: true, to: spot{Position: "right"},
			after: "show ada calm:\n    zoom 2.0\n\"One\"\nshow ada at right:\n    zoom 1.0",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := stagingOf(t, sceneOf(c.before, `"Here"`))
			s.onward = c.onward
			s.place("ada", c.to)
			s.wants("script.novella", sceneOf(c.after, `"Here"`))
		})
	}
}

func TestAFigureFromAnotherSceneGetsALineOfItsOwn(t *testing.T) {
	first := sceneOf("show ada calm at left", "jump next")
	s := stagingOf(t, first+"label next:\n    \"Here\"\n")
	s.place("ada", spot{Position: "right"})
	s.wants("script.novella", first+"label next:\n    show ada at right\n    \"Here\"\n")
}

func TestAnAnimatedPlaceIsLeftAlone(t *testing.T) {
	script := sceneOf("show ada calm:\n    xalign 0.0\n    ease 1.0 xalign 1.0", `"One"`, `"Here"`)
	s := stagingOf(t, script)
	_, failed := try[edit.Ref](t, s.project, "stage.place", placeRequest{s.edit(), s.figure("ada").Script, spot{Position: "left", Pose: preview.Pose{Zoom: 1}}})
	if failed == nil || !strings.Contains(failed.Message, "line 2 moves this picture over time") {
		t.Errorf("the answer is %v", failed)
	}
	s.wants("script.novella", script)
}

// Whatever was done to a figure before, the engine draws it where the handles left it.
func TestAFigureLandsWhereItIsPut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, before := range []string{
		"show ada calm", "show ada calm:\n    zoom 1.5 xzoom -1.0 rotate 30\n\"One\"\nshow ada at left",
		"show ada calm at Transform(xoffset=40, yoffset=-20), right", "camera:\n    zoom 1.5 xpos -200\nshow ada calm",
	} {
		s := stagingOf(t, sceneOf(before, `"Two"`, `"Here"`))
		for range 8 {
			s.onward = random.IntN(4) == 0
			to := spot{X: random.Float64(), Y: random.Float64(), Pose: preview.Pose{
				Zoom: float64(1+random.IntN(3)) / 2, Rotate: float64(random.IntN(3)-1) * 20, Mirrored: random.IntN(2) == 0,
			}}
			s.place("ada", to)
			f := s.figure("ada")
			m := f.Box.Matrix
			x, y := display.Matrix{A: m[0], B: m[1], C: m[2], D: m[3], X: m[4], Y: m[5]}.Apply(f.Box.Width/2, f.Box.Height/2)
			if math.Hypot(x-to.X*1280, y-to.Y*720) > 3 || f.Pose != to.Pose {
				t.Fatalf("put at %+v, it is at %v, %v with %+v:\n%s", to, x/1280, y/720, f.Pose, onDisk(s.project, "script.novella"))
			}
		}
	}
}

func TestStackingSwapsNeighbours(t *testing.T) {
	for _, before := range []string{"show ada calm\nshow bo", "show bo zorder 5\nshow ada calm", "show bo\nshow ada calm behind bo"} {
		s := stagingOf(t, sceneOf("scene bg sea", before, `"Here"`))
		for _, want := range [][]string{{"bg", "bo", "ada"}, {"bg", "ada", "bo"}, {"bg", "bo", "ada"}} {
			figures := s.frame().Figures
			s.do("stage.stack", stackRequest{s.edit(), figures[2].Script, figures[1].Script})
			var got []string
			for _, f := range s.frame().Figures {
				got = append(got, f.Script.Tag)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("the order is %v, not %v:\n%s", got, want, onDisk(s.project, "script.novella"))
			}
		}
	}
}

func TestAddingChangingAndRemoving(t *testing.T) {
	s := stagingOf(t, sceneOf("scene black with fade", "show ada calm", `"One"`, `a "Here"`), "audio/tide.ogg", "", "odd name!.svg", block(9, 9, "red"))
	s.do("stage.add", addRequest{Edit: s.edit(), Kind: "background", Name: "bg sea", Backdrop: s.frame().Backdrop.Ref})
	s.do("stage.add", addRequest{Edit: s.edit(), Kind: "figure", Name: "bo"})
	s.do("stage.add", addRequest{Edit: s.edit(), Kind: "figure", Name: "odd name!.svg"})
	s.do("stage.add", addRequest{Edit: s.edit(), Kind: "music", Name: "audio/tide.ogg"})
	s.do("stage.remove", figureRequest{s.edit(), s.figure("bo").Script})
	s.do("stage.look", lookRequest{s.edit(), s.figure("ada").Script, s.figure("ada").Looks[1]})
	s.do("stage.animate", animateRequest{s.edit(), s.figure("ada").Script, "floating", true})
	if f := s.figure("ada"); f.Name != "ada glad" || !slices.Equal(f.Traits, []string{"floating"}) {
		t.Errorf("the figure is %s with %v", f.Name, f.Traits)
	}
	s.do("stage.remove", figureRequest{s.edit(), s.figure("ada").Script})
	s.wants("script.novella", sceneOf("scene bg sea with fade", "show ada calm at floating, center", `"One"`,
		`show expression "odd name!.svg" as odd_name`, `play music "audio/tide.ogg"`, "hide ada", `a glad "Here"`))
}

func TestThePartsOfAPictureMakeTheWhole(t *testing.T) {
	s := stagingOf(t, sceneOf("scene bg sea", "show ada calm at topleft", `"Here"`))
	red, green := color.RGBA{0xff, 0, 0, 0xff}, color.RGBA{0, 0x80, 0, 0xff}
	for query, want := range map[string]color.RGBA{"": red, "hide=ada": green, "tag=ada&part=0": green, "tag=ada&part=1": red, "tag=ada&part=2": {}} {
		if got := s.picture("stage.line", query).RGBAAt(5, 5); got != want {
			t.Errorf("%q has %v in its corner, not %v", query, got, want)
		}
	}
	if golden.Differing(s.picture("stage.line", ""), s.picture("stage.line", "bare=1"), 8) == 0 {
		t.Error("a thumbnail has the dialogue window")
	}
	for _, query := range []string{"kind=dialogue&who=a", "kind=choices", "kind=main_menu", "kind=preferences"} {
		if golden.Differing(s.picture("stage.sample", query), s.picture("stage.sample", "kind=dialogue"), 8) == 0 {
			t.Errorf("%s looks like narration", query)
		}
	}
}

func TestThePictureFollowsTheFilesAndOutlastsAnError(t *testing.T) {
	s := stagingOf(t, sceneOf("scene bg sea", `"Here"`))
	s.frame()
	ask[importResult](t, s.project, "assets.import", importRequest{Files: []upload{{"bg sea.svg", []byte(block(1280, 720, "blue"))}}, Clash: "replace"})
	if got := s.picture("stage.line", "").RGBAAt(5, 5); got.B != 0xff {
		t.Errorf("the new background is %v", got)
	}
	need.Write(t, s.workspace.Folder+"/cast.novella", "label broken\n")
	if s.refresh(); !s.frame().Stale {
		t.Error("the frame is not marked as stale")
	}
}

func TestTheLinesSayWhichArmTheyBegin(t *testing.T) {
	s := stagingOf(t, sceneOf("menu:", `    "Go":`, `        "Here"`, `        "And on."`, `    "Stay":`, "        if 1 > 2:", `            "A"`, "        else:", `            "B"`))
	var got []string
	for _, c := range s.frame().Cues[:6] {
		got = append(got, c.Under+"/"+c.Text)
	}
	if want := []string{"/Choices", "Go/Here", "/And on.", "Stay/Branch", "If 1 > 2/A", "Otherwise/B"}; !slices.Equal(got, want) {
		t.Errorf("the lines are %q", got)
	}
}

func TestARenPyGameKeepsItsChangesWhereRenPyReadsThem(t *testing.T) {
	p := projectWith(t, map[string]string{
		"script.rpy": "label start:\n    show bo\n    \"Here\"\n", "images/bo.svg": block(100, 300, "blue"),
		"options.rpy": "define config.version = \"1\"\n", "screens.rpy": "define config.thumbnail_width = 300\n",
	})
	frame := ask[stageFrame](t, p, "stage.at", stageRequest{File: "script.rpy", Line: 3})
	ask[edit.Ref](t, p, "stage.animate", animateRequest{stageEdit{Here: frame.Here}, frame.Figures[0].Script, "floating", true})
	ask[storyOutcome](t, p, "story.define", map[string]edit.Definition{"definition": {Kind: edit.Setting, Name: "config.title", Value: edit.Part{Kind: edit.TextPart, Text: "Bo"}}})
	if traits, options := onDisk(p, "traits.rpy"), onDisk(p, "options.rpy"); !strings.HasPrefix(traits, "transform floating:") || !strings.Contains(options, "config.title") {
		t.Errorf("the traits are %q, and the options %q", traits, options)
	}
}

func TestAGameThatNeedsCPythonIsPicturedWithoutIt(t *testing.T) {
	s := stagingOf(t, sceneOf("$ bag = Bag()", "show bo", `"Here"`), "bag.rpy", "init python:\n    class Bag:\n        pass\n")
	if g, _ := s.snapshot().playable(); g != nil || s.figure("bo").Name != "bo" {
		t.Error("the game has opted in, or has no picture")
	}
}

const lamp = "<NoveltyML>\r\n\t<!-- Keep me. -->\r\n\t<Button name=Lamp size='80,40' position='100,50' pivot='50%,50%'>\r\n" +
	"\t\t<Default><Image texture='null'/></Default>\r\n\t</Button>\r\n</NoveltyML>\r\n"

func TestMarkupIsChangedLeast(t *testing.T) {
	s := stagingOf(t, sceneOf("show Lamp", `"Here"`), "lamp.nml", lamp)
	ref := func(i int) tagRef { return s.figure("Lamp").Objects[i].Ref }
	ask[none](t, s.project, "objects.attribute", attributeRequest{ref(0), "action", `Notify("a < b")`})
	ask[none](t, s.project, "objects.trait", traitRequest{ref(0), "ShowOnWait"})
	s.wants("lamp.nml", strings.NewReplacer("50%'>", `50%' action="Notify(&quot;a &lt; b&quot;)">`,
		"\t</Button>", "\t\t<Traits>\r\n\t\t  <ShowOnWait/>\r\n\t\t</Traits>\r\n\t</Button>").Replace(lamp))
	ask[none](t, s.project, "objects.trait", traitRequest{ref(0), "ShowOnWait"})
	ask[none](t, s.project, "objects.attribute", attributeRequest{ref(0), "action", ""})
	s.wants("lamp.nml", lamp)

	for trait := range traitSettings {
		ask[none](t, s.project, "objects.trait", traitRequest{ref(1), trait})
	}
	if f := s.figure("Lamp"); s.frame().Stale || len(f.Objects[1].Traits) != len(traitSettings) {
		t.Errorf("the traits are %v: %v", f.Objects[1].Traits, s.workspace.Diagnostics())
	}
	if _, failed := try[none](t, s.project, "objects.attribute", attributeRequest{ref(0), "action", "Jump("}); failed == nil {
		t.Error("half an action was taken")
	}
}

func TestAButtonIsMadeInOneStep(t *testing.T) {
	s := stagingOf(t, sceneOf(`"Here"`))
	for _, name := range []string{"button_sighs_go_100", "button_sighs_go_100_2"} {
		s.do("stage.add", addRequest{Edit: s.edit(), Kind: "button", Name: `[sighs] <"Go"> {100%`})
		if o := s.figure(name).Objects[0]; o.Type != "Button" || o.Box.Matrix[4]+o.Box.Width/2 != 640 {
			t.Errorf("%s is %+v", name, o)
		}
	}
	if findings := s.workspace.Diagnostics(); slices.ContainsFunc(findings, func(d *diag.Diagnostic) bool { return d.Span.Source != nil && d.Span.Source.Name == ownMarkup }) {
		t.Error(findings.Report())
	}
	for range 2 {
		ask[stepTaken](t, s.project, "history.undo", none{})
	}
	s.wants("script.novella", sceneOf(`"Here"`))
	s.wants(ownMarkup, "")
}

func TestAPackagesObjectIsCopiedToBeChanged(t *testing.T) {
	s := stagingOf(t, sceneOf("show Lamp", `"Here"`), "kit.nvz/lamp.nml", lamp)
	o := s.figure("Lamp").Objects[0]
	ask[none](t, s.project, "objects.attribute", attributeRequest{o.Ref, "action", "Return()"})
	s.wants("kit.nvz/lamp.nml", lamp)
	if now := s.figure("Lamp").Objects[0]; o.Package != "kit.nvz" || now.Ref.File != ownMarkup || now.Attributes["action"] != "Return()" {
		t.Errorf("the object of %q is now %+v", o.Package, now)
	}
}

func TestACopyFromAPackageReplacesNothing(t *testing.T) {
	const own = `<Image name="Lamp" texture="null" color="red" size="9,9"/>`
	s := stagingOf(t, sceneOf("show Lamp", `"Here"`), ownMarkup, "<NoveltyML>\n  "+own+"\n</NoveltyML>\n",
		"kit.nvz/lamp.nml", strings.Replace(lamp, "name=Lamp", "name=Lamp version=2", 1))
	ref := s.figure("Lamp").Objects[0].Ref
	ask[none](t, s.project, "objects.attribute", attributeRequest{ref, "action", "Return()"})
	copied := onDisk(s.project, ownMarkup)
	if now := s.figure("Lamp").Objects[0]; !strings.Contains(copied, own) || now.Attributes["action"] != "Return()" {
		t.Errorf("the object is now %+v, in:\n%s", now, copied)
	}
	// A page that is behind still names the package's tag.
	if _, failed := try[none](t, s.project, "objects.trait", traitRequest{ref, "ShowOnWait"}); failed == nil {
		t.Error("a second copy was made")
	}
	s.wants(ownMarkup, copied)
}

func TestASavedPrefabKeepsWhatTheStageDoesNotShow(t *testing.T) {
	const markup = `<NoveltyML>
  <Script name="gears" source="gears.as"/>
  <Group name="Strip"><Text font="default"><Traits><ShowDialogue/></Traits></Text></Group>
  <Prefab name="attic" version="3" modal="true">
    <!-- Dusty. -->
    <Script name="gears"/>
    <Layer name="Room" bottom="true" locked="true">
      <Image name="wall" texture="null" size="40,40" position="0,0"/>
      <Image name="beam" texture="null" size="40,40" position="50,0"/>
    </Layer>
    <Layer name="Tools" global="true">
      <Image name="saw" texture="null" size="40,40" position="100,0"/>
      <Instance of="Strip"/>
    </Layer>
  </Prefab>
</NoveltyML>
`
	const parts = `    <Script name="gears"/>
    <Layer name="Room" bottom="true" locked="true">
      <Image name="wall" texture="null" size="40,40" position="0,0"/>
      <Image name="beam" texture="null" size="40,40" position="50,0"/>
    </Layer>
    <Image name="bo" texture="bo" pivot="50%,50%" position="640,570"/>
    <Layer name="Tools" global="true">
      <Image name="saw" texture="null" size="40,40" position="100,0"/>
    </Layer>
`
	s := stagingOf(t, sceneOf("scene attic", "show bo", `"Here"`), ownMarkup, markup, "gears.as", "void turn() {}\n")
	layout := ask[stageLayout](t, s.project, "stage.layout", s.here()).Markup
	for _, title := range []string{"Attic", "Loft"} {
		ask[prefabResult](t, s.project, "objects.savePrefab", prefabRequest{title, layout, true})
	}
	head, _, _ := strings.Cut(markup, "    <Script name=\"gears\"/>")
	s.wants(ownMarkup, head+parts+"    <Instance of=\"Strip\"/>\n  </Prefab>\n  <Prefab name=\"loft\">\n"+parts+"  </Prefab>\n</NoveltyML>\n")
	if s.frame().Stale {
		t.Error(s.workspace.Diagnostics().Report())
	}
}

func TestAPrefabLooksLikeTheStageThatItWasSavedFrom(t *testing.T) {
	s := stagingOf(t, sceneOf("scene bg sea", "show ada calm:\n    xcenter 0.3 ycenter 0.4 zoom 0.5 rotate 20 xzoom -1.0",
		"show bo at right", "show Lamp:\n    xcenter 0.7 ycenter 0.2 zoom 2.0", `"Here"`), "lamp.nml", lamp)
	want := s.picture("stage.line", "")
	for _, title := range []string{"The quay", "Copy of it"} {
		saved := ask[prefabResult](t, s.project, "objects.savePrefab", prefabRequest{Title: title, Markup: ask[stageLayout](t, s.project, "stage.layout", s.here()).Markup})
		s.do("stage.add", addRequest{Edit: s.edit(), Kind: "background", Name: saved.Name})
		if n := golden.Differing(want, s.picture("stage.line", ""), 100); n > 0 || s.frame().Stale {
			t.Fatalf("%d pixels differ: %v\n%s", n, s.workspace.Diagnostics(), onDisk(s.project, ownMarkup))
		}
	}
	s.do("stage.look", lookRequest{s.edit(), s.figure("ada").Script, s.figure("ada").Looks[1]})
	if s.place("bo", spot{Position: "left"}); s.figure("ada").Name != "ada glad" || s.figure("bo").Box.Matrix[4] != 0 {
		t.Errorf("the parts cannot be changed: %+v", s.frame().Figures)
	}
	if again := ask[prefabResult](t, s.project, "objects.savePrefab", prefabRequest{Title: "the quay", Markup: "<Group/>"}); !again.Taken {
		t.Error("a prefab was replaced unasked")
	}
}
