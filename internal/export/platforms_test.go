package export

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"debug/pe"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/novella-vn/novella/internal/export/runtimes"
	"github.com/novella-vn/novella/internal/format/script"
)

func TestATitleStaysText(t *testing.T) {
	const title, release = `Tom & "Zoë's" </script></title><b>../`, "v2.7 <rc&1>"
	game := files{"a.novella": "define config.title = " + script.Quote(title) + "\ndefine config.version = " + script.Quote(release) + "\n" + story}
	out, _ := exported(t, game.folder(t), Windows, Mac, Web)
	tree := readTree(t, os.DirFS(out))

	page := tree["web/index.html"]
	if shown := regexp.MustCompile(`<title>(.*?)</title>`).FindStringSubmatch(page); shown == nil || html.UnescapeString(shown[1]) != title {
		t.Errorf("the page's title is %q", shown)
	}
	if strings.Contains(page, "<b>") {
		t.Error("the title became markup")
	}

	var list struct {
		Strings []string `xml:"dict>string"`
	}
	must(t, xml.Unmarshal([]byte(tree["mac/Tom & Zoë's script title b.app/Contents/Info.plist"]), &list))
	if !slices.Contains(list.Strings, title) || !slices.Contains(list.Strings, release) || !slices.Contains(list.Strings, "2.7.0") {
		t.Errorf("Info.plist holds %q", list.Strings)
	}

	exe := strings.NewReader(tree["windows/tom-zoë-s-script-title-b.exe"])
	resources, err := winres.LoadFromEXE(exe)
	must(t, err)
	info, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
	must(t, err)
	if got := *info.Table()[version.LangDefault]; got[version.ProductName] != title || got[version.ProductVersion] != release ||
		info.FileVersion != [4]uint16{2, 7} {
		t.Errorf("the version is %v: %q", info.FileVersion, got)
	}
	_, err = resources.GetIcon(winres.Name("GLFW_ICON"))
	must(t, err)
	file, err := pe.NewFile(exe)
	must(t, err)
	if file.OptionalHeader.(*pe.OptionalHeader64).Subsystem != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Error("the game opens a console")
	}
}

func TestNames(t *testing.T) {
	for title, want := range map[string]string{"Con": "safe", "nul.txt": "safe", "..": "safe", "Who?\nMe.": "Who Me", "夜の港": "夜の港"} {
		if got := appName(title, "safe"); got != want {
			t.Errorf("the app of %q is %q, not %q", title, got, want)
		}
	}
	if a, b := bundleIdentifier("夜"), bundleIdentifier("朝"); a == b || !regexp.MustCompile(`^[a-z0-9.-]+$`).MatchString(a) {
		t.Errorf("the identifiers are %q and %q", a, b)
	}
	if got := versionNumbers("r20991231.2.3.4.5"); got != [4]uint16{65535, 2, 3, 4} {
		t.Errorf("the numbers are %v", got)
	}
}

// signedSlots checks the hash of each page of a program, as the kernel does, and
// returns those of the special slots.
func signedSlots(t *testing.T, program []byte) (special [][]byte) {
	t.Helper()
	file, err := macho.NewFile(bytes.NewReader(program))
	must(t, err)
	i := slices.IndexFunc(file.Loads, func(l macho.Load) bool { return l.Raw()[0] == 0x1d })
	if i < 0 {
		t.Fatal("there is no signature")
	}
	start, size := binary.LittleEndian.Uint32(file.Loads[i].Raw()[8:]), binary.LittleEndian.Uint32(file.Loads[i].Raw()[12:])
	if edit := file.Segment("__LINKEDIT"); int(start+size) != len(program) || int(edit.Offset+edit.Filesz) != len(program) || edit.Memsz < edit.Filesz {
		t.Error("the signature does not end both the last segment and the file")
	}
	directory := program[start+binary.BigEndian.Uint32(program[start+16:]):]
	field := func(at int) int { return int(binary.BigEndian.Uint32(directory[at:])) }
	slot := func(n int) []byte { return directory[field(16)+n*sha256.Size:][:sha256.Size] }
	pages := slices.Collect(slices.Chunk(program[:start], 1<<directory[39]))
	if field(0) != 0xfade0c02 || field(28) != len(pages) || field(32) != int(start) {
		t.Fatalf("the directory begins %x", directory[:40])
	}
	for n, page := range pages {
		if sum := sha256.Sum256(page); !bytes.Equal(slot(n), sum[:]) {
			t.Fatalf("page %d does not match its hash", n)
		}
	}
	for n := range field(24) {
		special = append(special, slot(-1-n))
	}
	return special
}

func TestTheAppIsSealedForBothProcessors(t *testing.T) {
	out, _ := exported(t, files{"a.novella": story}.folder(t), Mac)
	linked, err := runtimes.Finder{}.Player(t.Context(), runtimes.MacApple)
	must(t, err)
	signedSlots(t, linked.Program) // The check agrees with Go's linker.

	app := readTree(t, os.DirFS(filepath.Join(out, "mac/tale.app/Contents")))
	sum := func(name string) []byte {
		sum := sha256.Sum256([]byte(app[name]))
		return sum[:]
	}
	fat, err := macho.NewFatFile(strings.NewReader(app["MacOS/tale"]))
	must(t, err)
	var processors []macho.Cpu
	for _, arch := range fat.Arches {
		processors = append(processors, arch.Cpu)
		slots := signedSlots(t, []byte(app["MacOS/tale"][arch.Offset:][:arch.Size]))
		if arch.Offset%(1<<14) != 0 || !bytes.Equal(slots[0], sum("Info.plist")) || !bytes.Equal(slots[2], sum("_CodeSignature/CodeResources")) {
			t.Errorf("the program for %v is out of line, or does not seal its bundle", arch.Cpu)
		}
	}
	if !slices.Equal(processors, []macho.Cpu{macho.CpuAmd64, macho.CpuArm64}) {
		t.Errorf("the processors are %v", processors)
	}
	for _, name := range []string{"Resources/tale.data", "Resources/icon.icns", "Resources/" + NoticesName} {
		wantIn(t, app["_CodeSignature/CodeResources"], name, base64.StdEncoding.EncodeToString(sum(name)))
	}
}
