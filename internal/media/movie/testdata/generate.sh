#!/bin/sh
# Makes the fixtures: three seconds at ten frames a second, in which frame n is grey of level 8n.
set -e
cd "$(dirname "$0")"
greys="color=s=34x18:r=10:d=3,format=rgb24,geq=r=8*N:g=8*N:b=8*N"
encode() { ffmpeg -v error -y -f lavfi -i "$greys" "$@"; }
vp8="-pix_fmt yuv420p -c:v libvpx -qmin 0 -qmax 2 -crf 1 -g 8 -fflags +bitexact"
encode -f lavfi -i sine=r=8000:d=3 $vp8 -c:a libvorbis -q:a 0 greys.webm
encode $vp8 -live 1 -f webm - >live.webm
encode -pix_fmt yuv420p -c:v libvpx-vp9 -crf 2 -fflags +bitexact vp9.webm
