package audio

// crcTable computes a checksum that takes the high bit first, which hash/crc32
// does not. One narrower than 32 bits sits in the high bits.
type crcTable [256]uint32

var (
	oggCRC        = newCRCTable(0x04c11db7)
	flacHeaderCRC = newCRCTable(0x07 << 24)
	flacFrameCRC  = newCRCTable(0x8005 << 16)
)

func newCRCTable(polynomial uint32) *crcTable {
	var table crcTable
	for i := range table {
		sum := uint32(i) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*polynomial
		}
		table[i] = sum
	}
	return &table
}

func (t *crcTable) update(sum uint32, data []byte) uint32 {
	for _, b := range data {
		sum = sum<<8 ^ t[byte(sum>>24)^b]
	}
	return sum
}
