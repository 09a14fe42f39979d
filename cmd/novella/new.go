package main

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/save"
)

//go:embed template
var template embed.FS

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new DIR",
		Short: "Write a small game that plays at once",
		Long:  "Writes a small game into a folder that is new or empty, and names it after the folder.",
		Args:  oneArgument("folder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := args[0]
			if err := writeGame(dir); err != nil {
				return err
			}
			if strings.HasPrefix(dir, "-") {
				dir = "./" + dir // Or it would be taken for a flag.
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Your story is in %s. To play it:\n\n    novella play %s\n",
				filepath.Join(dir, "script.novella"), quoted(dir))
			return nil
		},
	}
}

func writeGame(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s cannot hold a new game: %w", dir, assets.Cause(err))
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !assets.IsLitter(e.Name()) }) {
		return fmt.Errorf("%s is not empty; name a new folder, so that nothing is overwritten", dir)
	}
	files, err := fs.Sub(template, "template")
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err == nil {
		err = nameGame(dir)
	}
	if err != nil {
		return fmt.Errorf("the game could not be written in %s: %w", dir, assets.Cause(err))
	}
	return nil
}

// nameGame gives a new game the name of its folder, so that two games do not
// share their saves.
func nameGame(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	words := strings.FieldsFunc(filepath.Base(dir), func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) && c != '\''
	})
	if len(words) == 0 {
		return nil
	}
	for i, word := range words {
		letters := []rune(word)
		words[i] = string(unicode.ToTitle(letters[0])) + string(letters[1:])
	}
	title := strings.Join(words, " ")

	file := filepath.Join(dir, "options.novella")
	options, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	for key, text := range map[string]string{"title": title, "id": save.FolderName(title)} {
		start := "define config." + key + " = "
		options = regexp.MustCompile(regexp.QuoteMeta(start)+`".*"`).ReplaceAllLiteral(options, []byte(start+strconv.Quote(text)))
	}
	return os.WriteFile(file, options, 0o666)
}

// quoted returns a path as one word for a shell.
func quoted(path string) string {
	if !strings.ContainsAny(path, " \t\n\"'`$&|;<>()[]{}*?!#~") {
		return path
	}
	if !strings.ContainsAny(path, "\"`$!") {
		return `"` + path + `"`
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
