package display

// Blend is a picture part of the way from one display list to another. Where
// both are translucent, so is the result.
type Blend struct {
	From, To Node
	Amount   float64 // From 0, which shows From, to 1, which shows To.

	// Control, if set, makes some places change before others: where it is
	// reddest first, or last if Reverse is set. Ramp is the range of red, as a
	// fraction of the whole, that is changing at any one time.
	Control Node
	Ramp    float64
	Reverse bool
}

// Mosaic draws its child in square cells of one colour each.
type Mosaic struct {
	Child Node
	Cell  float64 // The side of a cell.
}

func (*Blend) node()  {}
func (*Mosaic) node() {}
