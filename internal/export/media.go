package export

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/assets"
	"github.com/novella-vn/novella/internal/media/audio"
	"github.com/novella-vn/novella/internal/media/ffmpeg"
	"github.com/novella-vn/novella/internal/media/movie"
)

// convert returns the contents as a target takes them. A movie or a sound that players
// could not decode is replaced under its own name, since decoders go by content.
func (b *build) convert(ctx context.Context, c *contents, target Target) (shipment, error) {
	chosen, added := map[string]opener{}, assets.Memory(c.fonts)
	for name := range c.fonts {
		chosen[name] = func() (fs.File, error) { return added.Open(name) }
	}
	for _, name := range c.own {
		format, options := conversion(b.game.Assets, name, target)
		if format != "" {
			file, err := b.converted(ctx, name, format, options)
			if err != nil {
				return shipment{}, fmt.Errorf("%s holds %s, which players cannot decode, and it cannot be converted: %w", name, format, err)
			}
			chosen[name] = func() (fs.File, error) { return os.Open(file) }
		} else if b.program == "" { // A program holds its own.
			chosen[name] = func() (fs.File, error) { return b.game.Assets.Open(name) }
		}
	}
	s := shipment{files: newSelection(chosen), icon: c.icon, notices: c.notices}
	for _, name := range slices.Concat(c.own, slices.Collect(maps.Keys(c.fonts))) {
		from := s.files
		if chosen[name] == nil {
			from = b.game.Assets
		}
		info, err := fs.Stat(from, name)
		if err != nil {
			return shipment{}, err
		}
		c.sizes[name], s.size = info.Size(), s.size+info.Size()
	}
	return s, nil
}

// The options of ffmpeg that give the same bytes every time.
var (
	exactOpus = strings.Fields("-c:a libopus -b:a 128k -ac 2 -map_metadata -1 -fflags +bitexact -flags +bitexact")
	toSound   = slices.Concat(strings.Fields("-map 0:a:0 -f ogg"), exactOpus)
	toMovie   = slices.Concat(strings.Fields("-map 0:v:0 -map 0:a:0? -f webm -c:v libvpx -pix_fmt yuv420p "+
		"-crf 10 -b:v 6M -deadline good -cpu-used 2 -auto-alt-ref 0 -threads 1"), exactOpus)
)

// conversion returns the format of a file that must be converted, and how.
func conversion(files fs.FS, name string, target Target) (format string, options []string) {
	switch kindOf(name) {
	case assets.Movie:
		if format, _ = movie.Probe(files, name); format != "" && (target != Web || !playsInBrowsers(files, name)) {
			return format, toMovie
		}
	case assets.Sound:
		if needed, ok := errors.AsType[*ffmpeg.Needed](audio.Probe(files, name)); ok {
			return needed.Format, toSound
		}
	}
	return "", nil
}

// playsInBrowsers reports whether a movie begins as VP9 in WebM does, or as an MP4
// that declares H.264.
func playsInBrowsers(files fs.FS, name string) bool {
	start := head(files, name, 4096)
	has := func(mark string) bool { return bytes.Contains(start, []byte(mark)) }
	ext := strings.ToLower(path.Ext(name))
	return ext == ".webm" && has("webm") && has("V_VP9") || ext == ".mp4" && has("ftyp") && has("avc1")
}

// converted returns the path of a file's conversion, which the user's cache keeps
// for later builds.
func (b *build) converted(ctx context.Context, name, format string, options []string) (string, error) {
	source, err := b.game.Assets.Open(name)
	if err != nil {
		return "", err
	}
	defer source.Close()
	sum := sha256.New()
	fmt.Fprintln(sum, options)
	if _, err := io.Copy(sum, source); err != nil {
		return "", err
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = b.scratch
	}
	dir = filepath.Join(dir, "novella", "converted")
	file := filepath.Join(dir, fmt.Sprintf("%.16x", sum.Sum(nil)))
	if _, err := os.Stat(file); err == nil {
		return file, nil
	}
	if !ffmpeg.Available() {
		return "", errors.New("ffmpeg is not on the PATH")
	}

	b.say("      Converting %s from %s", name, format)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	if _, err := source.(io.Seeker).Seek(0, io.SeekStart); err != nil {
		return "", err
	}
	partial := fmt.Sprintf("%s.%d", file, os.Getpid())
	defer os.Remove(partial)
	if err := ffmpeg.Convert(ctx, source, partial, options...); err != nil {
		return "", err
	}
	return file, os.Rename(partial, file)
}
