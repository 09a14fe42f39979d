package edit

import (
	"reflect"
	"strings"
	"testing"
)

func create(s NewScene) operation {
	return func(p *Project) (*Change, error) { return p.CreateScene(s) }
}

func connect(link Link, to string) operation {
	return func(p *Project) (*Change, error) { return p.Connect(link, to) }
}

func deleteScene(name, instead string) operation {
	return func(p *Project) (*Change, error) { return p.DeleteScene(name, instead) }
}

func reroute(change func(*Ending)) operation {
	return func(p *Project) (*Change, error) {
		s, err := p.Scene("start")
		if err != nil {
			return nil, err
		}
		change(&s.Ending)
		return p.SetEnding(s.Name, s.Ending)
	}
}

const twoMore = `
label b:
    return

label the_pier:
    return
`

func TestCreateScene(t *testing.T) {
	runExamples(t, []example{
		{name: "the last scene does not run into it", focus: 5, do: create(NewScene{Title: "The Old Pier", Background: "bg pier", Music: "tide.ogg"}), text: `
label start:
    "A"
+    return
+
+label the_old_pier:
+    scene bg pier with fade
+    play music "tide.ogg" if_changed
+    return
`},
		{name: "with a choice that leads to it", do: create(NewScene{Title: "B", Link: &Link{From: "start", Kind: ByChoice, Text: "Go"}}), text: `
label start:
    "A"
+
+    menu:
+        "Go":
+            jump b
+
+label b:
+    return
`},
	})
}

func TestNames(t *testing.T) {
	p := open(t, texts{main: "default oil = 1\nlabel start was begin:\n    $ fuel = 1\nlabel pier:\n"})
	for title, want := range map[string]string{
		"The Old Pier": "the_old_pier", "Zoë": "zoe", "Zoe\u0308’s  room!": "zoes_room", "Pier": "pier_2", "Begin": "begin_2",
		"Menu": "menu_scene", "None": "none_scene", "class": "class_scene", "3 a.m.": "scene_3_a_m", "?!": "new_scene",
		"Main menu": "main_menu_2", "Start": "start_2", "がっこう": "がっこう", "Мой дом": "мой_дом",
	} {
		if c, err := p.CreateScene(NewScene{Title: title}); err != nil || c.Name != want {
			t.Errorf("the scene %q: got %+v, %v, want %s", title, c, err, want)
		}
	}
	for title, want := range map[string]string{
		"Took the map": "took_the_map", "oil": "oil_2", "Fuel": "fuel_2", "left": "left_2", "len": "len_2", "config": "config_2",
		"if": "if_variable", "persistent.Best score": "persistent.best_score",
	} {
		if c, err := p.Define(Definition{Kind: Variable, Name: title, Value: *part("0")}); err != nil || c.Name != want {
			t.Errorf("the variable %q: got %+v, %v, want %s", title, c, err, want)
		}
	}
}

func TestChapters(t *testing.T) {
	files := texts{"story/one.novella": "label start:\r\n\t\"A\"\r\n\r\n# The middle.\r\nlabel b:\r\n\t\"B\"\r\n\r\nlabel c:\r\n\t\"C\"\r\n", "old.novella": "\xff\xff"}
	p := open(t, files)
	c, err := p.MoveScene("b", "Day Two")
	want := texts{
		"story/one.novella":     "label start:\r\n\t\"A\"\r\n\tjump b\r\n\r\nlabel c:\r\n\t\"C\"\r\n",
		"story/day_two.novella": "# The middle.\r\nlabel b:\r\n\t\"B\"\r\n\tjump c\r\n",
	}
	if err != nil || !reflect.DeepEqual(c.Texts, want) || c.Ref != (Ref{File: "story/day_two.novella", Line: 2}) {
		t.Errorf("got %+v, %v", c, err)
	}
	for _, chapter := range []string{"../out.novella", "tl/french/a.novella", "old.novella"} {
		if _, err := p.CreateScene(NewScene{Title: "D", Chapter: chapter}); err == nil {
			t.Errorf("a scene was put in %s", chapter)
		}
	}
}

func TestRenameAndDeleteScene(t *testing.T) {
	runExamples(t, []example{
		{name: "rename", focus: 4, do: func(p *Project) (*Change, error) { return p.RenameScene("b", "The Bay") }, text: `
label start:
-    if visited("b"):
-        jump b
-label b:
+    if visited("the_bay"):
+        jump the_bay
+label the_bay was b:
    return
`},
		{name: "the ways in end the story", note: "The choice “Go” in “Start” now ends the story. “Start” now ends the story.", do: deleteScene("b", ""), text: `
label start:
-    call b
    menu:
        "Go":
-            jump b  # Away.
+            return  # Away.
        "Stay":
            pass

-# About b.
-label b:
-    "B"
+    return

label c:
    return
`},
		{name: "the ways in lead elsewhere", note: "Line 2 of script.novella still names b", do: deleteScene("b", "c"), text: `
label start:
    $ seen = visited("b")
-    call b
-label b:
-"B"
+    call c
+    jump c
define x = 1
-"Still B"
label c:
    return
`},
		{name: "the start", refusal: "begins with", do: deleteScene("start", ""), text: "label start:\n    return\n"},
		{name: "with a local label", refusal: "b.c belongs to b", do: deleteScene("b", ""), text: "label start:\nlabel b:\nlabel .c:\n"},
		{name: "with a definition", refusal: "holds a definition", do: deleteScene("b", ""), text: "label start:\nlabel b:\n    default x = 1\n"},
	})
}

func TestConnect(t *testing.T) {
	runExamples(t, []example{
		{name: "a jump", focus: 2, do: connect(Link{From: "start"}, "b"), text: `
label start:
-    return  # For now.
+    jump b  # For now.
` + twoMore},
		{name: "a choice keeps the old way", focus: 8, do: connect(Link{From: "start", Kind: ByChoice, Text: "Stay"}, "b"), text: `
label start:
    "A"
-    jump the_pier
+
+    menu:
+        "The pier":
+            jump the_pier
+
+        "Stay":
+            jump b
` + twoMore},
		{name: "a branch keeps the way that ran on", do: connect(Link{From: "start", Kind: ByBranch, Condition: part("oil")}, "the_pier"), text: `
label start:
    "A"
+
+    if oil:
+        jump the_pier
+    else:
+        jump b
` + twoMore},
		{name: "a jump takes the open branch", do: connect(Link{From: "start"}, "b"), text: `
label start:
    if oil:
        jump the_pier
    else:
-        return
+        jump b
` + twoMore},
		{name: "a call", do: connect(Link{From: "start", Kind: ByCall}, "b"), text: `
label start:
+    call b
    # The end.
    return
` + twoMore},
		{name: "a choice that carried on", do: func(p *Project) (*Change, error) { return p.Reconnect(line(3), "b") }, text: `
label start:
    menu:
        "A":
-            pass
-    return
+            jump b
` + twoMore},
		{name: "running on is cut", do: func(p *Project) (*Change, error) { return p.Disconnect(line(1)) }, text: `
label start:
    "A"
+    return
` + twoMore},
		{name: "to nowhere", refusal: "no scene called", do: connect(Link{From: "start"}, "c"), text: "label start:\n"},
	})
}

func TestSetEnding(t *testing.T) {
	runExamples(t, []example{
		{name: "one route of three goes", do: reroute(func(e *Ending) { e.Routes = append(e.Routes[:1], e.Routes[2]) }), text: `
label start:
    menu:
        'A':
            jump b
-        'B' id two:
-            jump b
        'C':  # Three.
            return
` + twoMore},
		{name: "a route changes", do: reroute(func(e *Ending) {
			e.Routes[0].Scene, e.Routes[0].Condition = "the_pier", part("oil")
			e.Routes[0].Effects = append(e.Routes[0].Effects, Item{Kind: Set, Variable: "b", Value: part("True")})
		}), text: `
label start:
    menu:
-        "A" id a:
+        "A" if oil id a:
            $ a=1
-            jump b
+            $ b = True
+            jump the_pier
+
+    return
` + twoMore},
		{name: "a branch comes before the else", do: reroute(func(e *Ending) {
			e.Routes = []Route{e.Routes[0], {Scene: "b", Condition: part("y")}, {Scene: "the_pier"}}
		}), text: `
label start:
    if x:
        jump b
+    elif y:
+        jump b
    else:
-        return
+        jump the_pier
` + twoMore},
		{name: "a choice becomes the end", do: reroute(func(e *Ending) { *e = Ending{Kind: End} }), text: `
label start:
-    menu:
-        "Well?"
-        "A":
-            jump b
+    "Well?"
+    return
` + twoMore},
		{name: "more than routes", refusal: "more than ways", do: reroute(func(e *Ending) { *e = Ending{Kind: End} }), text: `
label start:
    menu:
        "A":
            if x:
                "X"
            return
`},
	})
}

func TestWays(t *testing.T) {
	var got []string
	for _, scene := range open(t, texts{main: `label start:
    while x:
        call b
    menu ask:
        "Go" if y:
            jump b
        "Stay":
            pass
storylet s in g:
    "S"
label b:
    if x:
        jump ask
    else:
        return
label c:
`}).Scenes() {
		text := scene.Name + " " + string(scene.Ending.Kind)
		for _, way := range scene.Ways {
			text += ", " + words(string(way.Kind), way.To, way.Text, way.Condition)
		}
		got = append(got, text)
	}
	want := "start runs-on, call b, runs-on ask; ask runs-on, choice b Go y, runs-on b; s end; b branch, branch ask x; c end"
	if strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}
