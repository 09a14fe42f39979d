package stage

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/novella-vn/novella/internal/timeline"
	"github.com/novella-vn/novella/internal/value"
)

// The saved form of a stage. Times are in nanoseconds.
type (
	savedStage struct {
		Layers     []savedLayer `json:"layers,omitempty"`
		Remembered [][]string   `json:"remembered,omitempty"`
	}
	savedLayer struct {
		Name      string       `json:"name"`
		Images    []savedImage `json:"images,omitempty"`
		Transform *savedMotion `json:"transform,omitempty"`
		Camera    *savedMotion `json:"camera,omitempty"`
	}
	savedImage struct {
		Tag      string          `json:"tag"`
		Name     []string        `json:"name,omitempty"`
		Source   frozen          `json:"source,omitzero"`
		ZOrder   int             `json:"zorder,omitempty"`
		Backdrop bool            `json:"backdrop,omitempty"`
		Shown    time.Duration   `json:"shown,omitempty"`
		Seed     uint64          `json:"seed,omitempty,string"`
		Events   timeline.Events `json:"events,omitempty"`
		Motion   savedMotion     `json:"motion"`
		Leaving  bool            `json:"leaving,omitempty"`
		Until    time.Duration   `json:"until,omitempty"`
		Former   []string        `json:"former,omitempty"`
		Part     *Part           `json:"part,omitempty"`
	}
	savedMotion struct {
		Links    []savedLink        `json:"at,omitempty"`
		Position timeline.Placement `json:"position,omitzero"`
		Since    time.Duration      `json:"since,omitempty"`
		Seed     uint64             `json:"seed,omitempty,string"`
		Events   timeline.Events    `json:"events,omitempty"`
	}
	savedLink struct {
		Transform frozen `json:"transform,omitzero"`
		From      frozen `json:"from,omitzero"`
	}
)

// frozen is a value that needs no heap.
type frozen struct{ value.Value }

func (f frozen) IsZero() bool { return f.Value == nil }

func (f frozen) MarshalJSON() ([]byte, error) { return value.Marshal(nil, f.Value) }

func (f *frozen) UnmarshalJSON(data []byte) error {
	var heap value.Heap
	v, err := value.Unmarshal(&heap, data)
	if err == nil {
		f.Value = heap.Freeze(v)
	}
	return err
}

// MarshalJSON implements [json.Marshaler].
func (s Stage) MarshalJSON() ([]byte, error) {
	saved := savedStage{Remembered: s.open().remembered}
	for _, l := range s.Layers() {
		layer := savedLayer{Name: l.Name, Transform: l.Transform.save(), Camera: l.Camera.save()}
		for _, i := range l.Images {
			layer.Images = append(layer.Images, savedImage{
				i.Tag, i.Name, frozen{i.Source}, i.ZOrder, i.Backdrop, i.Shown, i.Seed, i.Events, *i.Motion.save(), i.Leaving, i.Until, i.Former, i.Part,
			})
		}
		saved.Layers = append(saved.Layers, layer)
	}
	return json.Marshal(saved)
}

func (m *Motion) save() *savedMotion {
	if m == nil {
		return nil
	}
	saved := &savedMotion{Position: m.Position, Since: m.Since, Seed: m.Seed, Events: m.Events}
	for _, link := range m.Links {
		l := savedLink{Transform: frozen{link.Transform}}
		if link.From != nil {
			l.From.Value = link.From
		}
		saved.Links = append(saved.Links, l)
	}
	return saved
}

// UnmarshalJSON implements [json.Unmarshaler]. Names and timelines that the
// story no longer has are accepted: they are drawn as placeholders, or left out.
func (s *Stage) UnmarshalJSON(data []byte) error {
	var saved savedStage
	if err := json.Unmarshal(data, &saved); err != nil {
		return fmt.Errorf("reading the stage: %w", err)
	}
	if len(saved.Layers) > maxLayers || len(saved.Remembered) > maxRemembered ||
		slices.ContainsFunc(saved.Layers, func(l savedLayer) bool { return len(l.Images) > maxImages }) {
		return errors.New("reading the stage: it holds more than a stage can")
	}
	var loaded Stage
	if remembered := slices.DeleteFunc(saved.Remembered, func(name []string) bool { return len(name) == 0 }); len(remembered) > 0 {
		loaded.contents = &contents{remembered: remembered}
	}
	for _, l := range saved.Layers {
		layer := loaded.Layer(l.Name)
		layer.Images, layer.Transform, layer.Camera = nil, l.Transform.load(), l.Camera.load()
		for _, i := range l.Images {
			layer.Images = append(layer.Images, &Image{
				i.Tag, i.Name, i.Source.Value, i.Former, i.Part, i.ZOrder, i.Backdrop, i.Shown, i.Seed, i.Events, i.Motion.load(), i.Leaving, i.Until,
			})
		}
		loaded = loaded.with(layer)
	}
	*s = loaded
	return nil
}

func (saved *savedMotion) load() *Motion {
	if saved == nil {
		return nil
	}
	m := &Motion{Position: saved.Position, Since: saved.Since, Seed: saved.Seed, Events: saved.Events}
	for _, link := range saved.Links[:min(len(saved.Links), maxLinks)] {
		if link.Transform.Value != nil {
			from, _ := link.From.Value.(*value.Record)
			m.Links = append(m.Links, Link{link.Transform.Value, from})
		}
	}
	return m
}
