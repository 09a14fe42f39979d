package edit

import (
	"reflect"
	"testing"
)

type operation = func(*Project) (*Change, error)

func insert(at Ref, where Where, items ...Item) operation {
	return func(p *Project) (*Change, error) { return p.Insert(Place{at, where}, items...) }
}

func alter(at Ref, change func(*Item)) operation {
	return func(p *Project) (*Change, error) {
		item, err := p.Item(at)
		if err != nil {
			return nil, err
		}
		change(&item)
		return p.Update(at, item)
	}
}

func move(from, to Ref, where Where) operation {
	return func(p *Project) (*Change, error) { return p.Move(from, Place{to, where}) }
}

func remove(at ...Ref) operation { return func(p *Project) (*Change, error) { return p.Delete(at...) } }

func TestReading(t *testing.T) {
	scene, err := open(t, texts{main: `label start:
    # Two rows
    # of comment.
    m smile @ frown "100%% [[sure]" (what_size=9) with hpunch id sure  # Why.
    show ada happy as twin at left, flip behind bo zorder 2 with dissolve:
        xalign 0.5
    show text "The end" at truecenter
    play music "a.ogg" fadein 1.5 loop if_changed
    $ persistent.oil -= 2
    $ bag.append("oil")
    menu:
        m "Well?"
        "Go" if oil id go:
            call shop(2) from back
        "Stay":
            pass
            # Left to do.
    if oil:
        jump .end
    # Between.
    else:
        return 3

# Of the next.
label .end:
`}).Scene("start")
	if err != nil {
		t.Fatal(err)
	}
	want := []Item{
		{Kind: Comment, Text: "Two rows\nof comment."},
		{Kind: Say, Speaker: "m", Attributes: []string{"smile", "@", "frown"}, Text: "100% [sure]", With: "hpunch", More: "(what_size=9) id sure", Comment: "Why."},
		{Kind: Show, Image: "ada happy", As: "twin", At: "left, flip", Behind: "bo", ZOrder: "2", With: "dissolve", Block: "xalign 0.5"},
		{Kind: Show, Image: `text "The end"`, At: "truecenter"},
		{Kind: Play, Channel: "music", Sound: part(`"a.ogg"`), FadeIn: "1.5", Loop: "loop", More: "if_changed"},
		{Kind: Set, Variable: "persistent.oil", Operator: "-=", Value: part("2")},
		{Kind: Script, Text: `$ bag.append("oil")`},
		{Kind: Menu, Body: []Item{
			{Kind: Say, Speaker: "m", Text: "Well?"},
			{Kind: Choice, Text: "Go", Condition: part("oil"), More: "id go", Body: []Item{{Kind: Call, Target: "shop", Arguments: "2", More: "from back"}}},
			{Kind: Choice, Text: "Stay", Body: []Item{{Kind: Comment, Text: "Left to do."}}},
		}},
		{Kind: If, Body: []Item{
			{Kind: Branch, Condition: part("oil"), Body: []Item{{Kind: Jump, Target: "start.end"}}},
			{Kind: Comment, Text: "Between."},
			{Kind: Branch, Body: []Item{{Kind: Return, Value: part("3")}}},
		}},
	}
	got := placeless(scene.Items)
	if len(got) != len(want) || scene.EndLine != 22 {
		t.Fatalf("got %d items up to line %d: %+v", len(got), scene.EndLine, got)
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("got  %+v\nwant %+v", got[i], want[i])
		}
	}
}

// placeless returns items without where they stand.
func placeless(items []Item) (out []Item) {
	for _, item := range items {
		item.Ref, item.EndLine, item.Body = Ref{}, 0, placeless(item.Body)
		out = append(out, item)
	}
	return out
}

func TestInsert(t *testing.T) {
	runExamples(t, []example{
		{name: "in a tight block", focus: 3, do: insert(line(1), Last, say("B"), Item{Kind: Pause}), text: `
label start:
    "A"
+    "B"
+    pause
    return
`},
		{name: "in an airy block", focus: 4, do: insert(line(2), After, say("B")), text: `
label start:
    "A"

+    "B"
+
    "C"
`},
		{name: "pass goes", do: insert(arm(2), Last, Item{Kind: Set, Variable: "oil", Operator: "+=", Value: part("1")}), text: `
label start:
    if oil:
-        pass
+        $ oil += 1
`},
		{name: "pass stays beside a comment", do: insert(line(1), First, Item{Kind: Comment, Text: "Later."}), text: `
label start:
+    # Later.
    pass
`},
		{name: "a menu stands apart", focus: 4, do: insert(line(2), After, Item{Kind: Menu, Body: []Item{say("Well?"), {Kind: Choice, Text: "Go"}, {Kind: Choice, Text: "Stay", Condition: part("a>1")}}}), text: `
label start:
    "A"
+
+    menu:
+        "Well?"
+
+        "Go":
+            pass
+
+        "Stay" if a > 1:
+            pass
+
    return
`},
		{name: "a first branch", do: insert(line(2), First, Item{Kind: Branch, Condition: part("b")}), text: `
label start:
-    if a:
+    if b:
+        pass
+    elif a:
        "A"
`},
		{name: "a branch before the else", do: insert(line(2), Last, Item{Kind: Branch, Condition: part("b")}), text: `
label start:
    if a:
        "A"
+    elif b:
+        pass
    else:
        "C"
`},
		{name: "a jump takes the place of the end", do: insert(line(1), Last, Item{Kind: Jump, Target: "start"}), text: `
label start:
    "A"
-    return
+    jump start
`},
		{name: "a choice that carries on does not run into the next scene", note: "does not run on into “B”", do: insert(line(2), Last, Item{Kind: Choice, Text: "Stay"}), text: `
label start:
    menu:
        "Go":
            jump b
+
+        "Stay":
+            pass
+
+    return

label b:
    return
`},
		{name: "under a label that is not indented", do: insert(line(1), Last, say("B")), text: `
label start:
"A"
+"B"
return
`},
		{name: "typed script is laid out", do: insert(line(2), After, Item{Kind: Script, Text: "while x:\n\t$ x-=1\n"}), text: `
label start:
    "A"
+    while x:
+        $ x -= 1
`},
		{name: "broken script", refusal: "would have a mistake", do: insert(line(1), Last, Item{Kind: Script, Text: `m "Open`}), text: "label start:\n    return\n"},
		{name: "a second line in a field", refusal: "not one whole line", do: insert(line(1), Last, Item{Kind: With, With: "fade\njump x"}), text: "label start:\n    return\n"},
		{name: "a speaker who is a keyword", refusal: "something else", do: insert(line(1), Last, Item{Kind: Say, Speaker: "voice", Text: "A"}), text: "label start:\n    return\n"},
		{name: "a choice outside a menu", refusal: "only stand in a menu", do: insert(line(1), Last, Item{Kind: Choice}), text: "label start:\n    return\n"},
		{name: "a label that there is", refusal: "already a scene", do: insert(line(0), Last, Item{Kind: Script, Text: "label start:"}), text: "label start:\n    return\n"},
		{name: "beside a mistake", do: insert(line(2), After, say("A")), text: "label start:\n    jmup x\n+    \"A\"\n"},
	})
}

func TestLastLineWithoutABreak(t *testing.T) {
	c, err := open(t, texts{main: "label start:\n    \"A\"\n    \"B\""}).Move(line(2), Place{line(3), After})
	if want := "label start:\n    \"B\"\n    \"A\"\n"; err != nil || c.Texts[main] != want {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestUpdate(t *testing.T) {
	runExamples(t, []example{
		{name: "clauses and the comment stay", do: alter(line(2), func(i *Item) { i.Text, i.More = `Say "no"`, "" }), text: `
label start:
-    m "A" (what_size=9) nointeract id a   # Keep.
+    m "Say \"no\"" (what_size=9) nointeract id a   # Keep.
`},
		{name: "a comment alone", do: alter(line(2), func(i *Item) { i.Comment = "New" }), text: `
label start:
-    show   a with fade at left
+    show   a with fade at left  # New
`},
		{name: "a choice keeps its body and its condition's spelling", do: alter(line(3), func(i *Item) { i.Text, i.Body = "B", nil }), text: `
label start:
    menu:
-        "A" (big=1) if (a>1) id x:
+        "B" (big=1) if (a>1) id x:
            "C"
`},
		{name: "an animation comes", do: alter(line(2), func(i *Item) { i.Block = "xalign 0.2\nzoom 2" }), text: `
label start:
-    show a
+    show a:
+        xalign 0.2
+        zoom 2
`},
		{name: "an animation goes", do: alter(line(2), func(i *Item) { i.Block, i.At = "", "left" }), text: `
label start:
-    show a:
-        zoom 2
+    show a at left
    return
`},
		{name: "into a comment", do: alter(line(3), func(i *Item) { i.Kind = Comment }), text: `
label start:
    if a:
-        "A"
+        # A
+        pass
`},
		{name: "an else gets a condition", do: alter(arm(4), func(i *Item) { i.Condition = part("b") }), text: `
label start:
    if a:
        "A"
-    else:
+    elif b:
        "B"
`},
		{name: "the first branch loses its condition", refusal: "needs a condition", do: alter(arm(2), func(i *Item) { i.Condition = nil }), text: "label start:\n    if a:\n        pass\n"},
	})
}

func TestMove(t *testing.T) {
	runExamples(t, []example{
		{name: "the last choice takes its own comment alone", do: move(line(4), line(9), After), text: `
label start:
-    menu:
-        # Its own.
-        "A":
-            pass
-        # Closing.
+    # Closing.

    menu:
        "B":
            pass
+
+        # Its own.
+        "A":
+            pass
`},
		{name: "into another block with its comments", focus: 6, do: move(line(4), arm(5), First), text: `
label start:
    if a:
-        # Why.
-        "A"  # And how.
+        pass
    else:
-        pass
+        # Why.
+        "A"  # And how.
`},
		{name: "strings of Python keep their spaces", do: move(line(2), arm(5), Last), text: `
label start:
-    $ a = ["""x
- y""",
-        2]
    if a:
        "A"
+        $ a = ["""x
+ y""",
+            2]
`},
		{name: "a local name is spelt out", do: move(line(2), line(7), First), text: `
label start:
-    call .b
    return
label .b:
    return

label c:
+    call start.b
    return
`},
		{name: "branches change their keywords", focus: 4, do: move(arm(2), arm(4), After), text: `
label start:
-    if a:
-        "A"
-    elif b:
+    if b:
        "B"
+    elif a:
+        "A"
    else:
        "C"
`},
		{name: "a comment joins another", do: move(line(2), line(4), After), text: `
label start:
-    # One.
    "A"
    # Two.
+    # One.
    "B"
`},
		{name: "into itself", refusal: "into itself", do: move(line(2), arm(2), Last), text: "label start:\n    if a:\n        pass\n"},
	})
}

func TestDelete(t *testing.T) {
	runExamples(t, []example{
		{name: "pass comes", do: remove(line(3), line(4)), text: `
label start:
    if a:
-        "A"
-        "B"
+        pass
`},
		{name: "blank lines do not pile up", do: remove(line(2), line(6), line(10)), text: `
label start:
-    "A"
-
    "B"

-    "C"
-
    "D"
-
-    "E"
`},
		{name: "the last choice leaves the caption", do: remove(line(4)), text: `
label start:
-    menu:
-        m "Well?"
-        "A":
-            pass
+    m "Well?"
`},
		{name: "the last choice leaves the menu's comments and every line of its caption", do: remove(line(6)), text: `
label start:
-    menu:  # Ask.
-        m "Well?"
-        "She waits."
-        # Above.
-        "A":
-            pass
-        # Below.
+    # Ask.
+    m "Well?"
+    "She waits."
+    # Above.
+    # Below.
`},
		{name: "the comments of an else stay", do: remove(arm(2)), text: `
label start:
-    if a:
-        "A"
-    # Between.
-    else:  # Beside.
-        "B"
+    # Between.
+    # Beside.
+    "B"
`},
		{name: "an else is left alone", do: remove(arm(2)), text: `
label start:
-    if a:
-        "A"
-    else:
-        "B"
+    "B"
`},
		{name: "a jump leaves an end", do: remove(line(3)), text: `
label start:
    "A"
-    jump start
+    return
label b:
    return
`},
		{name: "the end itself", note: "“Start” now runs on into “B”", do: remove(line(3)), text: `
label start:
    "A"
-    return
label b:
    return
`},
		{name: "a menu that is led to", refusal: "still leads to it", do: remove(line(2)), text: `
label start:
    menu ask:
        "A":
            pass
    jump ask
`},
	})
}
