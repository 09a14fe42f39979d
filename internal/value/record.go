package value

import "slices"

// Field is a named value.
type Field struct {
	Name  string
	Value Value
}

// Record is an engine object as immutable data: a character, a transition, an
// action. A *Record is a Value, and its methods accept a nil receiver.
type Record struct {
	Kind   string
	Fields []Field
}

// NewRecord returns a record of the fields whose value is not nil, so that
// absent optional arguments can be passed straight in.
func NewRecord(kind string, fields ...Field) *Record {
	absent := func(f Field) bool { return f.Value == nil }
	if slices.ContainsFunc(fields, absent) {
		fields = slices.DeleteFunc(slices.Clone(fields), absent)
	}
	return &Record{kind, fields}
}

// Type returns the record's kind.
func (r *Record) Type() string {
	if r == nil {
		return ""
	}
	return r.Kind
}

// Get returns a field, or nil if there is none of that name.
func (r *Record) Get(name string) Value {
	if r != nil {
		for i := range r.Fields {
			if r.Fields[i].Name == name {
				return r.Fields[i].Value
			}
		}
	}
	return nil
}

// With returns a copy of r with one field set, or removed if v is nil.
func (r *Record) With(name string, v Value) *Record {
	var fields []Field
	if r != nil {
		fields = append(make([]Field, 0, len(r.Fields)+1), r.Fields...)
	}
	if i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		fields[i].Value = v
	} else {
		fields = append(fields, Field{name, v})
	}
	return NewRecord(r.Type(), fields...)
}

// Text returns a field if it is a str.
func (r *Record) Text(name, fallback string) string {
	if s, ok := r.Get(name).(Str); ok {
		return string(s)
	}
	return fallback
}

// Number returns a field if it is a number.
func (r *Record) Number(name string, fallback float64) float64 {
	if n, ok := Number(r.Get(name)); ok {
		return n
	}
	return fallback
}

// Flag returns the truth of a field if it is present. None is false.
func (r *Record) Flag(name string, fallback bool) bool {
	if v := r.Get(name); v != nil {
		return (*Heap)(nil).Truth(v)
	}
	return fallback
}
