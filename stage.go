package novella

import (
	"slices"
	"strings"
	"time"
)

// Picture is a statement that shows or hides an image.
type Picture struct{ plain }

// Show puts an image on stage: the one named, such as "maud smile", or the one
// that an [Expr] gives.
func Show[T string | Expr](image T) Picture {
	return Picture{statement("show", target(image, shownName))}
}

// Scene clears the stage, and then shows an image unless its name is empty.
func Scene[T string | Expr](image T) Picture {
	return Picture{statement("scene", target(image, shownName))}
}

// Hide takes the image with a tag off the stage.
func Hide(tag string) Picture { return Picture{statement("hide", shownName(tag))} }

// shownName refuses the tags that would make another statement of a show.
func shownName(name string) string {
	name = imageWords(name)
	if tag, _, _ := strings.Cut(name, " "); slices.Contains([]string{"screen", "layer", "expression", "image"}, tag) {
		return mistake("the name of an image cannot start with %q", tag)
	}
	return name
}

// At places or animates the image, as in At("left").
func (p Picture) At(transforms ...Expr) Picture { return Picture{p.and(atClause(transforms))} }

// As gives the image another tag, so that it can be on stage twice.
func (p Picture) As(tag string) Picture { return Picture{p.and("as", tagName(tag))} }

// Behind puts the image behind those with some tags.
func (p Picture) Behind(tags ...string) Picture {
	return Picture{p.and(listClause("behind", tags, tagName))}
}

// OnLayer uses a layer other than master.
func (p Picture) OnLayer(layer string) Picture { return Picture{p.and("onlayer", layerName(layer))} }

// ZOrder puts the image in front of those with a lower number.
func (p Picture) ZOrder(z int) Picture { return Picture{p.and("zorder", literal(z))} }

// With plays a transition over the change, as in With("dissolve").
func (p Picture) With(transition Expr) Picture { return Picture{p.and("with", transition.code())} }

func tagName(tag string) string     { return identifier("a tag", tag) }
func layerName(layer string) string { return identifier("a layer", layer) }

// With plays a transition over all that has changed since the player last acted.
func With(transition Expr) Statement { return statement("with", transition.code()) }

// ShowLayer transforms a whole layer until its next scene. With no transforms it puts it back.
func ShowLayer(layer string, transforms ...Expr) Statement {
	return statement("show layer", layerName(layer), atClause(transforms))
}

// Camera is [ShowLayer] that lasts through scenes.
func Camera(layer string, transforms ...Expr) Statement {
	return statement("camera", layerName(layer), atClause(transforms))
}

func atClause(transforms []Expr) string { return listClause("at", transforms, Expr.code) }

// Pause waits for a click.
func Pause() Statement { return statement("pause") }

// PauseFor waits for a click, or until d has passed.
func PauseFor(d time.Duration) Statement { return statement("pause", literal(d)) }

// Video is a statement that plays a movie.
type Video struct{ plain }

// Movie plays a file over the whole screen.
func Movie(file string) Video { return Video{statement("movie", literal(file))} }

// Unskippable keeps a click from ending the movie.
func (v Video) Unskippable() Video { return Video{v.and("unskippable")} }
