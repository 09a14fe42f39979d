package paint

import (
	"github.com/novella-vn/novella/internal/display"
	"github.com/novella-vn/novella/internal/stage"
)

// Mark tells a tool which group of a display list holds an image of the stage. It is
// called twice: for the image before its transforms, and then with them.
type Mark func(image *stage.Image, group *display.Group, d Drawing)

func (j *job) marked(image *stage.Image, d Drawing) Drawing {
	if j.Mark != nil {
		group := display.NewGroup(d.Node)
		d.Node = group
		j.Mark(image, group, d)
	}
	return d
}
