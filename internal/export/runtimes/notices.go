package runtimes

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const novellaModule = "github.com/novella-vn/novella"

var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)(-[\w-]+)?(\.txt|\.md)?$`)

// Notices returns the licences of all that is compiled into the main package in
// source: the files of each package's folder and of those above it in its module.
// An author's own module is left to the author.
func Notices(ctx context.Context, source string, p Platform) ([]byte, error) {
	listing, err := Go(ctx, source, p, "list", "-buildvcs=false", "-deps", "-json=Dir,ImportPath,Module")
	if err != nil {
		return nil, err
	}
	root, err := goRoot(ctx, source, p)
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"Go": root} // By the name that the notices give each.
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var listed struct {
			Dir, ImportPath string
			Module          struct {
				Path string
				Main bool
			}
		}
		if err := decoder.Decode(&listed); err != nil {
			return nil, err
		}
		module := listed.Module
		if module.Path == "" || module.Main && module.Path != novellaModule {
			continue
		}
		for dir, name := listed.Dir, listed.ImportPath; strings.HasPrefix(name, module.Path); dir, name = filepath.Dir(dir), path.Dir(name) {
			folders[name] = dir
		}
	}
	return gather(folders)
}

// gather joins the licences in some folders. A text that several share is given once.
func gather(folders map[string]string) ([]byte, error) {
	var texts []string
	holders := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folders[name])
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			data, err := os.ReadFile(filepath.Join(folders[name], entry.Name()))
			if err != nil {
				return nil, err
			}
			text := strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n"))
			if holders[text] == nil {
				texts = append(texts, text)
			}
			holders[text] = append(holders[text], name)
		}
	}
	notices := []byte("This program includes the following works, under these terms.\n")
	for _, text := range texts {
		notices = append(notices, Notice(strings.Join(holders[text], "\n"), text)...)
	}
	return notices, nil
}

// Notice returns one more part for a file of notices.
func Notice(work, terms string) string {
	rule := strings.Repeat("=", 78)
	return fmt.Sprintf("\n%s\n%s\n%s\n\n%s\n", rule, work, rule, terms)
}
