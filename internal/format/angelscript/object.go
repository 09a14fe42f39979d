package angelscript

import (
	"maps"
	"slices"

	"github.com/novella-vn/novella/internal/object"
	"github.com/novella-vn/novella/internal/value"
)

var objectEvents = object.Events()

// prelude is compiled before a game's scripts.
const prelude = `enum BlendingMode { BlendNormal, BlendAdd, BlendMultiply }
const float PI = 3.14159265f;`

var blendings = []string{"normal", "add", "multiply"}

var memberTypes = map[string]typ{
	"name": tString, "type": tString, "parent": tHandle, "text": tString, "state": tString, "blending": tInt,
	"position": tVector, "pivot": tVector, "size": tVector, "color": tColor,
	"rotation": tFloat, "scale": tFloat, "red": tFloat, "green": tFloat, "blue": tFloat, "opacity": tFloat, "value": tFloat,
	"visible": tBool, "pixelated": tBool, "enabled": tBool,
}

// memberParts names the properties that make up a Vector2 or a Color.
var memberParts = map[string][]string{
	"position": {"x", "y"}, "pivot": {"pivot_x", "pivot_y"}, "size": {"width", "height"}, "color": {"red", "green", "blue", "opacity"},
}

func objectMember(n *node, of operand) operand {
	t, known := memberTypes[n.text]
	if slices.Contains(objectEvents, n.text) {
		t = tString
	} else if !known {
		panic(unknown(n, n.text, slices.AppendSeq(slices.Clip(objectEvents), maps.Keys(memberTypes)), "an Object has no member %q", n.text))
	}
	o := located(n, t, func(f *frame) place { return f.member(n, of.run(f), n.text, t) })
	if n.text == "name" || n.text == "type" || n.text == "parent" {
		o.locate = nil
	}
	if parts := memberParts[n.text]; parts != nil {
		o.component = func(f *frame, i int) place { return f.member(n, of.run(f), parts[i], tFloat) }
	}
	return o
}

// property returns one of the variables that an object holds for scripts.
func property(n *node, of, name operand) operand {
	return located(n, tVariant, func(f *frame) place {
		key := "$" + text(f.kept(name.run(f)))
		return f.member(n, of.run(f), key, tVariant)
	})
}

// member returns a property of an object. n is nil within the library.
func (f *frame) member(n *node, handle value.Value, name string, t typ) place {
	if n != nil {
		f.At(&n.Span)
	}
	if _, ok := handle.(value.Str); !ok {
		f.fail("AttributeError", "the handle is null, so it has no %s", name)
	}
	if parts := memberParts[name]; parts != nil {
		return f.members(handle, parts)
	}
	return place{func() value.Value {
		switch v := f.engine("_object_get", handle, value.Str(name)); {
		case name == "blending":
			return value.Int(max(0, slices.Index(blendings, text(v))))
		case v == value.None:
			return f.zero(t)
		case t == tFloat:
			return cast(v, t)
		default:
			return v
		}
	}, func(v value.Value) {
		if name == "blending" {
			v = value.Str(blendings[f.index(wrap(tUint, whole(v)), len(blendings))])
		}
		f.engine("_object_set", handle, value.Str(name), f.release(v, t))
	}}
}

// members returns several floats of an object as one value.
func (f *frame) members(handle value.Value, names []string) place {
	return place{func() value.Value {
		all := make(value.Tuple, len(names))
		for i, name := range names {
			all[i] = f.member(nil, handle, name, tFloat).get()
		}
		return all
	}, func(v value.Value) {
		for i, x := range floats(v, len(names)) {
			f.member(nil, handle, names[i], tFloat).set(x)
		}
	}}
}
