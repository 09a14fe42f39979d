package value

import (
	"iter"
	"unsafe"
)

// The rough sizes in bytes of an empty object, of an item, and of what a key of a dict or a set takes besides.
const (
	objectBytes = 192
	itemBytes   = 24
	entryBytes  = 80
	sharedBytes = 48 // An empty tuple, record or function.
	// A text this long is counted once, however many values hold it.
	sharedText = 256
)

// Weigh returns roughly how many bytes the values that roots reach take.
func (h *Heap) Weigh(roots iter.Seq[Value]) (bytes int64) {
	var texts map[*byte]bool
	t := tracer{heap: h, met: func(v Value) {
		if s, ok := v.(Str); ok && (len(s) < sharedText || mark(&texts, unsafe.StringData(string(s)))) {
			bytes += int64(len(s))
		}
	}}
	for root := range roots {
		t.trace(root)
	}
	for id := range t.objects {
		bytes += objectBytes + entryBytes*int64(h.read(id).index.Len())
	}
	return bytes + itemBytes*int64(t.work) + sharedBytes*int64(len(t.shared))
}
