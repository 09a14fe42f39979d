package runner

import (
	"github.com/novella-vn/novella/internal/sound"
	"github.com/novella-vn/novella/internal/story"
	"github.com/novella-vn/novella/internal/value"
)

// Sounds returns the files that a statement would play, if it ran now.
func (v *View) Sounds(statement story.Statement) (files []string) {
	s, ok := statement.(*story.Play)
	if !ok {
		return nil
	}
	clips, err := v.m.soundFiles(s.Files)
	if err != nil {
		return nil
	}
	for _, item := range itemsOf(&v.m.state.Heap, clips) {
		spec, _ := item.(value.Str)
		if clip, err := sound.ParseClip(string(spec)); err == nil && clip.File != "" {
			files = append(files, clip.File)
		}
	}
	return files
}
