package player

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/novella-vn/novella/internal/assets"
)

func (p *Player) screenshot() { p.files.wantsShot = p.files.writer != nil }

func (p *Player) takeShot(pixels *image.RGBA) {
	if p.options.Screenshot == nil {
		p.files.writeShot(pixels, p.game.Translate("Saved a screenshot as"))
		return
	}
	p.files.shooting.Go(func() {
		var picture bytes.Buffer
		if png.Encode(&picture, pixels) == nil {
			p.options.Screenshot(picture.Bytes())
		}
	})
}

// writeShot stores a screenshot beside the saves, off the frame loop.
func (f *files) writeShot(pixels *image.RGBA, saved string) {
	f.shooting.Go(func() {
		var picture bytes.Buffer
		var path string
		err := png.Encode(&picture, pixels)
		if err == nil {
			path, err = writeNumbered(filepath.Join(f.store.Dir, "screenshots"), "screenshot", ".png", picture.Bytes())
		}
		message := saved + " " + path
		if err != nil {
			message = "The screenshot could not be saved: " + sentence(assets.Cause(err).Error())
		}
		select {
		case f.shots <- message:
		default:
		}
	})
}

// writeNumbered writes a file under the first number that is free.
func writeNumbered(dir, stem, extension string, data []byte) (string, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		path := filepath.Join(dir, fmt.Sprintf("%s-%04d%s", stem, n, extension))
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", errors.Join(err, os.Remove(path))
		}
		return path, nil
	}
}
