package value

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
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
//	foreign               {"_python": "gASV…", "form": "instance", "class": "Bag", "parts": […]}
//	handle                {"list": 3}, and likewise dict, set, frozenset, iterator, cell
//
// The contents of handles are written apart, as a list of objects such as
// {"list": 3, "items": [1, 2]}. A dict has "values" beside its "items". Also:
//
//	"from": ["quests", [0, 3]]  where the definitions put it; see Init
//	"edited": true              the story has changed it since
//	"splice": [4, 6]            the items replace only that part of the list
//	"merge": true               the items are added to the dict or the set

// maxEncodedDepth bounds the nesting of tuples, records and functions. Objects
// do not nest in the encoding, so a chain of them may be any length.
const maxEncodedDepth = 2 * MaxDepth

// encodingBudget bounds the values in one result, and the text in it.
const encodingBudget Budget = 16 * MaxItems

// leastPatched is the size from which an object is written as a patch.
const leastPatched = 32

// Encoder writes the values of a run of snapshots of one heap, oldest first.
// For each snapshot, call Value for the variables that changed and then Objects.
type Encoder struct {
	init    Init
	origins map[uint64]*origin // Found when first needed.
	numbers map[uint64]int     // From handles to their numbers in the encoding.
	known   []Object           // By number, from 1.
	written []*object          // Beside known, as far as that has been written.
	last    Heap               // As of the last call of Objects.
}

// NewEncoder returns an encoder for snapshots that descend from init's heap.
func NewEncoder(init Init) *Encoder {
	e := &Encoder{init: init, numbers: map[uint64]int{}}
	if init.Heap != nil {
		e.last = *init.Heap
	}
	return e
}

// Value encodes v. The contents of the objects it holds are left to Objects.
func (e *Encoder) Value(v Value) (json.RawMessage, error) {
	w := writer{Encoder: e, budget: encodingBudget}
	w.value(v, 0)
	return w.out, w.err
}

// Objects encodes the objects of a snapshot that are new or changed since the
// last call, among those that Init or any value encoded so far reaches. It
// returns nil if there are none. Unchanged objects cost nothing.
func (e *Encoder) Objects(h *Heap) (json.RawMessage, error) {
	w := writer{Encoder: e, budget: encodingBudget}
	for _, i := range e.edited(h) {
		w.object(h, i)
	}
	// Writing an object can number new ones, which this loop then reaches.
	for len(e.written) < len(e.known) && w.err == nil {
		e.written = append(e.written, nil)
		w.object(h, len(e.written)-1)
	}
	if w.err != nil || w.out == nil {
		return nil, w.err
	}
	w.out[0] = '['
	return append(w.out, ']'), nil
}

// edited returns the positions in e.written of the objects that h has changed.
// It also numbers those of Init's that have changed for the first time.
func (e *Encoder) edited(h *Heap) (positions []int) {
	if h == nil {
		return nil
	}
	last := e.last
	if e.last = *h; len(e.written) == 0 && e.init.Variables == nil {
		return nil
	}
	for id, now := range h.objects.Changes(last.objects) {
		if i := e.numbers[id] - 1; i >= 0 && i < len(e.written) {
			if now != e.written[i] {
				positions = append(positions, i)
			}
		} else if from := e.origin(id); from != nil && now != e.init.Heap.lookup(id) {
			e.number(from.value.(Object))
		}
	}
	slices.Sort(positions)
	return positions
}

func (e *Encoder) origin(id uint64) *origin {
	if !e.init.made(id) {
		return nil
	}
	if e.origins == nil {
		e.origins = e.init.origins()
	}
	return e.origins[id]
}

func (e *Encoder) number(o Object) int {
	if e.numbers[o.serial()] == 0 {
		e.known = append(e.known, o)
		e.numbers[o.serial()] = len(e.known)
	}
	return e.numbers[o.serial()]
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
	case *Foreign:
		if v.Transient() {
			w.err = fmt.Errorf("a %s object cannot be saved", v.Class)
		}
		w.text(`"`+ForeignKind+`":`, v.Pickle)
		w.text(`,"form":`, v.Form)
		w.text(`,"class":`, v.Class)
		w.list(`,"parts":`, v.Parts, depth)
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
		w.raw(`"` + v.Type() + `":` + strconv.Itoa(w.number(v)))
	default:
		w.err = fmt.Errorf("a value of type %s cannot be saved", v.Type())
	}
}

// object writes a comma and known object i.
func (w *writer) object(h *Heap, i int) {
	o, before := w.known[i], w.written[i]
	now, defined := h.read(o.serial()), w.init.Heap.lookup(o.serial())
	w.written[i] = now
	w.raw(",{")
	w.tagged(o, 0)
	if from := w.origin(o.serial()); from != nil && before == nil {
		if w.list(`,"from":`, from.path(), 0); now != defined {
			w.raw(`,"edited":true`)
		}
	}
	items, values := live(now.items), live(now.values)
	// A definition may be different when this is read, so it is no base for a patch.
	if before != nil && before != defined && len(items) >= leastPatched {
		items, values = w.patch(o, before, items, values)
	}
	w.list(`,"items":`, items, 0)
	if _, ok := o.(Dict); ok {
		w.list(`,"values":`, values, 0)
	}
	w.raw("}")
}

// patch writes how o differs from before, and returns what has to go with that.
func (w *writer) patch(o Object, before *object, items, values []Value) (_, _ []Value) {
	old := live(before.items)
	start, shorter := 0, min(len(old), len(items))
	for start < shorter && same(old[start], items[start]) {
		start++
	}
	switch o.(type) {
	case List:
		tail := 0
		for start+tail < shorter && same(old[len(old)-1-tail], items[len(items)-1-tail]) {
			tail++
		}
		w.list(`,"splice":`, Tuple{Int(start), Int(len(old) - tail)}, 0)
		return items[start : len(items)-tail], nil
	case Keyed:
		if start == len(old) {
			w.raw(`,"merge":true`)
			oldValues, n := live(before.values), 0
			for i := range items {
				if i >= len(old) || !same(oldValues[i], values[i]) {
					items[n], values[n] = items[i], values[i]
					n++
				}
			}
			return items[:n], values[:n]
		}
	}
	return items, values
}

// same reports, without looking inside them, that two values are sure to be encoded alike.
func same(a, b Value) bool {
	switch a := a.(type) {
	case Tuple:
		b, ok := b.(Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	case Float:
		b, ok := b.(Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	}
	return a == b
}
