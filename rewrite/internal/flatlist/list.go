package flatlist

import (
	"slices"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A List is the items between a pair of brackets, or those of a whole text.
type List struct {
	*Table
	Items []Item
	Owner *Item // the brackets, or nil

	IsFragment      bool // it is all of a pattern or a template
	HoldsStatements bool
	InDirective     bool
	macroParameters map[string]bool // of the macro whose body the list lies in
	macros          []macro         // those that are defined in the list itself
	effect          *Effect         // the first, or nil until it is asked for
}

// A macro is the definition of one that has parameters.
type macro struct {
	start      int // the index of its directive
	parameters map[string]bool
}

// A Reader reads the lists of one tree, each once.
type Reader struct {
	table *Table
	lists map[listKey]*List
}

type listKey struct {
	node   *green.Node
	offset int
}

// NewReader returns a reader for one tree.
func (t *Table) NewReader() *Reader { return &Reader{table: t, lists: map[listKey]*List{}} }

// Read returns what is known of a flat list, and of the lists around it.
func (r *Reader) Read(n red.Node) *List {
	key := listKey{n.Green(), n.FullSpan().Start}
	if l := r.lists[key]; l != nil {
		return l
	}
	var outer *List
	index := 0
	if brackets := n.Parent(); brackets.Parent().IsList() {
		outer, index = r.Locate(brackets)
	}
	r.lists[key] = r.table.read(n, outer, index)
	return r.lists[key]
}

// ReadAlone reads a flat list without the lists around it. That is enough to know
// where operands end, but not what is declared.
func (t *Table) ReadAlone(n red.Node) *List {
	brackets := n.Parent()
	if !brackets.Parent().IsList() {
		return t.read(n, nil, 0)
	}
	outer := &List{Table: t, Items: []Item{t.newItem(brackets)}}
	if word := brackets.PrevSibling(); word.IsToken() && word.Text() == t.Loop.Open && t.Headers != "" {
		outer.Items[0].Role = Clause // "in" in "foreach (A a in b)" is no name
		outer.Items = slices.Insert(outer.Items, 0, t.newItem(word))
	}
	return t.read(n, outer, len(outer.Items)-1)
}

// read reads a list whose brackets are an item of outer, which is nil for a whole text.
func (t *Table) read(n red.Node, outer *List, index int) *List {
	l := &List{Table: t, Items: make([]Item, 0, n.Green().NumChildren())}
	for child := range n.Children() {
		l.Items = append(l.Items, t.newItem(child))
	}
	s := scanner{List: l, state: state{previous: -1, opener: -1}}
	if outer != nil {
		s.enter(outer, index)
	} else {
		l.HoldsStatements, l.IsFragment, s.atStart = true, n.Parent().Kind() == syntax.Fragment, true
	}
	l.pairAngles()
	s.scan()
	l.findTypeArguments()
	l.findAnnotations()
	l.findRecords()
	if outer != nil {
		l.inheritContext(outer, index)
	}
	l.findNames()
	l.findDeclarations(l.IsFragment && !l.hasSemicolon())
	return l
}

// Locate returns the list that n is an item of, and its index there.
func (r *Reader) Locate(n red.Node) (*List, int) {
	l := r.Read(n.Parent())
	i, _ := slices.BinarySearchFunc(l.Items, n.FullSpan().Start, func(it Item, offset int) int {
		return it.Node.FullSpan().Start - offset
	})
	return l, i
}

var absent = &Item{Text: " ", entry: unlisted}

// At returns the item at an index, or one with no role outside the list.
func (l *List) At(i int) *Item {
	if i < 0 || i >= len(l.Items) {
		return absent
	}
	return &l.Items[i]
}

func (l *List) hasSemicolon() bool {
	return slices.ContainsFunc(l.Items, func(it Item) bool { return it.Text == ";" })
}

// IsArguments reports whether the list is that of a call.
func (l *List) IsArguments() bool { return l.Owner != nil && l.Owner.IsCall() }

// IsInterpolation reports whether the list is code within a string.
func (l *List) IsInterpolation() bool { return l.Owner != nil && l.Owner.isLiteral() }

// parametersAt returns those of the macro in whose body an item lies.
func (l *List) parametersAt(i int) map[string]bool {
	if !l.At(i).InDirective || l.macros == nil {
		return l.macroParameters
	}
	next, _ := slices.BinarySearchFunc(l.macros, i+1, func(m macro, i int) int { return m.start - i })
	return l.macros[max(next-1, 0)].parameters
}
