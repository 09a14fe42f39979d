//go:build (!linux || android) && !js

package mixer

// quietDriver has nothing to do: only ALSA prints its errors.
func quietDriver() {}
