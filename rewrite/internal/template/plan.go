package template

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A plan is what a match becomes. Matches in a row share one if they can.
type plan struct{ steps []step }

// A step is one instruction of a plan. Its indentation is as if the line of the
// match stayed where it was.
type step struct {
	text    string
	capture int32 // among those of the match
	action  action
	class   class
	seam    bool // what is written did not follow the last piece before
}

type action uint8

const (
	putSpace    action = iota
	putPiece           // text, of a class
	putSuffix          // text: a comment with the space before it, for the end of the line
	putCapture         // the old text of a capture, with the matches in it rewritten
	putLeading         // the comments above the match
	putTrailing        // those behind it, for the end of the line
	openGroup          // the start of what must be one node
	openSite           // the same, and parentheses may see to it
	closeGroup         // the end of either
)

// A cell is a leaf of the template that has text in a match.
type cell struct {
	leaf   *term
	origin *term  // its leaf of the pattern, or nil for a new token
	old    extent // if it has an origin
	indent string // of the line that it is put on
}

// A planner makes the plan of one match.
type planner struct {
	*file
	*alignment
	match *match
	nodes []red.Node   // of the match
	taken [][]red.Node // by leaf of the pattern
	cells []cell
	steps []step

	indent  string          // of the current line
	broken  bool            // the plan has a line break so far
	above   int             // the step that starts the current line, below any comments
	margin  string          // the indentation of that step
	anchors map[*term]*cell // by branch: its first cell, or its opening bracket
	lists   map[*term]*list
	placed  map[int32]bool // the old comments outside captures that are in the plan

	starts, ends        map[int32]int // by old piece: a cell that starts or ends there, counted from one
	leadHeir, trailHeir *term         // the elements that take the match's outer comments
}

// plan gives m its steps, or else the outcome that says why it can have none.
func (f *file) plan(m *match, found pattern.Found, a *alignment) {
	*m = match{index: m.index}
	m.extent, _ = f.extentOf(pattern.Span(found.Nodes))
	p := &f.planner
	*p = planner{
		file: f, alignment: a, match: m, nodes: found.Nodes, taken: found.Leaves(), cells: p.cells[:0], steps: p.steps[:0],
		indent: f.indentOf(m.first), margin: f.indentOf(m.first), anchors: p.anchors,
	}
	if p.makeCells(); len(p.cells) == 0 {
		m.refusal = &Outcome{Unfit, "nothing would be left of the match"}
		return
	}
	clear(p.anchors)
	p.findHeirs()
	for i := range p.cells {
		p.gapBefore(i)
		p.takeLeading(i)
		p.cell(i)
		p.takeTrailing(i)
	}
	p.gapAtEnd()
	if m.refusal = p.checkComments(); m.refusal != nil {
		return
	}
	if f.lastPlan == nil || !slices.Equal(f.lastPlan.steps, p.steps) {
		f.lastPlan = &plan{slices.Clone(p.steps)}
	}
	m.plan = f.lastPlan
}

func (p *planner) makeCells() {
	for _, leaf := range p.template.Leaves {
		c := cell{leaf: leaf, origin: p.origin[leaf]}
		if c.origin == nil {
			p.cells = append(p.cells, c)
			continue
		}
		nodes := p.taken[c.origin.First]
		size := max(len(nodes), 1)
		if leaf.Parent != nil && leaf.Parent.List && len(nodes) > 1 && leaf.Parent.Separator != nodes[0].Parent().Info().Separator {
			size = 1 // the elements need other separators, so each is a cell
		}
		for part := range slices.Chunk(nodes, size) {
			var ok bool
			if c.old, ok = p.extentOf(pattern.Span(part)); ok {
				p.cells = append(p.cells, c)
			}
		}
	}
}

// cell plans a cell, and the groups that it starts and ends.
func (p *planner) cell(i int) {
	c := &p.cells[i]
	c.indent = p.indent
	for _, t := range slices.Backward(p.edgeOf(i, i-1)) {
		if p.anchors[t] = c; isGroup(t) && t.Parent != nil && t.Hole == nil {
			p.add(step{action: openGroup})
		} else if isGroup(t) {
			p.add(step{action: openSite})
		}
	}
	if c.leaf.Hole != nil {
		p.add(step{action: putCapture, capture: int32(len(p.match.captures))})
		p.match.captures = append(p.match.captures, c.old)
		p.indent = shift{p.indentOf(c.old.first), p.indent}.indent(p.indentOf(c.old.last))
	} else {
		seam := i == 0 || p.cells[i-1].leaf.Hole != nil || p.cells[i-1].leaf.First+1 != c.leaf.First
		text := c.leaf.Text
		if c.origin != nil {
			text = p.textOf(c.old.first) // with its own line ends
		}
		if p.add(step{action: putPiece, text: text, seam: seam}); p.roleOf(c).Has(syntax.Open) {
			p.anchors[c.leaf.Parent] = c
		}
	}
	for _, t := range p.edgeOf(i, i+1) {
		if isGroup(t) {
			p.add(step{action: closeGroup})
		}
	}
}

// isGroup reports whether the text of t must come back as one node.
func isGroup(t *term) bool {
	if t.Hole != nil {
		return !t.Hole.Run && !t.TakesSeveral()
	}
	parts := 0
	for _, part := range t.Parts {
		if part != nil {
			parts++
		}
	}
	return !t.List && parts > 1
}

// edgeOf returns the terms that hold cell i and not its neighbour, which may not
// exist, from the leaf up.
func (p *planner) edgeOf(i, neighbour int) []*term {
	other := -1
	if 0 <= neighbour && neighbour < len(p.cells) {
		other = p.cells[neighbour].leaf.First
	}
	path := p.template.paths[p.cells[i].leaf.First]
	for n, t := range path {
		if t.First <= other && other <= t.Last {
			return path[:n]
		}
	}
	return path
}

func (p *planner) roleOf(c *cell) syntax.Role {
	if c.leaf.Hole != nil {
		return 0
	}
	return p.lang.Description().Info(c.leaf.Kind).Role
}

func (p *planner) add(s step) { p.steps = append(p.steps, s) }

func (p *planner) space(text string) {
	if at := lastBreak(text); at >= 0 {
		p.indent, p.broken = indentation(text[at+1:]), true
		p.above, p.margin = len(p.steps)+1, p.indent
	}
	if text != "" {
		p.add(step{action: putSpace, text: text})
	}
}

// atLineStart reports whether the last step broke the line.
func (p *planner) atLineStart() bool { return p.broken && p.above == len(p.steps) }

// extentsOf returns the elements that a term of the pattern took.
func (p *planner) extentsOf(t *term) (extents []extent) {
	add := func(nodes []red.Node) {
		if e, ok := p.extentOf(pattern.Span(nodes)); ok {
			extents = append(extents, e)
		}
	}
	if t.IsRun() {
		for element := range slices.Chunk(p.taken[t.First], 1) {
			add(element)
		}
		return extents
	}
	for _, nodes := range p.taken[t.First : t.Last+1] {
		add(nodes)
	}
	if len(extents) > 1 {
		return []extent{{extents[0].first, extents[len(extents)-1].last}}
	}
	return extents
}
