package export

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/export/macho"
	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/pack"
	"github.com/novella-vn/novella/internal/save"
)

// mac writes a bundle. The data is a file among its resources, because a signed
// program may have nothing after its signature.
func (b *build) mac(ctx context.Context, dir string, s shipment) error {
	intel, err := b.runtime(ctx, runtimes.MacIntel)
	if err != nil {
		return err
	}
	apple, err := b.runtime(ctx, runtimes.MacApple)
	if err != nil {
		return err
	}
	contents := filepath.Join(dir, appName(b.game.Config.Title, b.name)+".app", "Contents")
	if err := writeFile(filepath.Join(contents, "Resources", "icon.icns"), icns(s.icon)); err != nil {
		return err
	}
	data := filepath.Join(contents, "Resources", b.name+pack.Extension)
	if err := b.writePack(Mac, data, runtimes.Runtime{Notices: apple.Notices}, s); err != nil {
		return err
	}

	bundle := macho.Bundle{Identifier: bundleIdentifier(b.game.Config.ID)}
	bundle.Info = b.infoList(bundle.Identifier)
	if bundle.Resources, err = seal(contents); err != nil {
		return err
	}
	program, err := macho.Universal(bundle, intel.Program, apple.Program)
	if err != nil {
		return err
	}
	for name, data := range map[string][]byte{
		"Info.plist": bundle.Info, "_CodeSignature/CodeResources": bundle.Resources, "MacOS/" + b.name: program,
	} {
		if err := writeFile(filepath.Join(contents, name), data); err != nil {
			return err
		}
	}
	return nil
}

func (b *build) infoList(identifier string) []byte {
	title, n := label(b.game.Config.Title), versionNumbers(b.game.Config.Version)
	numbers := fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2])
	return propertyList(dict{
		"CFBundleInfoDictionaryVersion": "6.0", "CFBundlePackageType": "APPL", "CFBundleIdentifier": identifier,
		"CFBundleName": title, "CFBundleDisplayName": title, "CFBundleExecutable": b.name, "CFBundleIconFile": "icon.icns",
		"CFBundleVersion": numbers, "CFBundleShortVersionString": cmp.Or(label(b.game.Config.Version), numbers),
		"LSApplicationCategoryType": "public.app-category.games", "LSMinimumSystemVersion": "12.0",
		"NSHighResolutionCapable": true,
	})
}

var unfitForNames = regexp.MustCompile(`[<>:"/\\|?*]`)

// appName returns a title as the name of a folder that any system can hold.
func appName(title, fallback string) string {
	name := []rune(label(unfitForNames.ReplaceAllString(title, " ")))
	kept := strings.Trim(string(name[:min(len(name), 60)]), ". ")
	if first, _, _ := strings.Cut(kept, "."); kept == "" || save.FolderName(first) == strings.ToLower(first)+"-game" {
		return fallback // Windows keeps such names as Con for devices.
	}
	return kept
}

// bundleIdentifier may hold only letters and digits of ASCII, hyphens and full stops.
func bundleIdentifier(id string) string {
	name := save.FolderName(id)
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		name = fmt.Sprintf("game-%.6x", sha256.Sum256([]byte(name)))
	}
	return "novella.game." + name
}

func icns(icon image.Image) []byte {
	chunk := func(kind string, data []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
	}
	return chunk("icns", slices.Concat(chunk("ic11", iconPNG(icon, 32)), chunk("ic07", iconPNG(icon, 128)),
		chunk("ic08", iconPNG(icon, 256)), chunk("ic09", iconPNG(icon, 512))))
}

// seal lists the hash of each of a bundle's resources, under the rules that
// Apple's codesign writes.
func seal(contents string) ([]byte, error) {
	files := dict{}
	err := fs.WalkDir(os.DirFS(contents), "Resources", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file := filepath.Join(contents, name)
		if entry.Type() == fs.ModeSymlink {
			target, err := os.Readlink(file)
			files[name] = dict{"symlink": filepath.ToSlash(target)}
			return err
		}
		sum, err := hashFile(file)
		files[name] = dict{"hash2": sum}
		return err
	})
	weight := func(n int) dict { return dict{"weight": n} }
	omit := func(n int) dict { return dict{"omit": true, "weight": n} }
	nested := dict{"nested": true, "weight": 10}
	return propertyList(dict{
		"files": dict{}, "rules": dict{"^Resources/": true, "^version.plist$": true},
		"files2": files, "rules2": dict{
			"^.*": true, "^[^/]+$": nested, "^Resources/": weight(20), `.*\.dSYM($|/)`: weight(11),
			"^(Frameworks|SharedFrameworks|PlugIns|Plug-ins|XPCServices|Helpers|MacOS|Library/(Automator|Spotlight|LoginItems))/": nested,

			`^(.*/)?\.DS_Store$`: omit(2000), `^Info\.plist$`: omit(20), "^PkgInfo$": omit(20),
			`^embedded\.provisionprofile$`: weight(20), `^version\.plist$`: weight(20),
		},
	}), err
}

// dict is part of a property list. Its values are dicts, strings, bytes, ints and bools.
type dict map[string]any

func propertyList(top dict) []byte {
	var list strings.Builder
	list.WriteString(xml.Header + `<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` +
		"\n<plist version=\"1.0\">\n")
	element := func(tag, text string) {
		list.WriteString("<" + tag + ">")
		_ = xml.EscapeText(&list, []byte(text)) // A builder cannot fail.
		list.WriteString("</" + tag + ">\n")
	}
	var write func(v any)
	write = func(v any) {
		switch v := v.(type) {
		case dict:
			list.WriteString("<dict>\n")
			for _, key := range slices.Sorted(maps.Keys(v)) {
				element("key", key)
				write(v[key])
			}
			list.WriteString("</dict>\n")
		case string:
			element("string", v)
		case []byte:
			element("data", base64.StdEncoding.EncodeToString(v))
		case int:
			element("real", fmt.Sprint(v))
		case bool:
			fmt.Fprintf(&list, "<%t/>\n", v)
		}
	}
	write(top)
	return []byte(list.String() + "</plist>\n")
}
