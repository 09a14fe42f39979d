package studio

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestImportsAreNamedForUse(t *testing.T) {
	figure, scenery := block(20, 40, "red"), block(640, 360, "green")
	for _, c := range []struct{ file, data, folder, path, image string }{
		{"Ada_Smile (2).SVG", figure, "", "images/ada/smile 2.svg", "ada smile 2"},
		{"Art/Ada/Ada - sad.svg", figure, "", "images/ada/sad.svg", "ada sad"},
		{"lamp.svg", figure, "", "images/lamp.svg", "lamp"},
		{"Otto at sea.svg", figure, "", "images/otto/at_sea.svg", "otto at_sea"},
		{"with.svg", figure, "", "images/with_.svg", "with_"},
		{"Zoe\u0308’s hat.svg", figure, "", "images/zoës/hat.svg", "zoës hat"},
		{"Old Pier.svg", scenery, "", "images/bg/old pier.svg", "bg old pier"},
		{"bg_pier.svg", scenery, "", "images/bg/pier.svg", "bg pier"},
		{"ada.svg", figure, "images/ada", "images/ada/normal.svg", "ada normal"},
		{"Ada smile.svg", scenery, "images/ada", "images/ada/smile.svg", "ada smile"},
		{"Door Creak.OGG", "OggS", "", "audio/door_creak.ogg", ""},
	} {
		p := projectWith(t, map[string]string{"script.novella": sceneOf(`"Here"`)})
		got := ask[importResult](t, p, "assets.import", importRequest{Files: []upload{{c.file, []byte(c.data)}}, Folder: c.folder})
		if !slices.Equal(got.Imported, []imported{{c.path, c.image}}) || onDisk(p, c.path) != c.data || c.image != "" && !isImageName(c.image) {
			t.Errorf("%s gives %+v, not %s", c.file, got, c.path)
		}
	}
}

func TestImportsReplaceNothingUnasked(t *testing.T) {
	red, blue := block(2, 4, "red"), block(2, 4, "blue")
	p := projectWith(t, map[string]string{"script.novella": sceneOf(`"Here"`), "images/Ada/calm.svg": red})
	send := func(clash string, files ...upload) importResult {
		return ask[importResult](t, p, "assets.import", importRequest{Files: files, Clash: clash})
	}
	other, extra := upload{"ada calm.svg", []byte(blue)}, upload{"bo.svg", []byte(blue)}
	if got := send("", extra, other); !slices.Equal(got.Clashes, []string{"images/Ada/calm.svg"}) || onDisk(p, "images/bo.svg") != "" {
		t.Errorf("a clash gives %+v", got)
	}
	if got := send("", upload{"ada calm.svg", []byte(red)}); len(got.Clashes) > 0 || len(got.Imported) != 1 {
		t.Errorf("the same file again gives %+v", got)
	}
	if got := send("keep", other); got.Imported[0].Image != "ada calm2" || onDisk(p, "images/Ada/calm.svg") != red {
		t.Errorf("keeping both gives %+v", got)
	}
	if send("replace", other); onDisk(p, "images/Ada/calm.svg") != blue {
		t.Error("the file was not replaced")
	}
	if got := send("", extra, upload{"BO.svg", []byte(red)}); len(got.Imported) != 2 || onDisk(p, "images/bo.svg") != blue || onDisk(p, "images/bo2.svg") != red {
		t.Errorf("namesakes in one import give %+v", got)
	}
}

func TestImportsSayWhatTheyLeaveOut(t *testing.T) {
	p := projectWith(t, map[string]string{"script.novella": sceneOf(`"Here"`)})
	got := ask[importResult](t, p, "assets.import", importRequest{Files: []upload{
		{"notes.txt", []byte("x")}, {"torn.png", []byte("x")}, {"kit.nvz", []byte("x")}, {"hush.ogg", nil}, {"art/.DS_Store", []byte("x")},
		{"kit/lamp.nml", []byte(lamp)}, {"kit/Lamp Glass.svg", []byte(block(2, 4, "red"))},
	}})
	if len(got.Skipped) != 4 || len(got.Imported) != 2 || onDisk(p, "kit/Lamp Glass.svg") == "" {
		t.Errorf("the result is %+v", got)
	}
}

func TestTheLibraryKnowsWhatIsMissingOrUnused(t *testing.T) {
	s := stagingOf(t, sceneOf("scene bg sea", "show ada calm", "show otto stern", `play sound "audio/bell.ogg"`, `"Here"`), "kit.nvz/lamp.nml", lamp)
	l := ask[library](t, s.project, "assets.list", none{})
	var got []string
	for _, a := range l.Assets {
		got = append(got, a.Kind+" "+a.Name+map[bool]string{true: " (unused)"}[a.Unused])
	}
	for _, a := range l.Missing {
		got = append(got, "no "+a.Name)
	}
	const want = "object Lamp, figure ada calm, figure ada glad (unused), background bg sea, background black, figure bo (unused), " +
		"background white, package kit.nvz, no otto stern, no audio/bell.ogg"
	if strings.Join(got, ", ") != want {
		t.Errorf("the library is %s", strings.Join(got, ", "))
	}
}

func TestALayeredImageIsUsedWithAnyLookAndItsLayersArePieces(t *testing.T) {
	s := stagingOf(t, sceneOf("show pim hat", `$ end = "The end."`, `"Here"`), "images/parts/hat.svg", block(2, 2, "red"), "images/pim_coat.svg", block(2, 2, "red"),
		"pim.novella", "layeredimage pim:\n    attribute coat default\n    attribute hat \"parts/hat.svg\"\n")
	var got []string
	for _, a := range ask[library](t, s.project, "assets.list", none{}).Assets {
		if a.Kind == "piece" {
			got = append(got, a.File)
		}
	}
	for _, use := range ask[[]problem](t, s.project, "assets.uses", asset{Name: "pim"}) {
		got = append(got, use.Message)
	}
	if want := []string{"images/parts/hat.svg", "images/pim_coat.svg", "layeredimage pim:", "show pim hat"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAPackageIsDeletedWholeWhetherFileOrFolder(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if w, err := archive.Create("dot.svg"); err != nil {
		t.Fatal(err)
	} else if _, err := w.Write([]byte(block(2, 2, "red"))); errors.Join(err, archive.Close()) != nil {
		t.Fatal("the package cannot be written")
	}
	s := stagingOf(t, sceneOf(`"Here"`), "kit.nvz/lamp.nml", lamp, "kit.nvz/glass.svg", block(2, 2, "red"), "dots.nvz", packed.String())
	for _, name := range []string{"kit.nvz", "dots.nvz"} {
		ask[none](t, s.project, "assets.delete", asset{File: name})
	}
	if left := onDisk(s.project, "kit.nvz/lamp.nml") + onDisk(s.project, "kit.nvz/glass.svg") + onDisk(s.project, "dots.nvz"); left != "" {
		t.Errorf("this is left: %q", left)
	}
}

func TestPicturesOfOtherSizesAreFittedToTheStage(t *testing.T) {
	s := stagingOf(t, sceneOf("scene bg wide", "show cy sits", `"Here"`),
		"images/bg/wide.svg", block(1920, 1080, "red"), "images/cy/sits.svg", block(600, 1000, "blue"), "images/cy/stands.svg", block(600, 2160, "blue"),
		"twin.novella", `image twin = Transform("images/ada/calm.svg", xzoom=-1)`+"\n")
	all := misfitRequest{[]string{"bg sea", "bg wide", "black", "ada calm", "cy sits", "cy stands"}}
	before := ask[library](t, s.project, "assets.list", none{})
	ask[none](t, s.project, "assets.fit", fitRequest{ask[[]misfit](t, s.project, "assets.misfits", all)})
	const want = `image bg wide = Transform("images/bg/wide.svg", xysize=(1280, 720), fit="cover")
image cy sits = Transform("images/cy/sits.svg", zoom=0.3)
image cy stands = Transform("images/cy/stands.svg", zoom=0.3)
`
	if got := onDisk(s.project, "images.novella"); got != want {
		t.Errorf("the definitions are\n%s", got)
	}
	if bg, cy := s.figure("bg").Box, s.figure("cy").Box; bg.Width != 1280 || cy.Height != 300 || len(ask[[]misfit](t, s.project, "assets.misfits", all)) > 0 {
		t.Errorf("the background is %v and the figure %v", bg, cy)
	}
	if after := ask[library](t, s.project, "assets.list", none{}); !slices.EqualFunc(after.Assets, before.Assets, func(a, b asset) bool { return a.Name == b.Name && a.File == b.File }) ||
		!slices.ContainsFunc(after.Assets, func(a asset) bool { return a.Name == "ada calm" }) {
		t.Errorf("the library was %v and is %v", before, after)
	}
}
