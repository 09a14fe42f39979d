package studio

import "slices"

func routes() []route {
	return slices.Concat(
		formRoutes,
		graphRoutes,
		historyRoutes,
		overviewRoutes,
	)
}
