package stage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/stage"
	"github.com/novella-vn/novella/internal/value"
)

func TestFilesNameImages(t *testing.T) {
	c := stage.NewCatalog([]string{
		"BG/Plum_Garden.JPG", "sprites/mo/smile.png", "characters/ana.qoi", "images/cast/mo sad.webp", "gui/box.svg", "notes.txt",
	}, false)
	want := []string{"ana", "bg plum_garden", "black", "cast mo sad", "gui box", "mo sad", "mo smile", "white"}
	if got := c.Names(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got, ok := c.Resolve([]string{"bg", "Plum_Garden"}, nil, true); !ok || got[1] != "plum_garden" {
		t.Errorf("capitals gave %q, %v", got, ok)
	}
	if !c.HasFile("Cast/Mo Sad.webp") || c.HasFile("notes.txt") {
		t.Error("HasFile is wrong")
	}
}

func TestAClashOfFileNames(t *testing.T) {
	for preferBaseName, want := range map[bool]string{false: "images/mo/sad.png", true: "images/x/mo sad.png"} {
		source, _ := stage.NewCatalog([]string{"images/mo/sad.png", "images/x/mo sad.png"}, preferBaseName).Source([]string{"mo", "sad"}, nil)
		if got := source.(*value.Record).Text("file", ""); got != want {
			t.Errorf("preferBaseName %v: got %s", preferBaseName, got)
		}
	}
}

func TestADefinitionWinsOverAFileAndABuiltIn(t *testing.T) {
	c := stage.NewCatalog([]string{"mo.png"}, false)
	for _, name := range []string{"mo", "black"} {
		c.Define([]string{name}, value.Str("#123"))
		if source, _ := c.Source([]string{name}, nil); source != value.Str("#123") {
			t.Errorf("%s is %v", name, source)
		}
	}
}

func images(names ...string) string {
	return "image " + strings.Join(names, " = '#111'\nimage ") + " = '#111'\n"
}

func TestAttributes(t *testing.T) {
	definitions := images("mo coat smile", "mo coat sad", "mo dress smile", "mo dress sad", "mo coat", "mo coat sad wet", "ana", "ana hat")
	for _, c := range []struct{ shown, novella, renpy string }{
		{"mo smile coat", "mo coat smile", "mo coat smile"},
		{"mo dress smile; mo sad", "mo dress sad", "mo dress sad"},
		{"mo dress smile; mo", "mo dress smile", "mo dress smile"},
		{"mo coat sad wet; mo sad", "mo coat sad wet", "mo coat sad wet"},
		{"mo coat sad wet; mo smile", "mo coat smile", "mo coat smile"},
		{"mo coat sad wet; mo -wet", "mo coat sad", "mo coat sad"},
		{"mo coat sad; mo coat", "mo coat", "mo coat"},
		{"mo sad", "mo coat sad", "mo sad"},
		{"mo wet", "mo coat sad wet", "mo wet"},
		{"mo coat sad; mo angry", "mo angry", "mo angry"},
		{"ana hat; ana", "ana", "ana"},
	} {
		for file, want := range map[string]string{"s.novella": c.novella, "s.rpy": c.renpy} {
			r := run(t, file, definitions, "show "+strings.ReplaceAll(c.shown, "; ", "\nshow "))
			if got := r.State().Stage.Names(""); !slices.Equal(got, []string{want}) {
				t.Errorf("%s in %s: got %q, want %q", c.shown, file, got, want)
			}
		}
	}
}

func TestSideImage(t *testing.T) {
	definitions := images("side mo", "side mo sad", "side mo sad wet") + "define m = Character('M', image='mo')\n"
	for script, want := range map[string]string{
		"m 'x'":                   "side mo",
		"m sad 'x'; m 'y'":        "side mo sad",
		"m sad 'x'; m wet 'y'":    "side mo sad wet",
		"m sad 'x'; m -sad 'y'":   "side mo",
		"m sad 'x'; scene; m 'y'": "side mo",
		"show mo sad coat":        "side mo sad",
	} {
		r := run(t, "s.novella", definitions, strings.Split(script, "; ")...)
		if name, ok := r.State().Stage.SideImage(r, "mo"); !ok || strings.Join(name, " ") != want {
			t.Errorf("%s: got %q, %v", script, name, ok)
		}
	}
}

var doll = images("mo_body", "mo_outfit_coat", "mo_outfit_dress", "mo face smile", "mo face sad", "mo_hair_back_long", "mo_hair_front_long") + `
default wet = 0
layeredimage mo:
    group hair auto variant "back"
    always "mo_body"
    group outfit auto:
        attribute coat default
        attribute bare null
    group face auto
    group hair auto variant "front"
    group extras multiple:
        attribute scarf "scarf" if_not "coat"
        attribute badge "badge" if_any ["coat", "dress"]
        attribute pin "pin" if_all ["scarf", "badge"]
    group arm prefix "arm":
        attribute up "up" xoffset 3
    attribute blush
    if wet > 1:
        "soaked"
    elif wet:
        "drops"
image mo_outfit_late = '#111'
image side mo = LayeredImageProxy("mo", Transform(zoom=0.5))
layeredimage ana:
    image_format "art/{name}/{image}.png"
    always "body"
    group eyes:
        attribute shut default
`

// leaves lists the strings that a source is made of, from the back.
func leaves(source value.Value) []string {
	switch s := source.(type) {
	case value.Str:
		return []string{string(s)}
	case value.Tuple:
		var all []string
		for _, item := range s {
			all = append(all, leaves(item)...)
		}
		return all
	case *value.Record:
		return slices.Concat(leaves(s.Get("child")), leaves(s.Get("children")))
	}
	return nil
}

func TestLayeredImages(t *testing.T) {
	for script, want := range map[string]string{
		"show mo":                               "mo_body, mo_outfit_coat",
		"show mo dress smile":                   "mo_body, mo_outfit_dress, mo face smile",
		"show mo dress smile; show mo sad":      "mo_body, mo_outfit_dress, mo face sad",
		"show mo dress smile; show mo -dress":   "mo_body, mo_outfit_coat, mo face smile",
		"show mo dress; hide mo; show mo":       "mo_body, mo_outfit_coat",
		"show mo bare badge":                    "mo_body",
		"show mo late":                          "mo_body, mo_outfit_late",
		"show mo long":                          "mo_hair_back_long, mo_body, mo_outfit_coat, mo_hair_front_long",
		"show mo scarf badge":                   "mo_body, mo_outfit_coat, badge",
		"show mo dress scarf pin":               "mo_body, mo_outfit_dress, scarf",
		"show mo dress pin; show mo badge":      "mo_body, mo_outfit_dress, badge",
		"show mo dress scarf pin badge":         "mo_body, mo_outfit_dress, scarf, badge, pin",
		"show mo arm_up blush":                  "mo_body, mo_outfit_coat, up, mo_blush",
		"show mo; $ wet = 1":                    "mo_body, mo_outfit_coat, drops",
		"show mo; $ wet = 2":                    "mo_body, mo_outfit_coat, soaked",
		"show side mo dress; show side mo long": "mo_hair_back_long, mo_body, mo_outfit_dress, mo_hair_front_long",
		"show ana":                              "art/ana/body.png, art/ana/ana_eyes_shut.png",
		"show mo coat dress":                    "",
		"show mo unknown":                       "",
	} {
		r := run(t, "s.novella", doll, strings.Split(script, "; ")...)
		source, ok := r.Catalog().Source(r.State().Stage.Layer("").Images[0].Name, func(condition *expr.Expr) bool {
			v, err := r.Thread().Eval(condition, nil)
			return err == nil && r.Thread().Heap.Truth(v)
		})
		if got := strings.Join(leaves(source), ", "); got != want || ok != (want != "") {
			t.Errorf("%s\n got %s (%v)\nwant %s", script, got, ok, want)
		}
	}
}

func TestAProxyIsASideImage(t *testing.T) {
	r := run(t, "s.novella", doll, "show mo dress sad")
	if name, ok := r.State().Stage.SideImage(r, "mo"); !ok || strings.Join(name, " ") != "side mo dress sad" {
		t.Errorf("got %q, %v", name, ok)
	}
}
