package edit

import (
	"slices"
	"testing"
)

func define(def Definition) operation {
	return func(p *Project) (*Change, error) { return p.Define(def) }
}
func undefine(name string) operation {
	return func(p *Project) (*Change, error) { return p.Undefine(name) }
}

func redefine(name string, change func(*Definition)) operation {
	return func(p *Project) (*Change, error) {
		all := p.Definitions()
		def := all[slices.IndexFunc(all, func(d Definition) bool { return d.Name == name })]
		change(&def)
		return p.Redefine(def)
	}
}

func TestDefinitions(t *testing.T) {
	runExamples(t, []example{
		{name: "a character joins the others", focus: 2, do: define(Definition{Kind: Character, Value: *part(`'Zoë "Z"'`), Options: []Option{{"color", *part(`"#fff"`)}}}), text: `
define w = Character("Wren")
+define zoe_z = Character("Zoë \"Z\"", color="#fff")

default oil = 1
`},
		{name: "the first variable", do: define(Definition{Kind: Variable, Name: "Trust", Value: *part("0")}), text: `
# The story.

+default trust = 0
+
# It begins.
label start:
    return
`},
		{name: "a setting joins its group", do: define(Definition{Kind: Setting, Name: "config.version", Value: *part(`"2"`)}), text: `
define config.title = "A"
+define config.version = "2"
define theme.accent = "#fff"
`},
		{name: "a setting that there is", do: define(Definition{Kind: Setting, Name: "config.title", Value: *part(`"B"`)}), text: `
-define config.title = _("A")  # Shown.
+define config.title = _("B")  # Shown.
`},
		{name: "a setting of the wrong type", refusal: "number", do: define(Definition{Kind: Setting, Name: "config.width", Value: *part(`"wide"`)}), text: "label start:\n"},
		{name: "only the options that differ", do: redefine("m", func(d *Definition) {
			d.Options = []Option{d.Options[1], {"size", *part("9")}, {"what_bold", *part("True")}}
		}), text: `
define m = Character(
-    'Maud', outlines=[(1, "#000")],
+    'Maud',
    image='maud',  # Hers.
-    size=(4 + 4),
+    size=9, what_bold=True,
)
`},
		{name: "a character with no name", do: redefine("m", func(d *Definition) { d.Value = *part(`"M"`) }), text: `
-define m = Character(kind=nvl)
+define m = Character("M", kind=nvl)
`},
		{name: "rename", note: "Saves keep", do: func(p *Project) (*Change, error) { return p.RenameDefinition("oil", "Lamp oil") }, text: `
-default oil = 1
+default lamp_oil = 1
label start:
-    "[oil] cans of oil."
+    "[lamp_oil] cans of oil."
`},
		{name: "delete", do: undefine("oil"), text: `
-# In cans.
-default oil = 1
-
label start:
`},
		{name: "delete under init", do: undefine("oil"), text: `
init:
-    define oil = 1
+    pass
`},
		{name: "delete what is used", refusal: "the scene start, on line 3", do: undefine("m"), text: "define m = Character(\"M\")\nlabel start:\n    m \"A\"\n"},
	})
}
