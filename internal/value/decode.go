package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// Resolver finds the function that a saved reference names.
type Resolver func(r *Reference) (Value, bool)

// Decoder reads what an Encoder wrote into one heap. For each snapshot, oldest
// first, call Objects, then Value for each variable, then Heap.Snapshot. After
// an error the heap holds only part of the input and should be dropped.
type Decoder struct {
	heap    *Heap
	defined pathFinder
	resolve Resolver
	objects map[int64]Object // By their numbers in the encoding.
}

// NewDecoder returns a decoder that fills h, which must descend from init's
// heap. A function that resolve does not find, or every one if resolve is nil,
// comes back as a *Reference.
func NewDecoder(h *Heap, init Init, resolve Resolver) *Decoder {
	return &Decoder{heap: h, defined: pathFinder{init: init}, resolve: resolve, objects: map[int64]Object{}}
}

// Unmarshal decodes the result of Marshal into h, which an error leaves as it
// was. Functions come back as *Reference values.
func Unmarshal(h *Heap, data []byte) (Value, error) { return UnmarshalWith(h, data, nil) }

// UnmarshalWith is Unmarshal with a way to find functions again.
func UnmarshalWith(h *Heap, data []byte, resolve Resolver) (Value, error) {
	tree, err := parseJSON(data)
	if err != nil {
		return nil, err
	}
	trial := h.Snapshot()
	r := NewDecoder(&trial, Init{}, resolve).reader()
	if whole, ok := tree.(map[string]any); ok && whole["objects"] != nil {
		r.objectList(whole["objects"])
		if tree, ok = whole["value"]; !ok {
			r.fail("objects come without a value")
		}
	}
	v := r.value(tree, 0)
	if r.err != nil {
		return nil, r.err
	}
	*h = trial
	return v, nil
}

// Objects decodes a result of Encoder.Objects, which may be empty.
func (d *Decoder) Objects(data json.RawMessage) error {
	if len(data) == 0 {
		return nil
	}
	tree, err := parseJSON(data)
	if err != nil || tree == nil {
		return err
	}
	r := d.reader()
	r.objectList(tree)
	return r.err
}

// Value decodes a result of Encoder.Value.
func (d *Decoder) Value(data json.RawMessage) (Value, error) {
	tree, err := parseJSON(data)
	if err != nil {
		return nil, err
	}
	r := d.reader()
	v := r.value(tree, 0)
	if r.err != nil {
		return nil, r.err
	}
	return v, nil
}

func parseJSON(data []byte) (tree any, err error) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err := d.Decode(&tree); err != nil {
		return nil, fmt.Errorf("reading a value: %w", err)
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("reading a value: there is more after its end")
	}
	return tree, nil
}

// reader turns parsed JSON into values. It keeps its first error, after which
// every value reads as None.
type reader struct {
	*Decoder
	budget   Budget // For hashing keys, which can take longer than reading them.
	err      error
	unfilled map[Object]map[string]any
	filling  map[Object]bool
}

func (d *Decoder) reader() *reader { return &reader{Decoder: d, budget: encodingBudget} }

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("reading a value: "+format, args...)
	}
}

func (r *reader) value(tree any, depth int) Value {
	if depth > maxEncodedDepth {
		r.fail("%w", ErrTooDeep)
	}
	if r.err != nil {
		return None
	}
	switch tree := tree.(type) {
	case bool:
		return Bool(tree)
	case json.Number:
		return r.number(string(tree))
	case string:
		if len(tree) > MaxText {
			r.fail("%w", ErrTooLarge)
		}
		return Str(tree)
	case []any:
		return r.list(tree, depth)
	case map[string]any:
		return r.tagged(tree, depth)
	}
	return None
}

func (r *reader) number(text string) Value {
	if strings.ContainsAny(text, ".eE") {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			r.fail("%.40s is too large for a float", text)
		}
		return Float(x)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		r.fail("%.40s does not fit in 64 bits", text)
	}
	return Int(n)
}

func (r *reader) list(tree any, depth int) Tuple {
	list, ok := tree.([]any)
	if !ok {
		r.fail("a list is missing")
	}
	if len(list) > MaxItems {
		r.fail("%w", ErrTooLarge)
		return nil
	}
	items := make(Tuple, len(list))
	for i, item := range list {
		items[i] = r.value(item, depth+1)
	}
	return items
}

func (r *reader) text(tree any) string {
	s, ok := tree.(string)
	if !ok {
		r.fail("a name is missing")
	}
	return s
}

func (r *reader) tagged(tree map[string]any, depth int) Value {
	switch {
	case tree["float"] != nil:
		return r.specialFloat(r.text(tree["float"]))
	case tree["range"] != nil:
		return r.rangeOf(r.list(tree["range"], depth))
	case tree["namespace"] != nil:
		return Namespace(r.text(tree["namespace"]))
	case tree["record"] != nil:
		return r.record(r.text(tree["record"]), r.list(tree["fields"], depth))
	case tree["function"] != nil:
		return r.function(tree, depth)
	case tree[ForeignKind] != nil:
		return r.foreign(tree, depth)
	}
	kind, number := r.label(tree)
	if o := r.objects[number]; o != nil && o.Type() == kind {
		return o
	}
	r.fail("%s %d has no contents", kind, number)
	return None
}

func (r *reader) specialFloat(name string) Float {
	switch name {
	case "inf":
		return Float(math.Inf(1))
	case "-inf":
		return Float(math.Inf(-1))
	case "nan":
	default:
		r.fail("%.40q is not a float", name)
	}
	return Float(math.NaN())
}

func (r *reader) rangeOf(parts Tuple) Value {
	if len(parts) == 3 {
		start, ok1 := parts[0].(Int)
		stop, ok2 := parts[1].(Int)
		if step, _ := parts[2].(Int); ok1 && ok2 && step != 0 {
			return Range{int64(start), int64(stop), int64(step)}
		}
	}
	r.fail("a range needs a start, a stop and a step that is not 0")
	return None
}

func (r *reader) record(kind string, pairs Tuple) Value {
	record := &Record{Kind: kind}
	for _, item := range pairs {
		if pair, _ := item.(Tuple); len(pair) == 2 {
			if name, ok := pair[0].(Str); ok {
				record.Fields = append(record.Fields, Field{string(name), pair[1]})
				continue
			}
		}
		r.fail("a field of %.40q needs a name and a value", kind)
	}
	return record
}

func (r *reader) function(tree map[string]any, depth int) Value {
	reference := &Reference{Kind: r.text(tree["kind"]), Name: r.text(tree["function"])}
	if tree["hash"] != nil {
		reference.Hash = r.text(tree["hash"])
	}
	if tree["parts"] != nil {
		reference.Parts = r.list(tree["parts"], depth)
	}
	if r.err == nil && r.resolve != nil {
		if v, ok := r.resolve(reference); ok {
			return v
		}
	}
	return reference
}

func (r *reader) foreign(tree map[string]any, depth int) Value {
	f := &Foreign{r.text(tree["form"]), r.text(tree["class"]), r.text(tree[ForeignKind]), r.list(tree["parts"], depth)}
	if r.err == nil && r.resolve != nil {
		verdict, _ := r.resolve(f.Reference())
		if refusal, ok := verdict.(Refusal); ok {
			r.fail("%w", refusal.Reason)
		}
	}
	return f
}

// label returns the type and the number that name an object.
func (r *reader) label(tree map[string]any) (kind string, number int64) {
	for _, kind := range [...]string{"list", "dict", "set", "frozenset", "iterator", "cell"} {
		if text, ok := tree[kind].(json.Number); ok {
			if number, err := text.Int64(); err == nil {
				return kind, number
			}
		}
	}
	r.fail("its type is unknown")
	return "", 0
}

func (h *Heap) newObject(kind string) Object {
	switch kind {
	case "dict":
		return h.NewDict()
	case "set":
		return h.NewSet()
	case "frozenset":
		return h.NewFrozenSet()
	case "iterator":
		return h.NewIterator(nil)
	case "cell":
		return h.NewCell()
	}
	return h.NewList()
}

// objectList gives every object a handle before it fills any, because they may
// hold each other.
func (r *reader) objectList(tree any) {
	list, ok := tree.([]any)
	if !ok {
		r.fail("the objects are not a list")
	}
	r.unfilled, r.filling = map[Object]map[string]any{}, map[Object]bool{}
	var objects []Object
	for i := 0; i < len(list) && r.err == nil; i++ {
		entry, _ := list[i].(map[string]any)
		kind, number := r.label(entry)
		o := r.objects[number]
		if o != nil && (o.Type() != kind || kind == "frozenset" || r.unfilled[o] != nil) {
			r.fail("object %d is given twice", number)
		}
		if o == nil && entry["from"] != nil {
			o = r.defined.claim(r.list(entry["from"], 0), kind)
			if o != nil && (entry["edited"] != true || kind == "frozenset") {
				r.objects[number] = o
				continue
			}
		}
		if o == nil {
			o = r.heap.newObject(kind)
		}
		r.objects[number] = o
		r.unfilled[o] = entry
		objects = append(objects, o)
	}
	for _, o := range objects {
		r.fill(o, 0)
	}
}

func (r *reader) fill(o Object, depth int) {
	entry := r.unfilled[o]
	if entry == nil || r.err != nil {
		return
	}
	if r.filling[o] || depth > MaxDepth {
		r.fail("%w", ErrTooDeep)
		return
	}
	r.filling[o] = true
	items := r.list(entry["items"], 0)
	if _, keyed := o.(Keyed); !keyed && entry["splice"] == nil || keyed && entry["merge"] != true {
		r.heap.Clear(o)
	}
	switch o := o.(type) {
	case Dict:
		r.fillKeyed(o, items, r.list(entry["values"], 0), depth)
	case Keyed:
		values := make(Tuple, len(items))
		for i := range values {
			values[i] = None
		}
		r.fillKeyed(o, items, values, depth)
	default:
		r.fillSequence(o, entry["splice"], items)
	}
	if n, _ := r.heap.Len(o); n > MaxItems {
		r.fail("%w", ErrTooLarge)
	}
	delete(r.unfilled, o)
}

func (r *reader) fillSequence(o Object, splice any, items Tuple) {
	vector := &r.heap.edit(o.serial(), len(items)).items
	var span [2]Int
	if splice != nil {
		var ok bool
		span, ok = stepKey(r.list(splice, 0)).([2]Int)
		if !ok || span[0] < 0 || span[0] > span[1] || span[1] > Int(vector.Len()) {
			r.fail("a change lies outside its list")
			return
		}
	}
	vector.Splice(int(span[0]), int(span[1]), items...)
}

func (r *reader) fillKeyed(o Keyed, keys, values Tuple, depth int) {
	if len(keys) != len(values) {
		r.fail("a dict has %d keys and %d values", len(keys), len(values))
	}
	for i := 0; i < len(keys) && r.err == nil; i++ {
		r.fillWithin(keys[i], depth+1)
		key, err := r.heap.Key(keys[i], &r.budget)
		if err != nil {
			r.fail("%w", err)
			return
		}
		r.heap.Put(o, key, values[i])
	}
}

// fillWithin fills the frozensets in a key, which is found by their members.
func (r *reader) fillWithin(key Value, depth int) {
	switch key := key.(type) {
	case FrozenSet:
		r.fill(key, depth)
	case Tuple, *Record:
		r.heap.children(key, func(v Value) { r.fillWithin(v, depth+1) })
	}
}
