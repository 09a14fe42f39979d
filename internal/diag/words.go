package diag

import "strconv"

// Counted returns a number of things whose plural takes an s.
func Counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return strconv.Itoa(n) + " " + thing
}
