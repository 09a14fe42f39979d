package picture

import (
	"bytes"
	"image"
	"image/png"
	"sync"
	"syscall/js"

	"github.com/novella-vn/novella/internal/browser"
)

// largestCanvas is the most pixels that Safari allows a canvas.
const largestCanvas = 4096 * 4096

// decodeByPlatform has the browser decode a picture, which it does far faster and
// off the page's one thread. It returns nil if our own decoder has to.
func decodeByPlatform(f format, h header, data []byte) *image.RGBA {
	if f.name != "PNG" && f.name != "JPEG" && f.name != "WebP" || h.width*h.height > largestCanvas || !canvasIsTruthful() {
		return nil
	}
	file := browser.Array(data)
	// The browser would turn a photograph upright, and no other platform does.
	if i := bytes.Index(data[:min(len(data), 1<<10)], []byte("Exif\x00\x00")); i >= 0 && f.name == "JPEG" {
		file.SetIndex(i, 0)
	}
	pixels, err := decodeOnCanvas(file)
	if err != nil || pixels.Rect != image.Rect(0, 0, h.width, h.height) {
		return nil
	}
	return toRGBA(pixels)
}

// canvasIsTruthful is false of browsers that add noise to a canvas, against fingerprinting.
var canvasIsTruthful = sync.OnceValue(func() bool {
	known := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range known.Pix {
		if known.Pix[i] = byte(i * 7); i%4 == 3 {
			known.Pix[i] = 0xff
		}
	}
	var file bytes.Buffer
	if png.Encode(&file, known) != nil {
		return false
	}
	pixels, err := decodeOnCanvas(browser.Array(file.Bytes()))
	return err == nil && bytes.Equal(pixels.Pix, known.Pix)
})

func decodeOnCanvas(file js.Value) (_ *image.NRGBA, err error) {
	defer browser.Catch(&err)
	blob := js.Global().Get("Blob").New([]any{file})
	bitmap, err := browser.Await(js.Global().Call("createImageBitmap", blob, map[string]any{"colorSpaceConversion": "none"}))
	if err != nil {
		return nil, err
	}
	defer bitmap.Call("close")
	w, h := bitmap.Get("width").Int(), bitmap.Get("height").Int()
	canvas := js.Global().Get("OffscreenCanvas").New(w, h)
	defer canvas.Set("width", 0) // Frees its memory now, and not when Go next collects.
	context := canvas.Call("getContext", "2d", map[string]any{"willReadFrequently": true})
	context.Call("drawImage", bitmap, 0, 0)
	pixels := browser.Bytes(context.Call("getImageData", 0, 0, w, h).Get("data"))
	return &image.NRGBA{Pix: pixels, Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}, nil
}
