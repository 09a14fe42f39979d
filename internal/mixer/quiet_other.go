//go:build !linux || android

package mixer

// quietDriver has nothing to do: only ALSA prints its errors.
func quietDriver() {}
