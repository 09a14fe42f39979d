package terminal

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	loader "github.com/novella-vn/novella/internal/game"
)

const quay = `define config.title = "Quay"
define q = Character("Quill")
default coins = 1
achievement buyer "Buyer"
screen purse():
    text "[coins] coins"
    textbutton "Find one" action SetVariable("coins", coins + 1)
screen shop():
    text "Open"
    textbutton "Buy" action Return("rope")
label start:
    scene black with fade
    q "{b}Hello.{/b}"
    input name "Name?" default "Ash"
    menu:
        q "Where to, [name]?"
        "Shop":
            show screen purse
            "Purse."
            hide screen purse
            call screen shop
            achieve buyer
            "You have [_return] and [coins]."
        "Cliff":
            $ 1 / 0
            "Past it."
`

// session returns what is printed after the welcome, for lines typed between bars.
func session(t *testing.T, script, saveDir, typed string) (string, error) {
	t.Helper()
	g, faults := loader.FromScripts(map[string]string{"a.novella": script})
	if g == nil {
		t.Fatal(faults.Report())
	}
	var out strings.Builder
	err := Play(g, Options{In: strings.NewReader(strings.ReplaceAll(typed, "|", "\r\n")), Out: &out, SaveDir: saveDir})
	_, story, _ := strings.Cut(out.String(), "\n\n")
	return strings.ReplaceAll(story, "> \n", ">\n"), err
}

// expect checks that a session prints some things, in their order.
func expect(t *testing.T, script, saveDir, typed string, want ...string) {
	t.Helper()
	got, err := session(t, script, saveDir, typed)
	rest := got
	for _, part := range want {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found || err != nil {
			t.Fatalf("typing %q, %q is not in its place (%v):\n%s", typed, part, err, got)
		}
	}
}

func TestAWholeGame(t *testing.T) {
	got, err := session(t, quay, "", "||3|1|o|1||1||")
	const want = `Quill: Hello.
Name?
[Ash]>
Quill: Where to, Ash?
  1. Shop
  2. Cliff
1-2>
* That is not on offer here. Type ? for help.
1-2>
| 1 coins
| (Type o for what the screen offers.)
Purse.
  1. Find one
A number, or Enter for none>
| 2 coins
| (Type o for what the screen offers.)
Purse.
| Open
  1. Buy
1-1>
* Achievement: Buyer
You have rope and 2.
The end
`
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestCommands(t *testing.T) {
	expect(t, quay, "", "b|f|i|s|l|o|?|q|", "nothing to go back to", "nothing to go forward to", "no error to ignore",
		"no folder for saves", "no saves yet", "no screen offers", "b, back", "  saves ")
	expect(t, quay, "", "|b|b|/back|f|F|h|", "Where to, b?", "Name?", "Hello.", "Name?", "Where to, F?", "  Quill: Hello.")
	expect(t, quay, "", "|Jo|back|/back|forward|/f|", "Where to, Jo?", "Name?", "Hello.", "Name?", "Where to, Jo?")
}

func TestSaves(t *testing.T) {
	dir := t.TempDir()
	expect(t, quay, dir, "|Jo|s mine|s ../x|1|q|", "Saved in mine.", "cannot name a save", "Purse.", "Saved in auto-1.")
	expect(t, quay, dir, "l|saves|l gone|l mine|b|", "Hello.", "Purse.", "auto-1", "mine", "no save gone.json", "Where to, Jo?", "Name?", "Saved in auto-2.")
}

func TestAStoryError(t *testing.T) {
	expect(t, quay, "", "||2|b|2|i||", "ZeroDivisionError", "Where to", "ZeroDivisionError", "Past it.", "The end")
	if _, err := session(t, quay, "", "||2|"); err == nil || !strings.Contains(err.Error(), "a.novella:25:15") {
		t.Errorf("leaving at an error gave %v", err)
	}
}

func TestWhatPlaysByItself(t *testing.T) {
	expect(t, "label start:\n    'A{nw}'\n    cutscene:\n        'B'\n        pause\n    pause 5\n    movie 'm.webm'\n    pause\n    'C'", "", "|",
		"A\nB\n* A movie plays: m.webm\n... \nC\n")
	expect(t, "label start:\n    pause 1\n    jump start", "", "|", "... \n... ")
}

func TestScreenInput(t *testing.T) {
	expect(t, "screen ask():\n    text 'Name?'\n    input\nlabel start:\n    call screen ask\n    'Hi, [_return].'", "", "Jo|", "| Name?", "Hi, Jo.")
}

func TestTextCannotControlTheTerminal(t *testing.T) {
	expect(t, "label start:\n    $ bell = chr(27) + 'c'\n    'A[bell]'", "", "", "A\uFFFDc")
}

func TestWrap(t *testing.T) {
	p := &printer{width: 11}
	for text, want := range map[string]string{
		"one two three four": "> one two\n  three\n  four",
		"12345678 a\n\nb":    "> 12345678\n  a\n  \n  b",
		"日本語の文章です":           "> 日本語の\n  文章です",
	} {
		if got := p.wrap("> ", text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheTextOfObjectsIsPrinted(t *testing.T) {
	g, faults := loader.FromScripts(map[string]string{
		"a.nml": `<Group name="Board"><Text font="default" text="{b}[n]{/b} boats"/><Text name="Note" font="default" text="Closed" visible="false"/>
			<Set><State name="day"><Text font="default" text="Day"/></State><State name="night"><Text font="default" text="Night"/></State></Set>
			<Text font="default" text="More"><Traits><ShowOnWait/></Traits></Text><Text font="default" text="Faded" opacity="0"/></Group>`,
		"a.novella": "default n = 2\nlabel start:\n show Board\n 'One.'\n 'Two.'\n show Board night\n $ set_object('Note', visible=True, text='[n]')\n 'Three.'\n",
	})
	if g == nil {
		t.Fatal(faults.Report())
	}
	var out strings.Builder
	err := Play(g, Options{In: strings.NewReader("\n\n\n"), Out: &out})
	if want := "| 2 boats\n| Day\nOne.\nTwo.\n| 2 boats\n| [n]\n| Night\nThree.\n"; err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("%v:\n%s", err, &out)
	}
}
