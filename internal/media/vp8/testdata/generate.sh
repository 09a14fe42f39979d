#!/bin/sh
# Makes the fixtures, and beside each ffmpeg's MD5 sum of its decoded frames.
set -e
cd "$(dirname "$0")"
fixture() { # name, size, options
	name=$1 size=$2
	shift 2
	ffmpeg -v error -y -f lavfi -i "testsrc2=s=128x96:d=0.6,rotate=t,scroll=0.02:0.01,scale=$size" -c:v libvpx -b:v 60k "$@" "$name.ivf"
	ffmpeg -v error -i "$name.ivf" -fps_mode passthrough -f rawvideo - | md5sum | cut -c-32 >"$name.md5"
}
fixture profile0 67x45 -profile:v 0
fixture profile1 48x32 -profile:v 1 -g 6
fixture profile2 33x17 -profile:v 2
fixture profile3 50x70 -profile:v 3 -slices 4 -error-resilient 1
