package studio

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/export"
)

var buildRoutes = []route{
	slow("build.run", runBuild),
	slow("build.progress", func(_ context.Context, p *project, _ none) ([]string, error) { return p.builder.said(), nil }),
	slow("build.show", func(_ context.Context, p *project, _ none) (none, error) {
		folder := filepath.Join(p.top, buildFolder)
		if err := refuseLinks(folder); err != nil {
			return none{}, err
		}
		return none{}, p.options.ShowFolder(folder)
	}),
}

// buildFolder is where exports go, within the project.
const buildFolder = "dist"

type buildRequest struct {
	Targets []export.Target `json:"targets"`
}

type buildResult struct {
	Folder string   `json:"folder"`
	Log    []string `json:"log"`
	Report string   `json:"report"` // What was made, and how large it is.
	// Problems are the errors that keep the game from being built.
	Problems []problem `json:"problems"`
}

func runBuild(ctx context.Context, p *project, req buildRequest) (buildResult, error) {
	targets := slices.DeleteFunc(export.Targets(), func(t export.Target) bool { return !slices.Contains(req.Targets, t) })
	if len(targets) == 0 {
		return buildResult{}, errors.New("choose what to build for")
	}
	defer p.builder.begin()()
	result := buildResult{Folder: filepath.Join(p.top, buildFolder)}
	if err := refuseLinks(result.Folder); err != nil {
		return result, err
	}
	s := locked(p, freshSnapshot)
	var report strings.Builder
	g, faults := s.playable()
	var err error = faults.Errors()
	if g != nil {
		err = export.BuildLoaded(ctx, p.top, g, faults, s.lone, export.Options{
			Targets: targets, Out: result.Folder, AllowCPython: p.options.AllowCPython, Results: &report, Messages: &p.builder,
		})
	}
	if faults, ok := errors.AsType[diag.List](err); ok {
		result.Problems, err = problemsIn(faults), nil
	}
	result.Log, result.Report = p.builder.said(), report.String()
	return result, err
}

// refuseLinks keeps an export, which goes by plain paths, from being led out of the project.
func refuseLinks(folder string) error {
	err := filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !entry.Type().IsRegular() {
			return fmt.Errorf("%s is a link, and Studio writes only within the project; remove it, or use `novella build`", name)
		}
		return err
	})
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
