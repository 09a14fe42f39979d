package ffmpeg

// HeadSize is how much of a file [Container] needs.
const HeadSize = 512

// Container names the kind of file that starts with head, if it is one of the
// media files worth handing to ffmpeg.
func Container(head []byte) (name string, ok bool) {
	has := func(offset int, magic string) bool {
		return len(head) >= offset+len(magic) && string(head[offset:offset+len(magic)]) == magic
	}
	switch {
	case has(4, "ftyp"), has(4, "moov"), has(4, "mdat"), has(4, "wide"):
		return "MP4", true
	case has(0, "OggS") && (has(29, "theora") || has(28, "fishead")):
		return "Ogg Theora", true
	case has(0, "RIFF") && has(8, "AVI "):
		return "AVI", true
	case has(0, "\x00\x00\x01\xba"), has(0, "\x00\x00\x01\xb3"), has(0, "G") && has(188, "G") && has(376, "G"):
		return "MPEG video", true
	case has(0, "\x30\x26\xb2\x75"):
		return "Windows Media", true
	case has(0, "FLV\x01"):
		return "Flash video", true
	case has(0, "FORM") && has(8, "AIF"):
		return "AIFF", true
	case has(0, "\xff\xf1"), has(0, "\xff\xf9"):
		return "AAC", true
	}
	return "", false
}
