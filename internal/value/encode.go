package value

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"strconv"
	"unicode/utf8"
)

// Values are written as JSON in this form:
//
//	None, bool, int, str  null, true, 7, "text"
//	float                 7.0, 1e+16, {"float": "nan"} and likewise "inf", "-inf"
//	tuple                 [1, 2]
//	range                 {"range": [0, 5, 1]}
//	namespace             {"namespace": "config"}
//	record                {"record": "Solid", "fields": [["color", "#fff"]]}
//	function              {"function": "heal", "kind": "function", "hash": "…", "parts": […]}
//	handle                {"list": 3}, and likewise dict, set, frozenset, iterator, cell
//
// The contents of handles are written apart, as a list of objects such as
// {"list": 3, "items": [1, 2]}. A dict has "values" beside its "items".

// maxEncodedDepth bounds the nesting of tuples, records and functions. Objects
// do not nest in the encoding, so a chain of them may be any length.
const maxEncodedDepth = 2 * MaxDepth

// encodingBudget bounds the values in one result, and the text in it.
const encodingBudget Budget = 32 * MaxItems

// Init is a game as its definitions left it, before play. The zero Init has no
// variables.
type Init struct {
	Heap      *Heap
	Variables iter.Seq2[string, Value] // In a fixed order.
}

// Encoder writes the values of a run of snapshots of one heap, oldest first.
// For each snapshot, call Value for the variables that changed and then Objects.
type Encoder struct {
	init    Init
	numbers map[uint64]int // From handles to their numbers in the encoding.
	written map[uint64]*object
	met     []Value // Given to Value since the last call of Objects.
	known   []Object
}

// NewEncoder returns an encoder for snapshots that descend from init's heap.
func NewEncoder(init Init) *Encoder {
	return &Encoder{init: init, numbers: map[uint64]int{}, written: map[uint64]*object{}}
}

// Value encodes v. The contents of the objects it holds are left to Objects.
func (e *Encoder) Value(v Value) (json.RawMessage, error) {
	e.met = append(e.met, v)
	w := writer{Encoder: e, budget: encodingBudget}
	w.value(v, 0)
	return w.out, w.err
}

// Objects encodes the objects of h that are new or changed since the last call,
// among those that any value encoded so far reaches. It returns nil if there
// are none. Its cost grows with the number of objects, but not with the size
// of the unchanged ones.
func (e *Encoder) Objects(h *Heap) (json.RawMessage, error) {
	w := writer{Encoder: e, budget: encodingBudget}
	// Writing an object can number new ones, which this loop then reaches.
	for i := 0; i < len(e.known) && w.err == nil; i++ {
		o := e.known[i]
		now := h.lookup(o.serial())
		if before, ok := e.written[o.serial()]; ok && (now == before || now == nil) {
			continue
		}
		e.written[o.serial()] = now
		w.out = append(w.out, ',')
		w.object(h, o)
	}
	if w.err != nil || w.out == nil {
		return nil, w.err
	}
	w.out[0] = '['
	return append(w.out, ']'), nil
}

// Marshal encodes one value with all that it holds. Equal structures give the
// same bytes. h may be nil if v is frozen.
func Marshal(h *Heap, v Value) (json.RawMessage, error) {
	return NewEncoder(Init{}).whole(h, v)
}

func (e *Encoder) whole(h *Heap, v Value) (json.RawMessage, error) {
	root, err := e.Value(v)
	if err != nil {
		return nil, err
	}
	objects, err := e.Objects(h)
	if objects == nil {
		return root, err
	}
	return fmt.Appendf(nil, `{"value":%s,"objects":%s}`, root, objects), nil
}

type writer struct {
	*Encoder
	out    []byte
	budget Budget
	err    error
}

func (w *writer) raw(s string) { w.out = append(w.out, s...) }

func (w *writer) text(prefix, s string) {
	w.raw(prefix)
	w.budget -= Budget(len(s) / BytesPerStep)
	w.raw(`"`)
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			w.out = append(w.out, '\\', byte(r))
		case r == '\n':
			w.raw(`\n`)
		case r < ' ':
			w.out = fmt.Appendf(w.out, `\u%04x`, r)
		default:
			w.out = utf8.AppendRune(w.out, r)
		}
	}
	w.raw(`"`)
}

func (w *writer) list(prefix string, items []Value, depth int) {
	w.raw(prefix + "[")
	for i := 0; i < len(items) && w.err == nil; i++ {
		if i > 0 {
			w.raw(",")
		}
		w.value(items[i], depth+1)
	}
	w.raw("]")
}

func (w *writer) value(v Value, depth int) {
	if depth > maxEncodedDepth {
		w.err = ErrTooDeep
	} else if w.budget.Spend(1) != nil {
		w.err = ErrTooLarge
	}
	if w.err != nil {
		return
	}
	switch v := v.(type) {
	case nil, NoneType:
		w.raw("null")
	case Bool:
		w.out = strconv.AppendBool(w.out, bool(v))
	case Int:
		w.out = strconv.AppendInt(w.out, int64(v), 10)
	case Float:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			w.raw(`{"float":"` + v.repr() + `"}`)
		} else {
			w.raw(v.repr())
		}
	case Str:
		w.text("", string(v))
	case Tuple:
		w.list("", v, depth)
	default:
		w.raw("{")
		w.tagged(v, depth)
		w.raw("}")
	}
}

func (w *writer) tagged(v Value, depth int) {
	switch v := v.(type) {
	case Range:
		w.list(`"range":`, Tuple{Int(v.Start), Int(v.Stop), Int(v.Step)}, depth)
	case Namespace:
		w.text(`"namespace":`, string(v))
	case *Record:
		w.text(`"record":`, v.Type())
		var fields Tuple
		for i := 0; v != nil && i < len(v.Fields); i++ {
			fields = append(fields, Tuple{Str(v.Fields[i].Name), v.Fields[i].Value})
		}
		w.list(`,"fields":`, fields, depth)
	case Function:
		r := v.Reference()
		w.text(`"function":`, r.Name)
		w.text(`,"kind":`, r.Kind)
		if r.Hash != "" {
			w.text(`,"hash":`, r.Hash)
		}
		if len(r.Parts) > 0 {
			w.list(`,"parts":`, r.Parts, depth)
		}
	case Object:
		if w.numbers[v.serial()] == 0 {
			w.known = append(w.known, v)
			w.numbers[v.serial()] = len(w.known)
		}
		w.raw(`"` + v.Type() + `":` + strconv.Itoa(w.numbers[v.serial()]))
	default:
		w.err = fmt.Errorf("a value of type %s cannot be saved", v.Type())
	}
}

func (w *writer) object(h *Heap, o Object) {
	w.raw("{")
	w.tagged(o, 0)
	contents := h.read(o.serial())
	w.list(`,"items":`, live(contents.items), 0)
	if _, ok := o.(Dict); ok {
		w.list(`,"values":`, live(contents.values), 0)
	}
	w.raw("}")
}
