//go:build !js

package picture

import "image"

// decodeByPlatform returns nil: only a browser has decoders worth borrowing.
func decodeByPlatform(format, header, []byte) *image.RGBA { return nil }
