package trace

import (
	"testing"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/game"
)

func TestShowponyPlaysThreeWays(t *testing.T) {
	example, faults := game.Open("../../examples/showpony")
	if len(faults) > 0 {
		t.Fatal(faults.Report())
	}
	for choice, job := range []string{"ringer", "lamplighter"} {
		records := threeWays(t, example, Options{Choose: []int{0, choice}, Inputs: []string{"Io"}})
		if got, want := records[len(records)-2].Text, "Same time tomorrow, Io? I could use a "+job+"."; got != want {
			t.Errorf("the last line is %q, want %q", got, want)
		}
	}

	// Every line but the first three is compiled when it is reached.
	const late = "n=\t0\n//Top\nn+=\t1\n" +
		"ask=\t<b>Knot [n]?</b> <input data-var=\"knot\" required> <input type=\"button\" value=\"Tie\">\n" +
		"\t[ask]\ncheck=\tn<\t2\t//Top\n[check]\nsaid=\t<i>[knot]</i>\n\t[said]\n"
	files := assets.New()
	if err := files.Add(assets.Memory(map[string][]byte{"a.vn": []byte(late)})); err != nil {
		t.Fatal(err)
	}
	g, faults := game.Load(files, game.Scripts(files), "Late")
	if g == nil {
		t.Fatal(faults.Report())
	}
	records := threeWays(t, g, Options{Inputs: []string{"reef", "bowline"}})
	if len(records) != 8 || records[3].Text != "Knot 2? " || records[6].Text != "bowline" {
		t.Errorf("records: %+v", records)
	}
}
