package python

import (
	"regexp"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// libraries is the folder in which Ren'Py games keep packages that they did not write.
const libraries = "python-packages/"

// moduleName returns the name by which a .py file is imported.
func moduleName(path string) string {
	name := strings.TrimSuffix(strings.TrimPrefix(path, libraries), ".py")
	return strings.ReplaceAll(strings.TrimSuffix(name, "/__init__"), "/", ".")
}

var word = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// Modules returns the game's .py files that its blocks may import: those whose module
// or package is named in an import, in a block or in another such file. The rest are
// never read, since the folder of a lone script may hold anything.
func Modules(files *assets.Assets, blocks []*story.Python) (modules []*diag.Source, fault *diag.Diagnostic) {
	unread := map[string][]string{} // By the first part of their names.
	for _, path := range files.Paths() {
		if strings.HasSuffix(path, ".py") {
			top, _, _ := strings.Cut(moduleName(path), ".")
			unread[top] = append(unread[top], path)
		}
	}
	var texts []string
	for _, b := range blocks {
		texts = append(texts, b.Code.Span().Content())
	}
	for ; len(texts) > 0 && len(unread) > 0; texts = texts[1:] {
		for _, name := range importedWords(texts[0]) {
			for _, path := range unread[name] {
				source, fault := diag.Read(files, path)
				if fault != nil {
					return nil, fault
				}
				modules, texts = append(modules, source), append(texts, source.Text)
			}
			delete(unread, name)
		}
	}
	return modules, nil
}

// importedWords returns the words of each line that may import something, by a
// statement, __import__ or importlib.
func importedWords(text string) (words []string) {
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		if strings.Contains(line, "import") {
			words = append(words, word.FindAllString(line, -1)...)
		}
	}
	return words
}
