#!/bin/sh
# Makes the sounds and the movie of examples/showcase. It needs an ffmpeg with
# libopus, libvpx and librsvg, such as Debian's.
set -eu
cd "$(dirname "$0")/../../examples/showcase"

encode() { ffmpeg -nostdin -loglevel error -y "$@"; }

# sound NAME SECONDS FORMULA: the formula gives the sample at the time t.
sound() {
	encode -f lavfi -i "aevalsrc='$3':s=48000:d=$2" -c:a libopus -b:a 24k -bitexact "audio/$1.opus"
}

# box NOTES SECONDS: a music box. Each hexadecimal digit of NOTES, from the
# last, is a note in semitones above middle C, and lasts for SECONDS.
box() {
	echo "st(0,mod(t,$2));st(1,2*PI*261.63*pow(2,mod(floor($1/pow(16,floor(t/$2))),16)/12)*ld(0));
		0.22*(sin(ld(1))+0.3*sin(4*ld(1))*exp(-14*ld(0)))*min(200*ld(0),1)*pow(1-ld(0)/$2,2)"
}

sound waltz 4.8 "$(box 0x2B7C95C74740 0.4)"
sound lullaby 4.8 "$(box 0x24257904 0.6)"
sound chime 1.5 "0.2*(sin(2*PI*880*t)+0.5*sin(2*PI*2429*t)*exp(-5*t))*min(400*t,1)*pow(1-t/1.5,3)"
sound knock 0.25 "0.5*sin(2*PI*(190-200*t)*t)*min(900*t,1)*exp(-28*t)"
sound hum 1.6 "st(0,2*PI*(240*t+5*sin(9*t)));0.15*(sin(ld(0))+0.4*sin(2*ld(0)))*pow(sin(PI*t/0.4),2)"

encode -width 640 -height 360 -loop 1 -framerate 24 -i images/bg/meadow.svg \
	-width 70 -height 100 -i images/props/balloon.svg -i audio/waltz.opus \
	-filter_complex "[0][1]overlay=x='t/4.8*710-70':y='120-60*sin(PI*t/4.8)':format=rgb,format=yuv420p" \
	-t 4.8 -c:v libvpx -crf 16 -b:v 300k -c:a copy -bitexact flight.webm
