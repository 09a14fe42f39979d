package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/game"
	"github.com/novella-vn/novella/internal/player"
	"github.com/novella-vn/novella/internal/runner"
	"github.com/novella-vn/novella/internal/translate"
)

type translateFlags struct {
	language, exportTo, importFrom string
	report                         bool
}

func translateCommand() *cobra.Command {
	var flags translateFlags
	cmd := &cobra.Command{
		Use:   "translate GAME",
		Short: "Create, update and check translations",
		Long: "With --language, creates a translation under tl/ or brings it up to date with the game.\n" +
			"Without, changes nothing, and reports how far each translation has come and what is broken in it.",
		Example: "  novella translate my-story --language french\n  novella translate my-story --language french --export french.po\n" +
			"  novella translate my-story --language french --import french.po\n  novella translate my-story",
		Args: oneArgument("game"),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	f := cmd.Flags()
	f.StringVar(&flags.language, "language", "", "the `language`, named as its folder is: french, pt_BR")
	addOutputFlag(cmd, &flags.exportTo, "export", "write the translation to this PO `file`, and change nothing in the game")
	f.StringVar(&flags.importFrom, "import", "", "update the translation, and take in this PO `file`")
	f.BoolVar(&flags.report, "report", false, "only report, and change nothing")
	cmd.MarkFlagsMutuallyExclusive("export", "import", "report")
	return cmd
}

var languageName = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)

func (f *translateFlags) run(cmd *cobra.Command, location string) error {
	switch {
	case f.language == "" && f.exportTo+f.importFrom != "":
		return wrongCallf("--export and --import need --language")
	case f.language != "" && !languageName.MatchString(f.language):
		return wrongCallf("--language takes one word of letters, digits and underscores, such as french or pt_BR")
	}
	g, err := readGame(location)
	if err != nil {
		return err
	}
	language, known := g.LanguageNamed(f.language)
	switch {
	case f.language == "" && len(g.Languages()) == 0:
		return wrongCallf("the game has no translations; --language starts one")
	case f.language == "":
		return reportTranslations(cmd, g, g.Languages()...)
	case language == "":
		return wrongCallf("--language %s: that is the language that the game is written in", f.language)
	case f.report && !known:
		return noSuchLanguage(g, language)
	case f.report:
		return reportTranslations(cmd, g, language)
	}
	t, faults := sourceOf(g).Open(language)
	if faults.HasErrors() {
		return faults.Errors() // What cannot be read would be taken for missing.
	}
	if f.exportTo != "" {
		return replaceFile(f.exportTo, t.Export())
	}
	if err := f.update(cmd, location, t); err != nil {
		return err
	}
	if g, err = readGame(location); err != nil {
		return err
	}
	return reportTranslations(cmd, g, language)
}

// readGame loads a game whose scripts can be read, whether or not it could be played here.
func readGame(location string) (*runner.Game, error) {
	g, faults := game.Inspect(location)
	if g == nil {
		return nil, faults.Errors()
	}
	return g, nil
}

func sourceOf(g *runner.Game) *translate.Source {
	source := translate.NewSource(g)
	source.AddBuiltIn(player.OwnText())
	return source
}

func (f *translateFlags) update(cmd *cobra.Command, location string, t *translate.Translation) error {
	folder, ok := game.Folder(location)
	if !ok {
		return fmt.Errorf("%s cannot be changed; unpack it into a folder first", location)
	}
	out, before := cmd.OutOrStdout(), t.Coverage()
	summary := fmt.Sprintf("%d added, %d carried over", before.Added, before.Carried)
	if f.importFrom != "" {
		data, err := readText(f.importFrom)
		if err != nil {
			return err
		}
		changed, faults := t.Import(f.importFrom, data)
		if faults.HasErrors() {
			return faults
		}
		writeFindings(out, faults)
		summary += fmt.Sprintf(", %d imported", changed)
	}
	files, err := t.Files()
	if err != nil {
		return err
	}
	for name := range files {
		if err := assets.Dir(folder).CheckWritable(name); err != nil {
			return fmt.Errorf("nothing was written: %w", err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), replaceFile(path, files[name])); err != nil {
			return err
		}
		fmt.Fprintln(out, "Wrote", diag.Printable(path))
	}
	fmt.Fprintf(out, "%s.\n\n", summary)
	return nil
}

func reportTranslations(cmd *cobra.Command, g *runner.Game, languages ...string) error {
	source, out := sourceOf(g), cmd.OutOrStdout()
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "Language\tLines\tStrings\tBuilt-in\tTo review\tUnused")
	broken := false
	for _, language := range languages {
		t, _ := source.Open(language) // Check has those faults too.
		findings := t.Check()
		writeFindings(out, findings)
		broken = broken || findings.HasErrors()
		writeCoverage(table, language, t.Coverage())
	}
	if err := table.Flush(); err != nil || !broken {
		return err
	}
	return errReported
}

func writeCoverage(table io.Writer, language string, c translate.Coverage) {
	fmt.Fprint(table, diag.Printable(language))
	for _, n := range c.Kinds {
		share := 100
		if n.Total > 0 {
			share = 100 * n.Done / n.Total
		}
		fmt.Fprintf(table, "\t%d/%d (%d%%)", n.Done, n.Total, share)
	}
	fmt.Fprintf(table, "\t%d\t%d\n", c.Review, c.Unused)
}
