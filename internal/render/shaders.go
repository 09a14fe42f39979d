package render

import (
	"embed"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shaders/*.kage
var shaderFiles embed.FS

// sampling is a way to read a texture. The cheapest that looks right is used,
// because without a GPU every texel read counts.
type sampling int

const (
	nearest   sampling = iota // A texel for each pixel, or blocks.
	linear                    // Enlarging, or reducing a little.
	averaged                  // Reducing by up to a half.
	softEdged                 // As averaged, fading out at the edges: for what is turned.
)

// program names a shader file and, for picture.kage, its variant.
type program struct {
	file     string
	sampling sampling
	recolor  bool
}

// shaders compiles each program when it is first needed.
type shaders map[program]*ebiten.Shader

func (s shaders) get(p program) *ebiten.Shader {
	if s[p] == nil {
		shader, err := p.compile()
		if err != nil {
			panic(fmt.Sprintf("render: shader %s: %v", p.file, err)) // The sources are ours, and tested.
		}
		s[p] = shader
	}
	return s[p]
}

func (p program) compile() (*ebiten.Shader, error) {
	source, err := shaderFiles.ReadFile("shaders/" + p.file + ".kage")
	if err != nil {
		return nil, err
	}
	const constants = "const nearest, linear, softEdged = %d, %d, %d\nconst sampling = %d\nconst recolor = %t\n"
	return ebiten.NewShader(fmt.Appendf(source, constants, nearest, linear, softEdged, p.sampling, p.recolor))
}
