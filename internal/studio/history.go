package studio

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/novella-vn/novella/internal/diag"
)

// history is the steps that can be undone and redone, latest last.
type history struct{ done, undone []step }

type step struct {
	title, run string
	at         time.Time
	changes    []fileChange
}

const (
	maxHistoryBytes = 512 << 20
	// runGap is the pause in typing that begins a new step.
	runGap = 2 * time.Second
)

func (h *history) add(s step) {
	s.at = time.Now()
	if n := len(h.done) - 1; n >= 0 && len(h.undone) == 0 && s.continues(h.done[n]) {
		for i := range s.changes {
			s.changes[i].before = h.done[n].changes[i].before
		}
		h.done = h.done[:n]
	}
	h.done, h.undone = append(h.done, s), nil
	size := 0
	for i, s := range slices.Backward(h.done) {
		for _, c := range s.changes {
			size += len(c.before) + len(c.after)
		}
		if size > maxHistoryBytes && i < len(h.done)-1 {
			h.done = slices.Delete(h.done, 0, i+1)
			break
		}
	}
}

func (s step) continues(last step) bool {
	return s.run != "" && s.run == last.run && s.at.Sub(last.at) < runGap &&
		slices.EqualFunc(last.changes, s.changes, func(a, b fileChange) bool { return a.name == b.name && sameFile(a.after, b.before) })
}

// lastTitle returns the title of the step that would be taken back next, or "".
func lastTitle(steps []step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].title
}

// takeBack reverses the last step of one list, and puts the reverse on the other.
// What another program has done to other lines since then is kept.
func (p *project) takeBack(from, to *[]step, selected place) (stepTaken, error) {
	p.refresh()
	if len(*from) == 0 {
		return stepTaken{}, errors.New("there is no step to take back")
	}
	last := (*from)[len(*from)-1]
	reverse := step{title: last.title}
	for _, c := range last.changes {
		now, err := p.readFile(c.name)
		if err != nil {
			return stepTaken{}, err
		}
		restored, ok := c.before, sameFile(now, c.after)
		if !ok && now != nil && c.before != nil && c.after != nil && isPlainText(now) {
			var text string
			text, ok = merge(string(c.after), string(c.before), string(now))
			restored = append([]byte{}, text...)
		}
		if !ok {
			return stepTaken{}, fmt.Errorf("%q cannot be taken back: another program has since changed the same part of %s", last.title, c.name)
		}
		reverse.changes = append(reverse.changes, fileChange{c.name, now, restored})
	}
	err := p.writeAll(reverse.changes)
	if p.refresh(namesOf(reverse.changes)...); err != nil {
		return stepTaken{}, err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, reverse)
	return stepTaken{last.title, p.elsewhere(reverse.changes, selected)}, nil
}

type stepTaken struct {
	Title string `json:"title"`
	// Elsewhere is where most has changed, unless something has in the selected scene.
	Elsewhere *place `json:"elsewhere"`
}

func (p *project) elsewhere(changes []fileChange, selected place) (greatest *place) {
	most := -1
	selected, _ = locate(p, selected)
	for _, c := range changes {
		was, fault := diag.Decode(c.name, c.before)
		now := p.workspace.Source(c.name)
		if fault != nil || now == nil {
			continue
		}
		shift := 0
		for _, h := range differences(slices.Collect(strings.Lines(was.Text)), slices.Collect(strings.Lines(now.Text))) {
			// Lines that have gone belonged with the one before them.
			written := slices.IndexFunc(h.lines, func(line string) bool { return strings.TrimSpace(line) != "" })
			at, _ := locate(p, place{File: c.name, Line: max(h.start+shift+written+1, 1)})
			if at.File == selected.File && at.Label == selected.Label {
				return nil
			}
			if len(h.lines) > most {
				greatest, most = &at, len(h.lines)
			}
			shift += len(h.lines) - (h.end - h.start)
		}
	}
	return greatest
}

// isPlainText reports whether lines of data end at its bytes of line feed.
func isPlainText(data []byte) bool { return !slices.Contains(data, 0) }

var historyRoutes = []route{
	command("history.undo", func(p *project, at place) (stepTaken, error) {
		return p.takeBack(&p.history.done, &p.history.undone, at)
	}),
	command("history.redo", func(p *project, at place) (stepTaken, error) {
		return p.takeBack(&p.history.undone, &p.history.done, at)
	}),
}
