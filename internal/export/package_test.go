package export

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAnExportHoldsAPackagesFiles(t *testing.T) {
	const picture = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`
	art := files{
		"ui.nml":          `<a><Texture name="t" source="Assets\Wood.svg"/><Image name="Sign" texture="t"/><Font name="Chalk" source="f/x7.fnt"/></a>`,
		"Assets/wood.svg": picture, "spare.svg": picture, "f/q0.png": "",
		"f/x7.fnt": "common lineHeight=9 base=7\npage id=0 file=q0.png\nchar id=65 x=0 y=0 width=1 height=1 xadvance=2\n",
	}.folder(t)
	dir := files{"tale.novella": "label start:\n    show Sign\n    \"{font=Chalk}A\"\n"}.folder(t)
	must(t, Package(art, Options{Out: filepath.Join(dir, "art.nvz"), Results: io.Discard, Messages: io.Discard}))
	const needed = "art.nvz/Assets/wood.svg art.nvz/f/q0.png art.nvz/f/x7.fnt art.nvz/ui.nml tale.novella"
	for location, want := range map[string]string{"": needed + " art.nvz/spare.svg", "tale.novella": needed} {
		out, _ := exported(t, filepath.Join(dir, location), Linux)
		programs, _ := filepath.Glob(filepath.Join(out, "linux", "*"))
		program := programs[slices.IndexFunc(programs, func(name string) bool { return filepath.Ext(name) == "" })]
		if got := names(readTree(t, packOf(t, program).Files)); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("the export of %q holds %q", location, got)
		}
	}
}
