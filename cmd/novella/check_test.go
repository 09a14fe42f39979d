package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
)

const faultyScript = `default coins = 2
default friends = 1
label start:
    "The quay."
    menu:
        "Earn.":
            $ coins += 1
        "Quarrel.":
            $ friends -= 1
    menu:
        "Hire a boat." if coins > 2 and not friends:
            "We row."
        "Share.":
            $ share = coins // friends
    "Home."
`

func TestCheckRecordsReplayInTrace(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": `label start:
    if persistent.back:
        input word "Word?"
        if word == "it's" and random(1, 50) == 50:
            $ x = [][len(word)]
    $ persistent.back = True
`})
	got := invoke("check g --json", "")
	first, summary, _ := strings.Cut(got.stdout, "\n")
	var finding struct {
		Line    int
		Message string
		Replay  []string
	}
	if err := json.Unmarshal([]byte(first), &finding); err != nil || got.status != statusFault || finding.Line != 5 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if !strings.HasPrefix(summary, `{"kind":"summary","complete":false,"lines":0,"reached":0,`) || !strings.Contains(summary, `"endings":[{"label":"start","replay":[]}]`) {
		t.Errorf("the summary is %s", summary)
	}
	if traced := invoke("trace g "+strings.Join(finding.Replay, " "), ""); !strings.Contains(traced.stdout, finding.Message) {
		t.Errorf("%v gives %+v", finding.Replay, traced)
	}
	if want := `replay: novella trace g --input 'it'\''s' --draw 49 --playthroughs 2`; !strings.Contains(invoke("check g", "").stdout, want) {
		t.Errorf("the report lacks %s", want)
	}
}

func TestCheckManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/checking.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)#### ([a-z-]+)\n.*?```novella\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) != 6 {
		t.Fatalf("the page has %d examples", len(examples))
	}
	for _, m := range examples {
		inFolderWith(t, map[string]string{"g/a.novella": m[2], "quiet/a.novella": "# lint: ignore " + m[1] + " in *\n" + m[2]})
		if got := invoke("check g", ""); !strings.Contains(got.stdout, "["+m[1]+"]") {
			t.Errorf("the example of %s gives %+v", m[1], got)
		}
		if got := invoke("check quiet", ""); strings.Contains(got.stdout, m[1]) {
			t.Errorf("silenced, the example of %s gives %+v", m[1], got)
		}
	}
	inFolderWith(t, map[string]string{"my-story/script.novella": faultyScript})
	if got := invoke("check my-story", ""); !strings.Contains(string(page), "$ novella check my-story\n"+got.stdout+"```") {
		t.Errorf("the page should show\n%s", got.stdout)
	}
}

func TestCheckOldSaves(t *testing.T) {
	const kept = "label start:\n    \"One.\"\n    \"The second line of the story.\"\n"
	inFolderWith(t, map[string]string{
		"old/a.novella": kept + "label gone:\n" + strings.Repeat("    \"Cut.\"\n", 300),
		"new/a.novella": strings.Replace(kept, "story", "tale", 1),
	})
	for slot, record := range map[string]string{"a": "1", "b": "2", "c": "302"} {
		invoke("trace old --save-dir saves --save "+slot+" --stop-after "+record, "")
	}
	got := invoke("check new --saves saves --walkthrough guide.md", "")
	if !regexp.MustCompile(`a +exact\n +b +moved .*reworded.*\n +c +lost .*"gone"`).MatchString(got.stdout) || got.status != statusFault {
		t.Errorf("got %+v", got)
	}
	if guide, err := os.ReadFile("guide.md"); !strings.Contains(string(guide), "## start") {
		t.Errorf("the guide is %q, %v", guide, err)
	}
}

func TestCheckAndTestRefuse(t *testing.T) {
	inFolderWith(t, map[string]string{"g/a.novella": faultyScript, "broken/a.novella": "label start\n"})
	for line, want := range map[string]outcome{
		"check g --time 0s":    {statusWrongCall, "", "--time"},
		"check g --saves none": {statusWrongCall, "", "not a folder"},
		"check g --language x": {statusWrongCall, "", "no translations"},
		"check broken --json":  {statusFault, `{"kind":"summary","complete":false`, ""},
		"test g":               {statusFault, "", "no .route files"},
		"test g none.route":    {statusWrongCall, "", "none.route"},
	} {
		if got := invoke(line, ""); got.status != want.status || !strings.Contains(got.stdout, want.stdout) || !strings.Contains(got.stderr, want.stderr) {
			t.Errorf("%s gives %+v", line, got)
		}
	}
}

func TestRouteFiles(t *testing.T) {
	if got := invoke("test ../../examples/lantern", ""); got.status != 0 || !strings.Contains(got.stdout, "2 of 2 routes passed") {
		t.Errorf("Lantern gives %+v", got)
	}
	inFolderWith(t, map[string]string{
		"g/a.novella":        faultyScript,
		"g/tests/good.route": "\uFEFFchoose \"Earn\"\r\nchoose 1\r\nexpect share == 3\r\n",
		"g/tests/bad.route":  "choose \"Beg\"\n",
	})
	got := invoke("test g --missed", "")
	for _, want := range []string{
		"FAIL  tests/bad.route\ntests/bad.route:1:1: error: \"Beg\" is not on offer", "ok    tests/good.route",
		"a.novella:12:13: not reached: We row.", "1 of 2 routes passed, reaching 2 of 3 lines (66%).",
	} {
		if !strings.Contains(got.stdout, want) || got.status != statusFault {
			t.Errorf("%+v lacks %q", got, want)
		}
	}
}
