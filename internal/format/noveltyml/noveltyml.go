// Package noveltyml reads NoveltyML, the markup of scene objects.
//
// Its assets are written out as Novella script: objects as images, traits as
// transforms, and whatever takes input as screens. The parser of scripts reads that,
// with each line placed at the tag that it came from.
package noveltyml
