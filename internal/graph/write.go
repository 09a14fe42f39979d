package graph

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/novella-vn/novella/internal/diag"
	"github.com/novella-vn/novella/internal/graph/layout"
)

var (
	//go:embed page/drawing.css
	drawingStyle string
	//go:embed page/page.html
	pageText string
	//go:embed page/page.js
	pageScript string
)

func place(p diag.Position) string {
	p.Column = 0
	return p.String()
}

// printable leaves out the characters that XML and DOT cannot hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) || r == '\uFFFE' || r == '\uFFFF' {
			return ' '
		}
		return r
	}, text)
}

func escape(text string) string { return html.EscapeString(printable(text)) }

// SVG returns the graph as a picture.
func (g *Graph) SVG() string {
	d := draw(g)
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" aria-label="%s">`+"\n",
		d.Size.W, d.Size.H, escape(g.Title))
	fmt.Fprintf(&b, "<style>\n%s</style>\n", drawingStyle)
	b.WriteString(`<marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="90">` +
		`<path d="M0 0L8 4L0 8z"/></marker>` + "\n" + `<rect class="paper" width="100%" height="100%"/>` + "\n")
	for i, l := range d.lines {
		class := "line " + string(l.edge.Kind) + "-line"
		if to := d.boxes[l.To]; to.node != nil {
			class += " arrow"
		}
		fmt.Fprintf(&b, `<path class="%s" data-from="b%d" data-to="b%d" d="%s"/>`+"\n", marked(class, l.edge.Unreachable), l.From, l.To, path(d.Routes[i]))
	}
	for i := range d.boxes {
		d.writeBox(&b, i)
	}
	b.WriteString("</svg>\n")
	return b.String()
}

func marked(class string, unreachable bool) string {
	if unreachable {
		return class + " unreachable"
	}
	return class
}

func path(points []layout.Point) string {
	var b strings.Builder
	for i, p := range points {
		switch {
		case i == 0:
			fmt.Fprintf(&b, "M%.0f %.0f", p.X, p.Y)
		case p.X != points[i-1].X:
			middle := (points[i-1].Y + p.Y) / 2
			fmt.Fprintf(&b, "C%.0f %.0f %.0f %.0f %.0f %.0f", points[i-1].X, middle, p.X, middle, p.X, p.Y)
		case i == len(points)-1 || points[i+1].X != p.X:
			fmt.Fprintf(&b, "V%.0f", p.Y)
		}
	}
	return b.String()
}

func (d *drawing) writeBox(out *strings.Builder, i int) {
	b, at := d.boxes[i], d.Centers[i]
	size, leads, corner := b.size(), "", 5.0
	switch n := b.node; {
	case b.class == signpost:
		leads, corner = fmt.Sprintf(` data-leads="b%d"`, d.index[n]), 12
	case b.class == string(Call) && n.callsOne():
		leads = fmt.Sprintf(` data-leads="b%d"`, d.index[n.Edges[0].To])
	case b.class == string(Label), b.class == string(Ending):
		leads = ` data-name="` + escape(n.Text) + `"`
	default:
		corner = 12
	}
	fmt.Fprintf(out, `<g id="b%d" class="%s"%s transform="translate(%.0f %.0f)"><title>%s</title>`,
		i, marked("box "+b.class, b.unreachable), leads, at.X, at.Y, escape(b.title))
	fmt.Fprintf(out, `<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" rx="%.0f"/>`, -size.W/2, -size.H/2, size.W, size.H, corner)
	y := -(len(b.rows)*rowHeight+len(b.notes)*noteHeight)/2 - 4
	for _, row := range b.rows {
		y += rowHeight
		fmt.Fprintf(out, `<text y="%d">%s</text>`, y, escape(row))
	}
	for _, note := range b.notes {
		y += noteHeight
		fmt.Fprintf(out, `<text class="note" y="%d">%s</text>`, y+1, escape(note))
	}
	out.WriteString("</g>\n")
}

// HTML returns the graph as a page that needs no other file, and may load none.
func (g *Graph) HTML() string {
	script := strings.ReplaceAll(pageScript, "\r\n", "\n") // As the browser will hash it.
	hash := sha256.Sum256([]byte(script))
	return strings.NewReplacer(
		"{{title}}", escape(g.Title), "{{drawing}}", g.SVG(),
		"{{script}}", script, "{{hash}}", base64.StdEncoding.EncodeToString(hash[:]),
	).Replace(pageText)
}

// DOT returns the graph in Graphviz's language.
func (g *Graph) DOT() string {
	shapes := map[NodeKind]string{
		Label: "box", Menu: "ellipse", Condition: "diamond", Call: "cds", Screen: "component",
		Ending: "doubleoctagon", Return: "plain", Unknown: "note",
	}
	escapes := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
	quote := func(rows ...string) string { return `"` + escapes.Replace(printable(strings.Join(rows, "\n"))) + `"` }
	faint := map[bool]string{true: `, color=red, fontcolor=red, class="unreachable"`}
	var b strings.Builder
	fmt.Fprintf(&b, "digraph %s {\n", quote(g.Title))
	for _, n := range g.Nodes {
		fmt.Fprintf(&b, "\t%s [label=%s, shape=%s%s];\n", quote(n.ID), quote(wrap(n.caption(), 0)...), shapes[n.Kind], faint[n.Unreachable])
		for _, e := range n.Edges {
			text, condition := e.caption()
			fmt.Fprintf(&b, "\t%s -> %s [label=%s%s%s];\n", quote(n.ID), quote(e.To.ID), quote(append(wrap(text, 0), wrap(condition, 0)...)...),
				map[EdgeKind]string{Calls: ", style=dashed", Action: ", style=dotted"}[e.Kind], faint[e.Unreachable])
		}
	}
	return b.String() + "}\n"
}

// JSON returns the graph as docs/graph.md describes it.
func (g *Graph) JSON() string {
	type node struct {
		ID    string   `json:"id"`
		Kind  NodeKind `json:"kind"`
		Label string   `json:"label"`
		Text  string   `json:"text"`
		File  string   `json:"file"`
		Line  int      `json:"line"`
		*Count
		Unreachable bool `json:"unreachable"`
	}
	type edge struct {
		From        string   `json:"from"`
		To          string   `json:"to"`
		Kind        EdgeKind `json:"kind"`
		Text        string   `json:"text,omitempty"`
		Condition   string   `json:"condition,omitempty"`
		Unreachable bool     `json:"unreachable"`
	}
	whole := struct {
		Title string `json:"title"`
		Start string `json:"start"`
		Nodes []node `json:"nodes"`
		Edges []edge `json:"edges"`
	}{g.Title, "", []node{}, []edge{}}
	if g.Start != nil {
		whole.Start = g.Start.ID
	}
	for _, n := range g.Nodes {
		at := n.Span.Position()
		record := node{n.ID, n.Kind, n.Label, n.Text, at.File, at.Line, nil, n.Unreachable}
		if n.Kind == Label {
			record.Count = &n.Count
		}
		whole.Nodes = append(whole.Nodes, record)
		for _, e := range n.Edges {
			whole.Edges = append(whole.Edges, edge{n.ID, e.To.ID, e.Kind, e.Text, e.Condition, e.Unreachable})
		}
	}
	data, _ := json.MarshalIndent(whole, "", "  ") // It holds only text, numbers and flags.
	return string(data) + "\n"
}
