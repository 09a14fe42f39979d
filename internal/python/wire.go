package python

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/value"
)

// message is a request, a question, or the answer to either, as JSON.
//
// The engine requests start, seal, check, exec and eval. While it serves one the
// worker may ask get, names, random, call and multiply.
//
// None, a bool, a number and a str are themselves. Any other value is a list:
//
//	["float", "nan"]   ["range", 0, 5, 1]   ["namespace", "config"]   ["builtin", "len"]
//	["tuple", items…]  and likewise frozenset and iterator
//	["record", kind, names…, values…]
//	["function", kind, name, hash, parts…]
//	["foreign", form, class, pickle, parts…]
//	["list", 3]        a mirrored object by its number; likewise dict, set and cell
//
// The engine numbers objects upwards and the worker downwards. Contents go in
// Objects, as ["list", 3, items…] or ["dict", 4, keys…, values…].
type message struct {
	Op      string   `json:"op,omitempty"`
	Name    string   `json:"name,omitempty"`
	Blocks  []block  `json:"blocks,omitempty"`
	Modules []module `json:"modules,omitempty"`
	Nested  bool     `json:"nested,omitempty"` // The request serves a question.

	Value   any     `json:"value"`
	Missing bool    `json:"missing,omitempty"`
	Error   *raised `json:"error,omitempty"`
	Signal  bool    `json:"signal,omitempty"` // The story is leaving the block.

	Forget    bool     `json:"forget,omitempty"`    // All variables, and all mirrors but those of the definitions.
	Stale     []string `json:"stale,omitempty"`     // Variables to fetch again.
	Variables [][]any  `json:"variables,omitempty"` // A name, and a value unless it is deleted.
	Objects   [][]any  `json:"objects,omitempty"`
}

type block struct {
	File  string `json:"file"`
	Line  int    `json:"line"`
	Text  string `json:"text"`
	Store string `json:"store,omitempty"`
	Hide  bool   `json:"hide,omitempty"`
}

type module struct {
	Name  string `json:"name"`
	File  string `json:"file"`
	Text  string `json:"text"`
	Saved bool   `json:"saved"` // Its variables are the story's.
}

type raised struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Stack   []struct {
		File     string `json:"file"`
		Line     int    `json:"line"`
		Function string `json:"function"`
	} `json:"stack,omitempty"`
}

// encoder writes values for the worker, and the objects that it has yet to see.
type encoder struct {
	*Session
	heap   *value.Heap
	unsent []*mirror
}

func (e *encoder) list(head []any, items ...[]value.Value) []any {
	for _, item := range slices.Concat(items...) {
		head = append(head, e.value(item))
	}
	return head
}

func (e *encoder) value(v value.Value) any {
	switch v := v.(type) {
	case value.Bool, value.Int, value.Str:
		return v
	case value.Float:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return []any{"float", e.heap.Repr(v)}
		}
		return json.Number(e.heap.Repr(v))
	case value.Range:
		return []any{"range", v.Start, v.Stop, v.Step}
	case value.Namespace:
		return []any{"namespace", v}
	case value.Tuple, value.FrozenSet, value.Iterator:
		items, _ := e.heap.Items(v)
		return e.list([]any{v.Type()}, items)
	case *value.Record:
		var names, values []value.Value
		for _, f := range v.Fields {
			names, values = append(names, value.Str(f.Name)), append(values, f.Value)
		}
		return e.list([]any{"record", v.Kind}, names, values)
	case *value.Foreign:
		return e.list([]any{"foreign", v.Form, v.Class, v.Pickle}, v.Parts)
	case value.Function:
		r := v.Reference()
		if builtin, ok := expr.Library(r.Name); (ok && builtin == value.Value(v) || r.Kind == "type") && !strings.Contains(r.Name, ".") {
			return []any{"builtin", r.Name}
		}
		if builtin, ok := v.(*expr.Builtin); ok {
			if _, named := e.resolve(r); !named {
				r.Hash = strconv.Itoa(len(e.lent))
				e.lent[r.Hash] = builtin
			}
		}
		return e.list([]any{"function", r.Kind, r.Name, r.Hash}, r.Parts)
	case value.Object:
		m := e.byObject[v]
		if m == nil {
			e.last++
			m = e.add(v, e.last)
			e.unsent = append(e.unsent, m)
		}
		return []any{v.Type(), m.number}
	}
	return nil
}

// objects writes the contents of the unsent objects, each after what refers to it.
func (e *encoder) objects() (all [][]any) {
	e.heap.Snapshot()
	for ; len(e.unsent) > 0; e.unsent = e.unsent[1:] {
		m := e.unsent[0]
		m.version = e.heap.Version(m.object)
		var items, values []value.Value
		if d, ok := m.object.(value.Dict); ok {
			items, values = e.heap.Entries(d)
		} else {
			items, _ = e.heap.Items(m.object)
		}
		all = append(all, e.list([]any{m.object.Type(), m.number}, items, values))
	}
	return all
}

// decoder reads what the worker wrote into a heap. It keeps its first error.
type decoder struct {
	*Session
	heap     *value.Heap
	unfilled []*mirror
	err      error
}

var errGarbled = errors.New("CPython's worker sent something that makes no sense")

// field returns item i of a list, which must be a T.
func field[T any](d *decoder, list []any, i int) (item T) {
	ok := false
	if i < len(list) {
		item, ok = list[i].(T)
	}
	if !ok {
		d.err = cmp.Or(d.err, errGarbled)
	}
	return item
}

func (d *decoder) integer(list []any, i int) int64 {
	n, _ := field[json.Number](d, list, i).Int64()
	return n
}

// from decodes the items of a list from i on.
func (d *decoder) from(list []any, i int) value.Tuple {
	items := make(value.Tuple, max(len(list)-i, 0))
	if len(items) > value.MaxItems {
		d.err = expr.Errorf("MemoryError", "%v", value.ErrTooLarge)
		return nil
	}
	for j := range items {
		items[j] = d.value(list[i+j])
	}
	return items
}

func (d *decoder) value(wire any) value.Value {
	switch wire := wire.(type) {
	case bool:
		return value.Bool(wire)
	case string:
		if len(wire) > value.MaxText {
			d.err = expr.Errorf("MemoryError", "%v", value.ErrTooLarge)
		}
		return value.Str(wire)
	case json.Number:
		if n, err := wire.Int64(); err == nil {
			return value.Int(n)
		}
		x, _ := wire.Float64()
		return value.Float(x)
	case []any:
		return d.tagged(wire)
	}
	return value.None
}

func (d *decoder) tagged(wire []any) value.Value {
	text := func(i int) string { return field[string](d, wire, i) }
	switch text(0) {
	case "float":
		x, _ := strconv.ParseFloat(text(1), 64)
		return value.Float(x)
	case "range":
		return value.Range{Start: d.integer(wire, 1), Stop: d.integer(wire, 2), Step: cmp.Or(d.integer(wire, 3), 1)}
	case "namespace":
		return value.Namespace(text(1))
	case "tuple":
		return d.from(wire, 1)
	case "frozenset":
		set := d.heap.NewFrozenSet()
		d.put(set, d.from(wire, 1), nil)
		return set
	case "record":
		r, items := &value.Record{Kind: text(1)}, d.from(wire, 2)
		for i, v := range items[len(items)/2:] {
			r.Fields = append(r.Fields, value.Field{Name: d.heap.Str(items[i]), Value: v})
		}
		return r
	case "builtin":
		if v, ok := expr.Library(text(1)); ok {
			return v
		}
		return d.function(&value.Reference{Kind: "type", Name: text(1)})
	case "function":
		return d.function(&value.Reference{Kind: text(1), Name: text(2), Hash: text(3), Parts: d.from(wire, 4)})
	case "foreign":
		f := &value.Foreign{Form: text(1), Class: text(2), Pickle: text(3), Parts: d.from(wire, 4)}
		if f.Form == "class" && !d.sealed && len(f.Parts) == 1 {
			d.classes[f.Pickle] = f.Parts[0]
		}
		return f
	}
	return d.object(wire).object
}

func (d *decoder) function(r *value.Reference) value.Value {
	if lent := d.lent[r.Hash]; lent != nil && lent.Name == r.Name {
		return lent
	}
	if v, ok := d.resolve(r); ok {
		return v
	}
	return r
}

// object returns the mirror that a list names, and makes its object if it is new.
func (d *decoder) object(wire []any) *mirror {
	number := d.integer(wire, 1)
	if m := d.byNumber[number]; m != nil {
		return m
	}
	var o value.Object
	switch field[string](d, wire, 0) {
	case "list":
		o = d.heap.NewList()
	case "dict":
		o = d.heap.NewDict()
	case "set":
		o = d.heap.NewSet()
	default:
		o = d.heap.NewCell()
	}
	m := d.add(o, number)
	d.unfilled = append(d.unfilled, m)
	return m
}

// objects fills the objects that are new or have changed. It makes new ones in an
// order that does not depend on what was mirrored before, so that a statement which
// runs again after waiting for the player gives each the same handle.
func (d *decoder) objects(all [][]any) {
	contents := make(map[int64][]any, len(all))
	var changed []*mirror
	for _, wire := range all {
		number := d.integer(wire, 1)
		if contents[number] = wire; d.byNumber[number] != nil {
			changed = append(changed, d.byNumber[number])
		}
	}
	slices.SortFunc(changed, func(a, b *mirror) int { return cmp.Compare(value.Age(a.object), value.Age(b.object)) })
	var filled []*mirror
	drain := func() {
		for ; len(d.unfilled) > 0; d.unfilled = d.unfilled[1:] {
			if m := d.unfilled[0]; contents[m.number] != nil {
				d.fill(m.object, d.from(contents[m.number], 2))
				delete(contents, m.number)
				filled = append(filled, m)
			}
		}
	}
	d.unfilled = changed
	drain()
	for _, wire := range all { // Those that nothing refers to any more.
		d.object(wire)
	}
	drain()
	d.heap.Snapshot()
	for _, m := range filled {
		m.version = d.heap.Version(m.object)
	}
}

func (d *decoder) fill(o value.Object, items value.Tuple) {
	switch o := o.(type) {
	case value.List:
		n, _ := d.heap.Len(o)
		start := 0 // Appending is the usual change, and should not copy the rest.
		for start < min(n, len(items)) && unchanged(d.heap.Index(o, start), items[start]) {
			start++
		}
		d.heap.Splice(o, start, n, items[start:]...)
	case value.Dict:
		d.heap.Clear(o)
		d.put(o, items[:len(items)/2], items[len(items)/2:])
	case value.Set:
		d.heap.Clear(o)
		d.put(o, items, nil)
	case value.Cell:
		d.heap.Store(o, append(items, nil)[0])
	}
}

// unchanged is stricter than [value.Identical], to which (1,) is (1.0,).
func unchanged(a, b value.Value) bool {
	switch a.(type) {
	case value.Tuple, *value.Record:
		return false
	}
	return value.Identical(a, b)
}

// put adds keys to a dict or, without values, to a set.
func (d *decoder) put(into value.Keyed, keys, values value.Tuple) {
	budget := value.Budget(expr.MaxSteps)
	for i, k := range keys {
		key, err := d.heap.Key(k, &budget)
		if err != nil {
			d.err = expr.Errorf("TypeError", "%v", err)
			return
		}
		var v value.Value = value.None
		if values != nil {
			v = values[i]
		}
		d.heap.Put(into, key, v)
	}
}
