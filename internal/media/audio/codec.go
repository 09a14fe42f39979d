package audio

// codec decodes the packets that Ogg and Matroska carry.
type codec interface {
	rate() int
	// leadIn is the number of frames to drop from the start of the stream.
	leadIn() int64
	// warmUp is how many frames after a reset are not yet right.
	warmUp() int64
	// grain is a number of frames that divides the length of every packet.
	grain() int64
	// reset forgets the packets so far.
	reset() error
	decode(frames []Frame, packet []byte) ([]Frame, error)
}
