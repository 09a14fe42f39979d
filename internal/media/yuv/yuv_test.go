package yuv

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestColoursFollowBT601(t *testing.T) {
	picture, got := image.NewYCbCr(image.Rect(0, 0, 1, 1), image.YCbCrSubsampleRatio420), make([]byte, 4)
	for i := range 18 * 18 * 18 {
		picture.Y[0], picture.Cb[0], picture.Cr[0] = byte(i%18*15), byte(i/18%18*15), byte(i/18/18*15)
		Convert(got, picture)
		y := (float64(picture.Y[0]) - 16) / 219
		blue, red := y+1.772*(float64(picture.Cb[0])-128)/224, y+1.402*(float64(picture.Cr[0])-128)/224
		for channel, want := range []float64{red, (y - 0.299*red - 0.114*blue) / 0.587, blue, 1} {
			if want = 255 * min(max(want, 0), 1); math.Abs(float64(got[channel])-want) > 0.51 {
				t.Fatalf("%v %v %v gave %v; channel %d should be %.1f", picture.Y, picture.Cb, picture.Cr, got, channel, want)
			}
		}
	}
}

func TestChromaIsInterpolated(t *testing.T) {
	for _, size := range []image.Point{{4, 1}, {1, 4}} {
		picture, pixels := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420), make([]byte, 16)
		picture.Y, picture.Cb, picture.Cr = []byte{16, 16, 16, 16}, []byte{128, 168}, []byte{128, 128}
		Convert(pixels, picture)
		if got, want := []byte{pixels[2], pixels[6], pixels[10], pixels[14]}, []byte{0, 20, 61, 81}; !slices.Equal(got, want) {
			t.Errorf("%v: blue is %v, want %v", size, got, want)
		}
	}
}

func BenchmarkConvert720p(b *testing.B) {
	picture, pixels := image.NewYCbCr(image.Rect(0, 0, 1280, 720), image.YCbCrSubsampleRatio420), make([]byte, 4*1280*720)
	random := rand.New(rand.NewPCG(1, 2))
	for _, plane := range [][]byte{picture.Y, picture.Cb, picture.Cr} {
		for i := range plane {
			plane[i] = byte(100 + random.IntN(56))
		}
	}
	for b.Loop() {
		Convert(pixels, picture)
	}
}
