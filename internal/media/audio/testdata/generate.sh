#!/bin/sh
# Makes the fixtures: the two rising tones of `chirp` in audio_test.go.
set -e
cd "$(dirname "$0")"
fixture() { # name, rate, seconds, options
	name=$1 tones="aevalsrc=0.5*sin(2*PI*(200+100*t)*t)|0.25*sin(2*PI*(500+100*t)*t):s=$2:d=$3"
	shift 3
	ffmpeg -v error -y -f lavfi -i "$tones" -fflags +bitexact "$@" "$name"
}
fixture chirp.opus 48000 1.2 -b:a 40k -page_duration 100000
fixture chirp.ogg 22050 1.2 -q:a 3 -page_duration 100000
fixture chirp.mp3 22050 1.2 -b:a 32k
fixture chirp.webm 48000 1.2 -c:a libopus -b:a 40k
fixture chirp.flac 8000 0.3 -sample_fmt s16
fixture chirp.wav 8000 0.1
