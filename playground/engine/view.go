package engine

import (
	"slices"
	"strconv"

	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// These bound an answer, so that it costs the same in a text of any size.
const (
	maxColours  = 5000
	maxMistakes = 100
	maxRows     = 300 // past this, only the way to the selection is opened
	maxSiblings = 24  // on each side of the selection
	maxExcerpt  = 48
	maxDepth    = 100
)

// A Mark is a range with a colour's name or a message.
type Mark struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

// Marks are those of one text.
type Marks struct {
	Colours  []Mark `json:"colours,omitempty"`
	Mistakes []Mark `json:"mistakes,omitempty"`
}

var colours = []struct {
	role syntax.Role
	name string
}{
	{syntax.Comment, "comment"}, {syntax.Keyword, "keyword"}, {syntax.String, "string"},
	{syntax.Number | syntax.Constant, "number"},
}

func colourOf(h assist.Highlight) string {
	if h.Declares != syntax.NoSymbol {
		return "symbol"
	}
	for _, c := range colours {
		if h.Role.Has(c.role) {
			return c.name
		}
	}
	return ""
}

func marksOf(root red.Node, visible syntax.Span, mistakes []syntax.Diagnostic) (m Marks) {
	for h := range assist.Highlights(root, visible) {
		if len(m.Colours) == maxColours {
			break
		}
		if colour := colourOf(h); colour != "" {
			m.Colours = append(m.Colours, Mark{rangeIn(root, h.Span), colour})
		}
	}
	for _, d := range mistakes[:min(len(mistakes), maxMistakes)] {
		m.Mistakes = append(m.Mistakes, Mark{rangeIn(root, d.Span), d.Message})
	}
	return m
}

// A Viewing is what the page has in sight.
type Viewing struct {
	Visible, Selection Range
	Open               map[string]bool // by path, for the nodes that the user has opened or closed
}

// A View is what it draws there.
type View struct {
	Marks
	Rows []Row `json:"rows"`
	Cost *Cost `json:"cost"`
}

// A Row is a node of the tree or, with no kind, some siblings that are left out.
type Row struct {
	Path       string `json:"path"`
	Depth      int    `json:"depth"`
	Field      string `json:"field"`
	Kind       string `json:"kind"`
	Text       string `json:"text"`
	Range      Range  `json:"range"`
	IsOpen     *bool  `json:"isOpen,omitempty"` // nil if it has no children
	IsNew      bool   `json:"isNew"`            // the last edit built it, and did not reuse it
	IsSelected bool   `json:"isSelected"`
}

func (e *Engine) view(v Viewing) (View, error) {
	root := e.doc.Root()
	var mistakes []syntax.Diagnostic
	for d := range root.DiagnosticsIn(root.FullSpan()) {
		if len(mistakes) == maxMistakes {
			break
		}
		mistakes = append(mistakes, d)
	}
	t := tree{Engine: e, open: v.Open, selected: selected(root, e.span(v.Selection))}
	t.toSelection = slices.Collect(t.selected.Ancestors())
	t.add(root, "", 0)
	return View{marksOf(root, e.span(v.Visible), mistakes), t.rows, e.last.cost}, nil
}

// selected returns the smallest node around a selection. For a cursor, that is the token that it is in or behind.
func selected(root red.Node, selection syntax.Span) red.Node {
	if selection.Len() > 0 {
		return root.Covering(selection)
	}
	token := root.TokenAt(selection.Start)
	if (token.Kind() == syntax.EOF || selection.Start < token.Span().Start) && token.PrevToken().Exists() {
		return token.PrevToken()
	}
	return token
}

// A tree gathers rows.
type tree struct {
	*Engine
	open        map[string]bool
	selected    red.Node
	toSelection []red.Node // its ancestors, the root last
	rows        []Row
}

// toward returns the child of n, at a depth, that leads to the selection, or the zero Node.
func (t *tree) toward(n red.Node, depth int) red.Node {
	i := len(t.toSelection) - 1 - depth
	switch {
	case i < 0 || !t.toSelection[i].Is(n):
		return red.Node{}
	case i == 0:
		return t.selected
	default:
		return t.toSelection[i-1]
	}
}

func (t *tree) add(n red.Node, path string, depth int) {
	row := Row{
		Path: path, Depth: depth, Field: n.FieldName(), Kind: n.KindName(), Range: rangeIn(n.Root(), n.Span()),
		IsNew: t.isNew(n), IsSelected: n.Is(t.selected),
	}
	inner := t.toward(n, depth)
	isOpen, isChosen := t.open[path]
	if !isChosen {
		isOpen = inner.Exists() || len(t.rows) < maxRows && (depth < 2 || n.Span().Len() <= 400)
	}
	isOpen = isOpen && depth < maxDepth
	if n.FirstChild().Exists() {
		row.IsOpen = &isOpen
	}
	if row.IsOpen == nil || !isOpen {
		row.Text = excerpt(n)
	}
	t.rows = append(t.rows, row)
	if isOpen {
		t.addChildren(n, inner, path, depth+1)
	}
}

// addChildren adds those around one, or else the first.
func (t *tree) addChildren(n, around red.Node, path string, depth int) {
	child := n.FirstChild()
	if around.Exists() {
		child = around
		for i := 0; i < maxSiblings && child.PrevSibling().Exists(); i++ {
			child = child.PrevSibling()
		}
	}
	more := func(next red.Node, text string) {
		if next.Exists() {
			at := rangeIn(n.Root(), next.Span())
			t.rows = append(t.rows, Row{Path: path + "/" + text, Depth: depth, Text: text, Range: at})
		}
	}
	more(child.PrevSibling(), "earlier…")
	for i := 0; child.Exists() && i <= 2*maxSiblings; i, child = i+1, child.NextSibling() {
		t.add(child, path+"/"+child.KindName()+strconv.Itoa(child.Span().Start-n.Span().Start), depth)
	}
	more(child, "later…")
}

func excerpt(n red.Node) string {
	span := n.Span()
	if span.Len() <= maxExcerpt {
		return n.Text()
	}
	return n.Slice(syntax.Span{Start: span.Start, End: span.Start + maxExcerpt}) + "…" // JSON mends a character that is cut
}

// isNew reports whether the tree before the last change lacks this very node at its place.
func (t *tree) isNew(n red.Node) bool {
	if !t.last.old.Exists() || n.Span().Len() == 0 {
		return false
	}
	old := t.last.old.Covering(t.last.before(n.Span()))
	for old.Exists() && old.Green() != n.Green() && old.Span().Len() <= n.Span().Len() {
		old = old.Parent()
	}
	return old.Green() != n.Green()
}
