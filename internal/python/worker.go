package python

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"sync"
)

//go:embed boot.py novella_worker/*.py
var workerFiles embed.FS

// Worker returns the script that CPython runs first. It makes the package
// novella_worker importable, and defines the connect of boot.py.
var Worker = sync.OnceValue(func() string {
	// The files are embedded, so nothing here can fail.
	paths, _ := fs.Glob(workerFiles, "novella_worker/*.py")
	texts := map[string]string{}
	for _, path := range paths {
		text, _ := workerFiles.ReadFile(path)
		texts[moduleName(path)] = string(text)
	}
	boot, _ := workerFiles.ReadFile("boot.py")
	dict, _ := json.Marshal(texts) // Which is Python too.
	return fmt.Sprintf("%s\nload(%s)\n", boot, dict)
})
