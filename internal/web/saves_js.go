package web

import (
	"io/fs"
	"slices"
	"syscall/js"

	"github.com/novella-vn/novella/internal/browser"
)

// folder is the [save.Folder] of saves.js.
type folder struct{ saves js.Value }

func (f folder) Names() []string {
	list := f.saves.Call("names")
	names := make([]string, list.Length())
	for i := range names {
		names[i] = list.Index(i).String()
	}
	slices.Sort(names)
	return names
}

func (f folder) Read(name string) ([]byte, error) {
	data := f.saves.Call("read", name)
	if !data.Truthy() {
		return nil, fs.ErrNotExist
	}
	return browser.Bytes(data), nil
}

func (f folder) Write(name string, data []byte) error {
	_, err := browser.Await(f.saves.Call("write", name, browser.Array(data)))
	return err
}

func (f folder) Remove(name string) error {
	_, err := browser.Await(f.saves.Call("write", name))
	return err
}
