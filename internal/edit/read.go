package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/novella-vn/novella/internal/expr"
	"github.com/novella-vn/novella/internal/story"
)

// kindOf returns the form that a statement has.
func kindOf(n *node) Kind {
	var item Item
	switch s := n.statement.(type) {
	case *story.Show:
		return Show
	case *story.Scene:
		return Background
	case *story.Hide:
		return Hide
	case *story.With:
		return With
	case *story.Pause:
		return Pause
	case *story.Input:
		return Input
	case *story.Play:
		if word := n.keyword(); word != "queue" {
			return Kind(word)
		}
	case *story.Stop:
		return Stop
	case *story.Python:
		if item.readSet(s) {
			return Set
		}
	case *story.Menu:
		return Menu
	case *story.Jump:
		if s.Target.Expr == nil {
			return Jump
		}
	case *story.Call:
		if s.Target.Expr == nil {
			return Call
		}
	case *story.Return:
		return Return
	case *story.Run:
		return Run
	case *story.Cutscene:
		return Cutscene
	case *story.Pass:
		return passKind
	}
	return Script
}

// Item returns the item at a place, with its body.
func (p *Project) Item(at Ref) (Item, error) {
	n, err := p.item(at)
	if err != nil {
		return Item{}, err
	}
	return p.read(n), nil
}

func (p *Project) readAll(nodes []*node) []Item {
	items := make([]Item, 0, len(nodes))
	for _, n := range nodes {
		if n.kind != passKind {
			items = append(items, p.read(n))
		}
	}
	return items
}

func (p *Project) read(n *node) Item {
	item := p.readLine(n)
	if hasBody(n.kind) {
		item.Body = p.readAll(n.children)
	}
	return item
}

// readLine returns an item without its body.
func (p *Project) readLine(n *node) Item {
	item := Item{Kind: n.kind, Ref: n.ref(), EndLine: n.endLine()}
	f := n.file
	switch n.kind {
	case Comment:
		var rows []string
		for _, l := range f.Lines[n.first : n.last+1] {
			rows = append(rows, commentText(f.Comment(l)))
		}
		item.Text = strings.Join(rows, "\n")
		return item
	case Script:
		item.Text = f.plain(n.first, n.last)
		return item
	case If:
		return item
	case Choice:
		item.Text, item.More = p.typed(n.choice.Text), words(bracketed(n.choice.Args), explicitID(n.choice.ExplicitID, n.choice.ID))
	case Label, Menu:
		if _, item.More = labelHeader(n); n.label != nil {
			item.Name = n.label.Name
		}
	default:
		p.readStatement(n, &item)
	}
	item.Condition, item.Comment = partOf(n.condition), commentText(f.Comment(n.line()))
	return item
}

func commentText(comment string) string {
	return strings.TrimRight(strings.TrimPrefix(strings.TrimPrefix(comment, "#"), " "), " \t")
}

var header = regexp.MustCompile(`(?s)^\w+\s*([^\s:(]*)\s*(.*?)\s*:?$`)

// labelHeader returns the name of a label or a menu as it is written, and what follows that.
func labelHeader(n *node) (name, more string) {
	found := header.FindStringSubmatch(n.code())
	if found == nil {
		return "", ""
	}
	return found[1], found[2]
}

func (p *Project) readStatement(n *node, item *Item) {
	switch s := n.statement.(type) {
	case *story.Say:
		item.Speaker, item.Text, item.With = written(s.Who), p.typed(s.Text), written(s.With)
		if s.Extend {
			item.Speaker = "extend"
		}
		if item.Attributes = slices.Clone(s.Attributes); len(s.Temporary) > 0 {
			item.Attributes = append(append(item.Attributes, "@"), s.Temporary...)
		}
		item.More = words(bracketed(s.Args), flag(s.NoInteract, "nointeract"), explicitID(s.ExplicitID, s.ID))
	case *story.Show:
		item.readImage(n, s.Image, s.With)
	case *story.Scene:
		item.readImage(n, s.Image, s.With)
	case *story.Hide:
		item.readImage(n, s.Image, s.With)
	case *story.With:
		item.With = written(s.Transition)
	case *story.Pause:
		item.Seconds = written(s.Seconds)
	case *story.Input:
		item.Variable, item.Text, item.Value, item.More = s.Variable, p.typed(s.Prompt), partOf(s.Default), clause("length", written(s.Length))
	case *story.Play:
		if item.Sound = partOf(s.Files); n.kind == Play {
			item.Channel, item.More = s.Channel, flag(s.IfChanged, "if_changed")
			item.FadeIn, item.FadeOut, item.Volume = written(s.FadeIn), written(s.FadeOut), written(s.Volume)
			item.Loop = words(flag(s.Loop, "loop"), flag(s.NoLoop, "noloop"))
		}
	case *story.Stop:
		item.Channel, item.FadeOut = s.Channel, written(s.FadeOut)
	case *story.Python:
		item.readSet(s)
	case *story.Jump:
		item.Target = s.Target.Label
	case *story.Call:
		item.Target, item.Arguments, item.More = s.Target.Label, inBrackets(s.Args), strings.TrimSpace(n.fromClause())
	case *story.Return:
		item.Value = partOf(s.Value)
	case *story.Run:
		item.Name, item.Arguments = s.Command, inBrackets(s.Args)
	}
}

var from = regexp.MustCompile(`\s*\bfrom\s+[^\s()]+$`)

// fromClause returns the end of a call that puts a label after it, with the space before.
func (n *node) fromClause() string {
	if _, ok := n.statement.(*story.Call); !ok || len(n.file.said[n.first]) < 2 {
		return ""
	}
	return from.FindString(n.code())
}

func (item *Item) readImage(n *node, image story.ImageSpec, with *expr.Expr) {
	item.Image, item.As = strings.Join(image.Name, " "), image.As
	if source := image.Source; source != nil && !image.Text {
		item.Image = "expression " + written(source)
	} else if source != nil { // `show text "..."` has become a call of Text, with its own tag.
		tag := strings.Fields(strings.ReplaceAll(n.code(), `"`, " "))[1]
		if item.Image = written(source); item.As == tag {
			item.As = ""
		}
	}
	var at []string
	for _, e := range image.At {
		at = append(at, written(e))
	}
	item.At, item.Behind, item.Layer = strings.Join(at, ", "), strings.Join(image.Behind, ", "), image.Layer
	item.ZOrder, item.With = written(image.ZOrder), written(with)
	if n.last > n.first {
		item.Block = n.file.plain(n.first+1, n.last)
	}
}

var assignment = regexp.MustCompile(`^\s*(\S*=)[\s(]*$`)

// readSet reports whether a $ line does nothing but set one variable.
func (item *Item) readSet(s *story.Python) bool {
	if s.Block || s.Code == nil {
		return false
	}
	parts := s.Code.Tree().Parts
	if len(parts) != 1 || parts[0].Kind != expr.TreeAssign {
		return false
	}
	text, value, target := s.Source.Text, parts[0].Parts[0], parts[0].Parts[1]
	name, ok := target.Name()
	if !ok || target.Source != s.Source || value.Start < target.End || value.Kind == expr.TreeAssign ||
		strings.Trim(text[s.Start:target.Start]+text[value.End:s.End], "$ \t\r\n)") != "" {
		return false
	}
	between := assignment.FindStringSubmatch(text[target.End:value.Start])
	if between == nil || strings.Contains(between[1], ":") {
		return false
	}
	part := partOfTree(value)
	item.Variable, item.Operator, item.Value = name, between[1], &part
	return true
}

// written returns an expression as the script has it, or "" for an absent one.
func written(e *expr.Expr) string {
	if e == nil {
		return ""
	}
	return unixRows(e.Span().Content())
}

func unixRows(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func inBrackets(args *expr.Args) string {
	if args == nil {
		return ""
	}
	return args.String()
}

func bracketed(args *expr.Args) string { return flag(args != nil, "("+inBrackets(args)+")") }

func explicitID(is bool, id string) string { return flag(is, "id "+id) }

func flag(is bool, text string) string {
	if !is {
		return ""
	}
	return text
}

// words joins with spaces those of its arguments that are not empty.
func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}
