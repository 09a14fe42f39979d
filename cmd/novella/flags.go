package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/game"
)

// explainFlag rewords the error of a flag that takes whole numbers, or that may be a path.
func explainFlag(_ *cobra.Command, err error) error {
	if _, word, ok := strings.Cut(err.Error(), "' in -"); ok && strings.HasPrefix(err.Error(), "unknown shorthand flag") {
		return fmt.Errorf("there is no flag -%s; a flag begins with two dashes, and a path of that name is written ./-%[1]s", word)
	}
	number, ok := errors.AsType[*strconv.NumError](err)
	if !ok {
		return err
	}
	why := fmt.Sprintf("%q is not a whole number", number.Num)
	switch {
	case number.Func == "ParseBool":
		why = "it takes no value"
	case errors.Is(number, strconv.ErrRange):
		why = number.Num + " is out of range"
	case number.Func == "ParseUint":
		why += " from 0 up"
	}
	return errors.New(strings.TrimSuffix(err.Error(), number.Error()) + why)
}

// outputFile is a flag that names a file to write. It refuses the name of a script,
// so that a slip on the command line cannot write over a story.
type outputFile string

func (f *outputFile) String() string { return string(*f) }
func (*outputFile) Type() string     { return "file" }

func (f *outputFile) Set(name string) error {
	if game.IsScript(name) {
		return errors.New("it names the file to write, and this is the name of a script")
	}
	*f = outputFile(name)
	return nil
}

func addOutputFlag(cmd *cobra.Command, file *string, name, usage string) {
	cmd.Flags().Var((*outputFile)(file), name, usage)
}

// lengthOfTime is a flag that takes seconds, or a number with a unit.
type lengthOfTime time.Duration

const longestTime = 1e6 * time.Second

func (d *lengthOfTime) String() string {
	return strconv.FormatFloat(time.Duration(*d).Seconds(), 'f', -1, 64)
}
func (*lengthOfTime) Type() string { return "time" }

func (d *lengthOfTime) Set(text string) error {
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
	}
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed < 0 || parsed > longestTime {
		return errors.New("it takes from 0 to a million seconds, as in 2.5, 90s or 5m")
	}
	*d = lengthOfTime(parsed)
	return nil
}

// addPythonFlag adds the flag that every command that plays takes.
func addPythonFlag(cmd *cobra.Command) {
	cmd.Flags().Bool("python", false, "let the game use CPython, which can reach your files and the network")
}

// pythonOption passes that flag on to the loader.
func pythonOption(cmd *cobra.Command) game.Option {
	allowed, _ := cmd.Flags().GetBool("python")
	return game.AllowCPython(allowed)
}

const exportPythonUsage = "let the exported game use CPython, though it does not set config.python"
