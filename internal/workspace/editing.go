package workspace

import (
	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/story"
)

// Parsed returns the scripts in the order they load, and what is wrong with their syntax.
func (p *Project) Parsed() ([]*story.Script, diag.List) {
	scripts := p.parsed()
	return scripts, p.faults
}

// Try parses a text as one of the project's scripts, and leaves the project as it is.
func (p *Project) Try(src *diag.Source) (*story.Script, diag.List) {
	p.parsed()
	return p.parser.Try(src)
}
