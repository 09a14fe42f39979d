package export

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/pack"
)

// NoticesName is the file of licences that goes with a program.
const NoticesName = "third-party-notices.txt"

func (b *build) linux(ctx context.Context, dir string, s shipment) error {
	r, err := b.runtime(ctx, runtimes.Linux)
	if err != nil {
		return err
	}
	// The format has no place for an icon; launchers and stores take a file.
	if err := writeFile(filepath.Join(dir, b.name+".png"), iconPNG(s.icon, 256)); err != nil {
		return err
	}
	return b.writePack(Linux, filepath.Join(dir, b.name), r, s)
}

// maxJoined is the most data that goes within an executable for Windows, which
// does not start very large ones.
const maxJoined = 1800 << 20

func (b *build) windows(ctx context.Context, dir string, s shipment) error {
	r, err := b.runtime(ctx, runtimes.Windows)
	if err != nil {
		return err
	}
	if r.Program, err = b.withResources(r.Program, s); err != nil {
		return fmt.Errorf("the player for Windows cannot take the game's icon and version: %w", err)
	}
	name := filepath.Join(dir, b.name)
	if s.size <= maxJoined {
		return b.writePack(Windows, name+".exe", r, s)
	}
	if err := writeFile(name+".exe", r.Program); err != nil {
		return err
	}
	return b.writePack(Windows, name+pack.Extension, runtimes.Runtime{Notices: r.Notices}, s)
}

// withResources gives a Windows program the game's icon, name and version.
func (b *build) withResources(program []byte, s shipment) ([]byte, error) {
	icon, err := winres.NewIconFromResizedImage(s.icon, nil)
	if err != nil {
		return nil, err
	}
	var resources winres.ResourceSet
	if err := resources.SetIcon(winres.Name("GLFW_ICON"), icon); err != nil { // The window library looks for this name.
		return nil, err
	}
	numbers := versionNumbers(b.game.Config.Version)
	info := version.Info{FileVersion: numbers, ProductVersion: numbers}
	title, release := label(b.game.Config.Title), label(b.game.Config.Version)
	for key, value := range map[string]string{
		version.ProductName: title, version.FileDescription: title, version.OriginalFilename: b.name + ".exe",
		version.ProductVersion: release, version.FileVersion: release,
	} {
		if err := info.Set(version.LangDefault, key, value); err != nil {
			return nil, err
		}
	}
	resources.SetVersionInfo(info)
	resources.SetManifest(winres.AppManifest{DPIAwareness: winres.DPIPerMonitorV2, LongPathAware: true})

	var patched bytes.Buffer
	err = resources.WriteToEXE(&patched, bytes.NewReader(program))
	return patched.Bytes(), err
}

// writePack writes a file of the runtime's program and the game's data, and
// beside it the notices and any Python.
func (b *build) writePack(target Target, file string, r runtimes.Runtime, s shipment) error {
	dir := filepath.Dir(file)
	manifest := pack.Manifest{Title: b.game.Config.Title, Notices: string(r.Notices) + s.notices}
	if p, ok := b.pythons[target]; ok {
		b.say("      Copying %s", p.dir)
		if err := p.copyTo(filepath.Join(dir, pythonFolder)); err != nil {
			return err
		}
		manifest.Python = pythonFolder + "/" + p.interpreter
	}
	if err := writeFile(filepath.Join(dir, NoticesName), []byte(manifest.Notices)); err != nil {
		return err
	}
	return create(file, modeFor(r.Program), func(w io.Writer) error {
		if _, err := w.Write(r.Program); err != nil {
			return err
		}
		return pack.Write(w, int64(len(r.Program)), manifest, s.files)
	})
}

// label returns a title or a version as the one short line that metadata holds.
func label(text string) string {
	const longest = 200
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsControl(r) || r == ' ' })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), longest)])
}

var dotted = regexp.MustCompile(`\d+(\.\d+){0,3}`)

// versionNumbers returns the first numbers in a version, as 1, 2 of "v1.2-beta3".
func versionNumbers(v string) (numbers [4]uint16) {
	for i, digits := range strings.Split(dotted.FindString(v), ".") {
		n, _ := strconv.ParseUint(digits, 10, 64)
		numbers[i] = uint16(min(n, math.MaxUint16))
	}
	return numbers
}

var versionWord = regexp.MustCompile(`[\pL\pN]+(\.[\pL\pN]+)*`)

// versionName returns a version as the end of a file's name, with its hyphen.
func versionName(v string) string {
	name := []rune(strings.Join(append([]string{""}, versionWord.FindAllString(v, -1)...), "-"))
	return string(name[:min(len(name), 24)])
}
