package matroska

// The ways a block can hold several frames.
const (
	noLacing = iota
	xiphLacing
	fixedLacing
	ebmlLacing
)

// SplitHeaders splits the private data of a Vorbis track into its packets.
func SplitHeaders(private []byte) ([][]byte, error) { return unlace(nil, private, xiphLacing) }

// unlace appends the frames within data to frames.
func unlace(frames [][]byte, data []byte, lacing byte) ([][]byte, error) {
	if lacing == noLacing {
		return append(frames, data), nil
	}
	if len(data) == 0 {
		return nil, errDamaged
	}
	sizes := make([]int64, data[0]) // The last frame is whatever is left.
	data = data[1:]
	for i := range sizes {
		length := 0
		switch lacing {
		case fixedLacing:
			sizes[i] = int64(len(data) / (len(sizes) + 1))
			continue
		case xiphLacing:
			sizes[i], length = xiphSize(data)
		case ebmlLacing:
			sizes[i], length = varint(data)
			if i > 0 && length > 0 {
				sizes[i] += sizes[i-1] - (1<<(7*length-1) - 1)
			}
		}
		if length == 0 {
			return nil, errDamaged
		}
		data = data[length:]
	}
	for _, size := range sizes {
		if size < 0 || size > int64(len(data)) {
			return nil, errDamaged
		}
		frames, data = append(frames, data[:size]), data[size:]
	}
	return append(frames, data), nil
}

func xiphSize(data []byte) (size int64, length int) {
	for i, b := range data {
		size += int64(b)
		if b < 255 {
			return size, i + 1
		}
	}
	return 0, 0
}
