package renpy_test

import (
	"strings"
	"testing"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/format/renpy"
	"github.com/novella-vn/novella/internal/format/script"
	"github.com/novella-vn/novella/internal/story"
)

// The ids are those that Ren'Py 8.0.3's `translate` command gives this script.
func TestTranslationIDs(t *testing.T) {
	parsed, faults := script.Parse(diag.NewSource("zz.rpy", `
label zz:
    voice "a.ogg"
    nvl clear
    e happy @ -sad "Two \ \ spaces, \"quotes\", \\ and\nbreak 5\% \[x]" (what_color = "#8c8",what_size=( 3 + 4 )) with dissolve
    "Name" "same"
    "Name" "same"
    extend "more" nointeract
    e "named" id zz_named
    call zz2 from _call_zz2
    "after from"
    voice "b.ogg"
    menu zz_menu:
        e "Spoken?"
        "Yes":
            "inner"
    if True:
        label .local:
            'single "q"'
    """
    one

    {clear}

    two
    """
label zz2 hide:
    voice sustain
    "hidden"
    return
label start:
    "s"
`))
	if faults.HasErrors() {
		t.Fatal(faults.Report())
	}
	var ids []string
	for _, unit := range renpy.Units([]*story.Script{parsed})[parsed] {
		ids = append(ids, unit.ID)
	}
	const want = "zz_7ddbd169 zz_dad4369a zz_dad4369a_1 zz_e1b23162 zz_named zz_379a46e9 zz_menu_8d6d5385 zz_menu_a9cf2ef3 " +
		"zz_menu_7e61fdb6 zz_menu_local_ea274506 zz_menu_local_8b6e5f4a zz_menu_local_353e4c59 zz_menu_local_6246fc36 start_b60af980"
	if got := strings.Join(ids, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestBorrowedStrings(t *testing.T) {
	for _, language := range strings.Fields("de es fr it ja ko ms pl pt_BR ru uk schinese tchinese") {
		translated := map[string]string{"Text Speed": "stock", "Off": "own", "Large": "Large"}
		renpy.BorrowStrings(language, translated)
		if translated["Text speed"] != "stock" || translated["Off"] != "own" || translated["Large"] == "Large" ||
			translated["Unsaved progress will be lost."] == "" {
			t.Errorf("%s has %q", language, translated)
		}
	}
	untouched := map[string]string{}
	if renpy.BorrowStrings("french", untouched); len(untouched) > 0 {
		t.Errorf("a translation with no stock screens gets %q", untouched)
	}
}
