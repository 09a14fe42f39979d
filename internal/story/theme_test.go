package story

import "testing"

func suited(width, height int, surface Color) Theme {
	c, t := DefaultConfig(), DefaultTheme()
	c.Width, c.Height, t.Surface = width, height, surface
	for _, s := range Settings(&c, &t) {
		s.Suit(&c, &t)
	}
	t.Complete(&c)
	return t
}

func TestDefaultColoursStandOutFromTheSurface(t *testing.T) {
	for _, surface := range []Color{"#12141f", "#00f", "#fff", "#fdf6e3", "#f9c"} {
		theme := suited(1280, 720, surface)
		for _, ink := range []Color{theme.TextColor, theme.MenuTextColor, theme.IdleColor, theme.HoverColor, theme.NameColor, theme.ChoiceColor} {
			if ink.isLight() == surface.isLight() {
				t.Errorf("%s stands on %s", ink, surface)
			}
		}
	}
}

func TestDialogueSuitsTheShapeOfTheStage(t *testing.T) {
	for _, c := range []struct {
		width, height   int
		size, textWidth Pixels
	}{{1280, 720, 23, 900}, {1920, 1080, 35, 1350}, {2560, 1080, 35, 1350}, {800, 600, 17, 563}, {720, 1280, 23, 506}} {
		if theme := suited(c.width, c.height, "#000"); theme.TextSize != c.size || theme.TextWidth != c.textWidth {
			t.Errorf("%d by %d: size %d in a width of %d", c.width, c.height, theme.TextSize, theme.TextWidth)
		}
	}
}
