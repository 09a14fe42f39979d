package script_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/story"
)

var dialogue = []lowering{
	{`"Hello."`, `Say{Text:Hello.}`},
	{`e "Hello."`, `Say{Who:<e> Text:Hello.}`},
	{`e"Hello."`, `Say{Who:<e> Text:Hello.}`},
	{`f"Hello."`, `Say{Who:<f> Text:Hello.}`},
	{`f"{n}" "Hello."`, `Say{Who:<f"{n}"> Text:Hello.}`},
	{`"Ada" "Hello."`, `Say{Who:<"Ada"> Text:Hello.}`},
	{`cast[0].voice "Hi"`, `Say{Who:<cast[0].voice> Text:Hi}`},
	{`zoë 笑 "Hi"`, `Say{Who:<zoë> Text:Hi Attributes:[笑]}`},
	{`e 2nd-look -hat - coat @ shy "Hi"`, `Say{Who:<e> Text:Hi Attributes:[2nd-look -hat -coat] Temporary:[shy]}`},
	{`e "Hi" (size=3) with hpunch id 1st nointeract`, `Say{ID:1st Who:<e> Text:Hi NoInteract Args:<size=3> With:<hpunch>}`},
	{`"Hi" id a (size=3)`, `Say{ID:a Text:Hi Args:<size=3>}`},
	{`"Hi"with hpunch`, `Say{Text:Hi With:<hpunch>}`},
	{`extend " more"`, `Say{Text: more Extend}`},
	{`window "Hi"`, `Say{Who:<window> Text:Hi}`},
	{"e \\\n  \"Hi\" # \"note", `Say{Who:<e> Text:Hi}`},
	{"e \"\"\"\n  One\n  row.\n\n  {clear}\n\n  \"Two\".\n  \"\"\" id a", `Say{ID:a Who:<e> Text:One row.} NVLClear{} Say{ID:a_2 Who:<e> Text:"Two".}`},
	{"rpy monologue single\n'''a\nb'''", `Say{Text:a} Say{Text:b}`},
	{"rpy monologue none\n'''a\n\nb'''", `Say{Text:a b}`},
}

var control = []lowering{
	{"label a(x, y=1) was b, c.d:\n  pass", `Label{Name:a Was:[b c.d] Params:<x, y=1> Body:[Pass{}]}`},
	{"label a hide:\nlabel .b:\n  label .c:\n  jump .b", `Label{Name:a} Label{Name:a.b Body:[Label{Name:a.c} Jump{Target:Target{Label:a.b}}]}`},
	{"label a:\ncall b(1) from _back\njump .c", `Label{Name:a} Call{Target:Target{Label:b} Args:<1>} Label{Name:_back} Jump{Target:Target{Label:a.c}}`},
	{`jump expression "a" + b`, `Jump{Target:Target{Expr:<"a" + b>}}`},
	{`call expression a pass (1, b=2)`, `Call{Target:Target{Expr:<a>} Args:<1, b=2>}`},
	{`call screen`, `Call{Target:Target{Label:screen}}`},
	{"return\nreturn 1, 2", `Return{} Return{Value:<1, 2>}`},
	{"if a[1:]:\n  pass\n# why\nelif b:\n  pass\nelse:\n  return", `If{Branches:[Branch{Condition:<a[1:]> Body:[Pass{}]} Branch{Condition:<b> Body:[Pass{}]} Branch{Body:[Return{}]}]}`},
	{"while(a):\n pass", `While{Condition:<(a)> Body:[Pass{}]}`},
	{`$x = 1`, `Python{Code:<x = 1>}`},
	{"python hide in store.shop:\n  x = 1\n  # done\npass", `Python{Code:<x = 1> Block Hide Store:shop} Pass{}`},
	{
		"menu m(nvl=True):\n  with fade\n  set seen\n  \"A\"\n  \"Go\" (1) id go if a:\n    pass\n  \"B\"\n  \"Stay\" if b id stay:\n    pass",
		"Label{Name:m} Menu{Caption:Say{Text:A\nB} Choices:[Choice{ID:go Text:Go Args:<1> Condition:<a> Body:[Pass{}]} Choice{ID:stay Text:Stay Condition:<b> Body:[Pass{}]}] Set:<seen> Args:<nvl=True> With:<fade>}",
	},
	{"menu:\n  e shy \"Well?\"\n  \"Go\" if id(a):\n    pass", `Menu{Caption:Say{Who:<e> Text:Well? Attributes:[shy]} Choices:[Choice{Text:Go Condition:<id(a)> Body:[Pass{}]}]}`},
}

var staging = []lowering{
	{`show ada 01 -hat at left, f(1) as b behind c, d onlayer l zorder -1 with fade`, `Show{Image:ImageSpec{Name:[ada 01 -hat] As:b Layer:l At:[<left> <f(1)>] ZOrder:<-1> Behind:[c d]} With:<fade>}`},
	{`show ada hat witch calm`, `Show{Image:ImageSpec{Name:[ada hat witch calm]}}`},
	{`show expression "a.png" as a`, `Show{Image:ImageSpec{Source:<"a.png"> As:a}}`},
	{`show text "Hi" at top`, `Show{Image:ImageSpec{Source:<text "Hi"> As:text At:[<top>] Text}}`},
	{`show text _("Hi") as t`, `Show{Image:ImageSpec{Source:<text _("Hi")> As:t Text}}`},
	{`show layer at left`, `Show{Image:ImageSpec{Name:[layer] At:[<left>]}}`},
	{"show a with fade:\n  alpha 1", `Show{Image:ImageSpec{Name:[a] Timeline:Timeline{Body:[Change{Properties:[alpha<1>]}]}} With:<fade>}`},
	{"scene\nscene onlayer l\nscene with fade", `Scene{} Scene{Image:ImageSpec{Layer:l}} Scene{With:<fade>}`},
	{`hide a with None`, `Hide{Image:ImageSpec{Name:[a]} With:<None>}`},
	{"show layer master at a\ncamera\ncamera l:\n  zoom 2", `ShowLayer{Layer:master Transforms:[<a>]} ShowLayer{Layer:master Camera} ShowLayer{Layer:l Camera Timeline:Timeline{Body:[Change{Properties:[zoom<2>]}]}}`},
	{"with Fade(1, 0, # hold\n  1)\npause\npause(.5)\npause 1e-2", `With{Transition:<Fade(1, 0, 1)>} Pause{} Pause{Seconds:<(.5)>} Pause{Seconds:<1e-2>}`},
	{"window show\nwindow hide dissolve\nwindow auto\nwindow auto False", `Window{Mode:1} Window{Mode:2 With:<dissolve>} Window{} Window{Mode:2}`},
	{"window auto hide with fade\nnvl clear\nnvl show", `Window{Mode:2 With:<fade>} Window{} NVLClear{} Window{Mode:1}`},
	{`show screen s(1) nopredict with fade`, `UseScreen{Name:<'s'> Args:<1> With:<fade>}`},
	{"hide screen s\ncall screen expression a pass (1)", `UseScreen{Verb:1 Name:<'s'>} UseScreen{Verb:2 Name:<a> Args:<1>}`},
	{`play music ["a", b] fadeout 1 fadein .5 volume 0.5 noloop if_changed`, `Play{Channel:music Files:<["a", b]> NoLoop IfChanged FadeIn:<.5> FadeOut:<1> Volume:<0.5>}`},
	{`queue sound a if b else c loop channel "rain"`, `Play{Channel:rain Files:<a if b else c> Queue Loop}`},
	{"stop music fadeout 2\nvoice \"a\"\nvoice sustain", `Stop{Channel:music FadeOut:<2>} Play{Channel:voice Files:<"a">} SustainVoice{}`},
}

var definitions = []lowering{
	{"label a:\n  define -2 config.x = 1\n  default store.y = 2", `Define{Priority:-2 Name:config.x Value:<1>} Default{Name:y Value:<2>} Label{Name:a}`},
	{"define a += [1]\ndefine 1 b[0] = 2", `InitBlock{Body:[Python{Code:<a += [1]>}]} InitBlock{Priority:1 Body:[Python{Code:<b[0] = 2>}]}`},
	{"init offset = 2\nimage a-b 1 = \"a\"\nscreen s:\n  pass\ninit 3 $ x", `Image{Priority:502 Name:[a-b 1] Source:<"a">} Screen{Priority:-498 Name:s} InitBlock{Priority:5 Body:[Python{Code:<x>}]}`},
	{"label a:\n  init offset = 2\ndefine x = 1", `Define{Name:x Value:<1>} Label{Name:a}`},
	{"init -1:\n  $ a\n  image b = c\n  $ d\ndefine e = 1", `InitBlock{Priority:-1 Body:[Python{Code:<a>}]} Image{Priority:-1 Name:[b] Source:<c>} InitBlock{Priority:-1 Body:[Python{Code:<d>}]} Define{Name:e Value:<1>}`},
	{"init 1 python:\n  a\npython early:\n  b", `InitBlock{Priority:1 Body:[Python{Code:<a> Block}]} InitBlock{Priority:-1073741824 Body:[Python{Code:<b> Block}]}`},
	{"style a is b clear:\n  take c\n  del size\n  variant \"small\"\n  selected_hover_color \"#fff\" bold True", `Style{Name:a Parent:b Clear Take:c Delete:[size] Variant:<"small"> Properties:[selected_hover_color<"#fff"> bold<True>]}`},
	{
		"layeredimage a b:\n  zoom 2\n  always base at t, u\n  group g auto:\n    prefix \"p\"\n    attribute x default null\n  attribute y:\n    \"y.png\"\n    if_any [\"x\"]\n  if c:\n    \"c\"\n  else:\n    \"d\"",
		`LayeredImage{Name:[a b] Properties:[zoom<2>] Layers:[Layer{Source:<base> Properties:[at<t, u>]} ` +
			`Layer{Kind:2 Name:g Properties:[autonil prefix<"p">] Layers:[Layer{Kind:1 Name:x Properties:[defaultnil nullnil]}]} ` +
			`Layer{Kind:1 Name:y Source:<"y.png"> Properties:[if_any<["x"]>]} Layer{Kind:3 Layers:[Layer{Source:<"c"> Condition:<c>} Layer{Source:<"d">}]}]}`,
	},
}

var novellaOnly = []lowering{
	{"cutscene:\n  pause 2\ncall any evening\ncall any", `Cutscene{Body:[Pause{Seconds:<2>}]} CallAny{Group:evening} Call{Target:Target{Label:any}}`},
	{"storylet a in b once priority -2 was c if x and y:\n  pass", `Label{Name:a Was:[c] Body:[Pass{}] Storylet:Storylet{Group:b Once Priority:-2 Condition:<x and y>}}`},
	{`input persistent.name "Who?" default "Ash" length 12`, `Input{Variable:persistent.name Prompt:Who? Default:<"Ash"> Length:<12>}`},
	{"notify \"Hi\"\nmovie \"a.webm\" unskippable", `Notify{Message:<"Hi">} Movie{File:<"a.webm"> Unskippable}`},
	{"achieve a\nrun roll(2, 6)\nrun ping", `Achieve{Name:a} Run{Command:roll Args:<2, 6>} Run{Command:ping}`},
	{`achievement a "Title" "How." hidden`, `Achievement{Name:a Title:Title Description:How. Hidden}`},
	{`gallery "Garden" cg a, cg b`, `Gallery{Title:Garden Images:[[cg a] [cg b]]}`},
	{"track \"Tide\" \"a.ogg\"\nchannel rain mixer music loop", `Track{Title:Tide File:a.ogg} Channel{Name:rain Mixer:music Loop}`},
	{"track \"Hi\"\nrun shy \"Hi\"\ninput \"Hi\"", `Say{Who:<track> Text:Hi} Say{Who:<run> Text:Hi Attributes:[shy]} Say{Who:<input> Text:Hi}`},
}

func TestStatements(t *testing.T) {
	for _, name := range []string{"a.novella", "a.rpy"} {
		checkLowerings(t, name, slices.Concat(dialogue, control, staging, definitions))
	}
}

func TestNovellaStatements(t *testing.T) {
	checkLowerings(t, "a.novella", novellaOnly)
	checkLowerings(t, "a.RPY", []lowering{
		{`notify "Hi"`, `Say{Who:<notify> Text:Hi}`},
		{`input name "Hi"`, `Say{Who:<input> Text:Hi Attributes:[name]}`},
	})
}

func TestDialectsSettleImages(t *testing.T) {
	for name, renpy := range map[string]bool{"a.novella": false, "a.rpy": true} {
		body := parse(t, name, "e shy \"Hi\"\nshow e").Body
		if say, show := body[0].(*story.Say), body[1].(*story.Show); say.ShowsImage == renpy || show.Image.Strict != renpy {
			t.Errorf("%s: ShowsImage = %v, Strict = %v", name, say.ShowsImage, show.Image.Strict)
		}
	}
}

func TestStrings(t *testing.T) {
	for source, want := range map[string]string{
		`""`:                        "",
		`'It\'s "so"'`:              `It's "so"`,
		"`a \"b\" 'c'`":             `a "b" 'c'`,
		`"a\\n\nb\\"`:               "a\\n\nb\\",
		`"\t\q\u00e9a\u41!\u"`:      "tqéaA!u",
		`"\[a] [[b] \{c} 5\% 6%%"`:  "[[a] [[b] {{c} 5%% 6%%",
		"\"a  b\r\n\tc \\ d # e\"":  "a b c  d # e",
		"\"a\u00A0\u3000b\"":        "a\u00A0\u3000b",
		"r\"a  \\n\r\nb\"":          "a  \\n\nb",
		"\"a\n\n  b \" with hpunch": "a b ",
		"\"a\n  \\\"b\\\" \"":       `a "b" `,
		`"“Curly” is fine."`:        "“Curly” is fine.",
	} {
		if got := parse(t, "a.rpy", source).Body[0].(*story.Say).Text; got != want {
			t.Errorf("%s is %q, want %q", source, got, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	s := parse(t, "a.novella", "label a: # note\n  jump  .b  \n  python:\n    x = 1\nscreen s:\n  python:\n    y = 1\n$ z = 1")
	label := s.Body[0].(*story.Label)
	jump := label.Body[0].(*story.Jump)
	got := []string{label.Content(), jump.Place().Content(), jump.Target.Content()}
	for _, span := range s.PythonBlocks {
		got = append(got, span.Position().String())
	}
	if want := []string{"label a:", "jump  .b", ".b", "a.novella:3:3", "a.novella:6:3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhomLocalNamesBelongTo(t *testing.T) {
	const text = "label a:\n  menu m:\n    \"Go\":\n      jump .x\n  label b:\n    jump .x\n  jump .x\nlabel .x:\n  jump .x"
	for name, want := range map[string]string{"a.novella": "a.x b.x b.x a.x", "a.rpy": "m.x b.x b.x a.x"} {
		var got []string
		for statement := range parse(t, name, text).Body.All() {
			if jump, ok := statement.(*story.Jump); ok {
				got = append(got, jump.Target.Label)
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s jumps to %v, want %s", name, got, want)
		}
	}
}

func TestShownTextHasTheDialectOfItsFile(t *testing.T) {
	s := parse(t, "a.novella", `show text ("Open" if door == true else "Shut")`)
	if names := s.Body[0].(*story.Show).Image.Source.Names(); !slices.Equal(names, []string{"Text", "door"}) {
		t.Errorf("it reads the variables %q", names)
	}
}
