package main

import "golang.org/x/sys/windows"

// alert shows why the game cannot start, since it has no console.
func alert(message string) {
	if text, err := windows.UTF16PtrFromString(message); err == nil {
		_, _ = windows.MessageBox(0, text, nil, windows.MB_ICONERROR)
	}
}
