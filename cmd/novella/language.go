package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/novella-vn/novella/internal/runner"
)

func addLanguageFlag(cmd *cobra.Command, language *string) {
	cmd.Flags().StringVar(language, "language", "", "play in this `language`; None is the one that the game is written in")
}

// openIn loads a game to play it in a language, or with "" in the player's own.
func openIn(cmd *cobra.Command, location, language string) (*runner.Game, error) {
	g, err := openGame(location, pythonOption(cmd))
	if err != nil {
		return nil, err
	}
	return inLanguage(g, language)
}

func inLanguage(g *runner.Game, language string) (*runner.Game, error) {
	if language == "" {
		return g, nil
	}
	if _, ok := g.LanguageNamed(language); !ok {
		return nil, noSuchLanguage(g, language)
	}
	if g = g.Preferring(language); g.TranslationFaults.HasErrors() {
		return nil, g.TranslationFaults.Errors()
	}
	return g, nil
}

func noSuchLanguage(g *runner.Game, language string) error {
	if len(g.Languages()) == 0 {
		return wrongCallf("--language %s: the game has no translations; `novella translate` starts one", language)
	}
	return wrongCallf("--language %s: the game's translations are %s", language, strings.Join(g.Languages(), ", "))
}
