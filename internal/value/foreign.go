package value

// Foreign is an object that only CPython can work with, such as an instance of
// one of the game's classes. Whatever can change in it is in the heap, among
// its Parts, so it is saved and rolled back like any other value.
//
// It is a Function in that it is compared by reference, and may be callable.
type Foreign struct {
	Form   string // How the worker puts it together again.
	Class  string
	Pickle string // In base64.
	Parts  Tuple
}

// ForeignKind is the Kind of a Foreign's Reference, and its key in a save.
const ForeignKind = "_python"

// transientForm is the Form of an object that CPython lends for a short time.
const transientForm = "transient"

// Type implements Value.
func (f *Foreign) Type() string { return f.Class }

// Reference implements Function.
func (f *Foreign) Reference() *Reference {
	return &Reference{Kind: ForeignKind, Name: f.Pickle, Hash: f.Form, Parts: f.Parts}
}

// Transient reports whether f cannot be saved.
func (f *Foreign) Transient() bool { return f.Form == transientForm }

// Refusal is what a Resolver returns for something that must not be loaded.
type Refusal struct{ Reason error }

// Type implements Value.
func (Refusal) Type() string { return "refusal" }

// Version tells one state of an object from another. The zero Version is that
// of an object which the heap does not know.
type Version struct{ contents *object }

// Version returns the state of o. An edit changes it only if a Snapshot has
// been taken since the last.
func (h *Heap) Version(o Object) Version { return Version{h.lookup(o.serial())} }

// Age orders objects by when they were made, the oldest first.
func Age(o Object) uint64 { return o.serial() }
