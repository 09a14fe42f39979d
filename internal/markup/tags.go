package markup

import (
	"maps"
	"slices"
)

// argument is what a tag takes after its "=".
type argument uint8

const (
	noArgument argument = iota
	nameArgument
	colorArgument
	numberArgument
	amountArgument
	optionalNumber
	optionalSeconds
)

type tag struct {
	encloses bool
	argument argument
}

// Tags returns the name of every tag that has one, sorted.
func Tags() []string { return slices.Sorted(maps.Keys(tags))[1:] }

// tags is every tag there is. The one with no name is {=style}.
var tags = map[string]tag{
	"":             {true, nameArgument},
	"a":            {true, nameArgument},
	"alpha":        {true, amountArgument},
	"alt":          {true, noArgument},
	"art":          {true, noArgument},
	"b":            {true, noArgument},
	"color":        {true, colorArgument},
	"cps":          {true, amountArgument},
	"done":         {false, noArgument},
	"fade":         {true, noArgument},
	"fast":         {false, noArgument},
	"font":         {true, nameArgument},
	"i":            {true, noArgument},
	"image":        {false, nameArgument},
	"k":            {true, numberArgument},
	"lag":          {true, numberArgument},
	"noalt":        {true, noArgument},
	"nw":           {false, optionalSeconds},
	"outlinecolor": {true, colorArgument},
	"p":            {false, optionalSeconds},
	"plain":        {true, noArgument},
	"rb":           {true, noArgument},
	"rt":           {true, noArgument},
	"s":            {true, noArgument},
	"shake":        {true, optionalNumber},
	"shout":        {true, noArgument},
	"size":         {true, amountArgument},
	"space":        {false, numberArgument},
	"u":            {true, optionalNumber},
	"vspace":       {false, numberArgument},
	"w":            {false, optionalSeconds},
	"wave":         {true, optionalNumber},
}

// Encloses reports whether the named tag applies to the text up to its closing tag.
func Encloses(name string) bool { return tags[name].encloses }

// IsRuby reports whether the named tag holds the small text set above a word.
func IsRuby(name string) bool { return name == "rt" || name == "art" }

// check reports whether value suits the argument, and describes what would.
func (a argument) check(value string) (ok bool, want string) {
	switch a {
	case nameArgument:
		return value != "", `a name after "="`
	case colorArgument:
		_, ok = ParseColor(value)
		return ok, "a colour such as #f80 or #ff8800"
	case numberArgument, optionalNumber:
		_, ok = ParseNumber(value)
		return ok || a == optionalNumber && value == "", "a number"
	case amountArgument:
		_, ok = Adjust(0, value)
		return ok, "a number such as 20, +4, -4 or *1.5"
	case optionalSeconds:
		_, ok = ParseSeconds(value)
		return ok || value == "", "a number of seconds"
	}
	return value == "", "no value"
}
