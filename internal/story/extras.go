package story

// Achievements returns the story's achievements. One that is defined again keeps its place.
func (s *Story) Achievements() []*Achievement {
	return listed(s, func(a *Achievement) string { return a.Name }, func(_, _ *Achievement) bool { return true })
}

// Gallery returns the entries of the gallery. One script may give several the same
// title, but another script's entry of that title replaces the last of them.
func (s *Story) Gallery() []*Gallery {
	return listed(s, func(g *Gallery) string { return g.Title }, func(a, b *Gallery) bool { return a.Source != b.Source })
}

// Tracks is [Story.Gallery] for the music room.
func (s *Story) Tracks() []*Track {
	return listed(s, func(t *Track) string { return t.Title }, func(a, b *Track) bool { return a.Source != b.Source })
}

func listed[D Definition](s *Story, name func(D) string, replaces func(later, earlier D) bool) (list []D) {
	places := map[string]int{}
	for _, d := range Defined[D](s) {
		if i, ok := places[name(d)]; ok && name(d) != "" && replaces(d, list[i]) {
			list[i] = d
		} else {
			places[name(d)], list = len(list), append(list, d)
		}
	}
	return list
}
