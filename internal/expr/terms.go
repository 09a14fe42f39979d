package expr

// Terms returns how many conditions e joins with `and`. An absent e has none.
func (e *Expr) Terms() int {
	if e == nil {
		return 0
	}
	count := 0
	for pending := []node{e.root}; len(pending) > 0; pending = pending[1:] {
		if n, ok := pending[0].(*logical); ok && !n.or {
			pending = append(pending, n.left, n.right)
		} else {
			count++
		}
	}
	return count
}
