#!/bin/sh
# Makes the fixtures from `quarters` in formats_test.go, with ImageMagick and ffmpeg.
# In those named clear, the lower right quarter is half transparent.
set -e
cd "$(dirname "$0")"
quarters() {
	convert \( \( -size 16x16 xc:'#c82828' \) \( -size 17x16 xc:black \) +append \) \
		\( \( -size 16x15 xc:white \) \( -size 17x15 xc:"$1" \) +append \) -append +repage -strip "$2"
}
quarters '#2850c8' PNG24:solid.png
quarters '#2850c880' PNG32:clear.png
from() { # source, name, options
	source=$1 name=$2
	shift 2
	convert "$source.png" -strip "$@" "$name"
}
from clear PNG64:clear-deep.png -interlace PNG
from clear PNG8:palette.png -alpha off
from solid baseline.jpg -quality 95 -sampling-factor 2x2
from solid progressive.jpg -quality 95 -interlace JPEG
from solid cmyk.jpg -quality 95 -colorspace CMYK
from solid lossy.webp -quality 95
from clear clear-lossy.webp -quality 95
from clear clear-lossless.webp -define webp:lossless=true
from solid BMP3:solid.bmp -type truecolor
from solid BMP3:palette.bmp -type palette -compress none
from clear clear.bmp
from solid solid.tga -type truecolor -flip -orient bottom-left
from solid palette.tga -type palette -compress RLE -orient top-left
from solid animated.gif \( +clone -negate \)
ffmpeg -v error -y -i clear.png clear-runs.tga
ffmpeg -v error -y -i solid.png -pix_fmt rgb555le -sws_dither none 15-bit.tga
ffmpeg -v error -y -i clear.png clear.qoi

mkdir -p unsupported
from solid unsupported/animated.webp \( +clone -negate \)
from solid unsupported/16-bit.bmp -crop 1x1+0+0 -type truecolor -define bmp:subtype=RGB565
