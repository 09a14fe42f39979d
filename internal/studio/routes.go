package studio

import "slices"

func routes() []route {
	return slices.Concat(
		formRoutes,
		assetRoutes,
		graphRoutes,
		overviewRoutes,
		scriptRoutes,
		playRoutes,
		convertRoutes,
		buildRoutes,
		historyRoutes,
		stageRoutes,
		storyRoutes,
	)
}
