package topoview

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tandem-mpi/tandem/binding"
)

// Lengths in pixels.
const (
	pageWidth = 1180 // children wrap into rows to stay within it
	padding   = 6
	gap       = 4
	lineSize  = 20 // the height of a label's line, a cache's bar and a thread
	// Monospaced fonts are 0.6 em wide, so text is measured without the font.
	fontSize  = 11
	charWidth = 6.7
)

var fills = map[binding.Kind]string{
	binding.Machine: "#ffffff", binding.Package: "#e9ecf0", binding.Die: "#dde2e8", binding.NUMANode: "#fbe9d0",
	binding.L3Cache: "#bcd5f0", binding.Cluster: "#f6f7f9", binding.L2Cache: "#d5e5f6", binding.L1Cache: "#ecf3fb",
	binding.Core: "#bfe3c6", binding.Thread: "#ffffff",
}

const efficiencyFill = "#e3d5f0"

// A box is an object with its place in the picture. A cache is a bar above the
// objects that share it; anything else is a frame around its children.
type box struct {
	object        *binding.Object
	lines         []string
	x, y          int // within the parent
	width, height int
	children      []*box
}

// SVG returns the tree as a picture that needs no other file.
func SVG(t *binding.Topology, title string) string {
	hybrid := isHybrid(t)
	root := layOut(t.Root(), pageWidth, func(o *binding.Object) []string {
		switch {
		case o.Kind == binding.Machine:
			return []string{title, summary(t)}
		case o.Kind == binding.Core && hybrid:
			return []string{label(o), o.CoreKind.String()}
		case o.CPUs.IsEmpty():
			return []string{label(o), "memory only"}
		}
		return []string{label(o)}
	})
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="-0.5 -0.5 %[1]d %[2]d" font-family="monospace" font-size="%[3]d">`+"\n",
		root.width+1, root.height+1, fontSize)
	fmt.Fprintf(&b, "<title>%s</title>\n", escape(title+": "+summary(t)))
	root.draw(&b, 0, 0)
	b.WriteString("</svg>\n")
	return b.String()
}

func isCache(o *binding.Object) bool {
	return o.Kind == binding.L1Cache || o.Kind == binding.L2Cache || o.Kind == binding.L3Cache
}

// layOut sizes an object's box, within limit if it can, and places its children.
func layOut(o *binding.Object, limit int, text func(*binding.Object) []string) *box {
	b := &box{object: o, lines: text(o)}
	inset, top := padding, lineSize*len(b.lines)
	if isCache(o) {
		inset, top = 0, top+gap
	}
	for _, line := range b.lines {
		b.width = max(b.width, int(charWidth*float64(utf8.RuneCountInString(line)))+2*padding)
	}
	b.height = top
	if len(o.Children) == 0 {
		return b
	}
	for _, child := range o.Children {
		b.children = append(b.children, layOut(child, limit-2*inset, text))
	}
	// Narrow the rows for as long as that adds none, which evens them out.
	room := limit - 2*inset
	width, height := flow(b.children, room)
	for width <= room {
		room = width - 1
		narrower, taller := flow(b.children, room)
		if taller > height || narrower >= width {
			break
		}
		width = narrower
	}
	width, height = flow(b.children, width)
	for _, child := range b.children {
		child.x, child.y = child.x+inset, child.y+top
	}
	b.height += height + inset
	b.stretch(max(b.width, width+2*inset))
	return b
}

// flow places boxes in rows of at most room, and returns their extent.
func flow(boxes []*box, room int) (width, height int) {
	x, y := 0, 0
	for _, b := range boxes {
		if x > 0 && x+b.width > room {
			x, y = 0, height+2*gap
		}
		b.x, b.y = x, y
		width, height = max(width, x+b.width), max(height, y+b.height)
		x += b.width + gap
	}
	return width, height
}

// stretch sets a box's width, and widens children that stand in one column.
func (b *box) stretch(width int) {
	b.width = width
	if !slices.ContainsFunc(b.children, func(child *box) bool { return child.x != b.children[0].x }) {
		for _, child := range b.children {
			child.stretch(width - 2*child.x)
		}
	}
}

func (b *box) draw(out *strings.Builder, x, y int) {
	o := b.object
	fill, height := fills[o.Kind], b.height
	if isCache(o) {
		height = lineSize
	}
	if o.Kind == binding.Core && o.CoreKind == binding.Efficiency {
		fill = efficiencyFill
	}
	fmt.Fprintf(out, `<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="3" fill="%s" stroke="#7b8694"/>`,
		identifier(o.Kind), x, y, b.width, height, fill)
	for i, line := range b.lines {
		const baseline = 14
		fmt.Fprintf(out, `<text x="%d" y="%d">%s</text>`, x+padding, y+i*lineSize+baseline, escape(line))
	}
	out.WriteByte('\n')
	for _, child := range b.children {
		child.draw(out, x+child.x, y+child.y)
	}
}

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder never fails
	return b.String()
}
