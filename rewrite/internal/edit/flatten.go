package edit

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/internal/layout"
	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// A feature is where a token, a comment or a node is. Two trees with the same
// features have the same tokens and comments, grouped alike. A list is no feature,
// nor is a node of one part, so a call is the same with a statement around it.
type feature struct {
	start, end int32
	kind       syntax.Kind // None if any will do
	class      Class       // openGroup for a node, and Separator for what need not be there
}

// noStatement is the kind of a feature that may be anything but a statement. No tree that is edited has it.
const noStatement = syntax.Hole

func (f feature) span() syntax.Span { return syntax.Span{Start: int(f.start), End: int(f.end)} }

// accepts reports whether a feature in the same place is of the kind that was meant.
func (f feature) accepts(desc *syntax.Description, got feature) bool {
	if f.kind == noStatement {
		return !desc.Info(got.kind).Role.Has(syntax.Statement)
	}
	return (f.kind == syntax.None || f.kind == got.kind) && (f.class&Comments == 0) == (got.class&Comments == 0)
}

// postorder orders features by their end, and of two the inner first.
func postorder(a, b feature) int {
	return cmp.Or(cmp.Compare(a.end, b.end), cmp.Compare(b.start, a.start))
}

// An outline gathers the features of a text, as that is written or walked.
type outline struct {
	features stack.Stack[feature]
	groups   stack.Stack[group] // those that are open
	trailing int32              // where the first separator after the last token ends, or 0
}

// A group is a node that is being written or walked.
type group struct {
	key        NodeKey // of an old one
	start, end int32   // of its code so far
	kind       syntax.Kind
	parts      uint8 // how many have code: none, one or several
	flags      flags // oneNode, isList, and anyKind for its children alone
	hasRow     bool  // one of its parts is a list of several
	quote      byte  // of the string that it is code in
	anyKinds   bool  // all nodes in it may come back as other kinds
}

// openNode opens a node of a tree, as a child of the innermost open group.
func (o *outline) openNode(s *Source, key NodeKey) {
	parent := o.groups.Top()
	g := group{key: key, kind: key.node.Kind(), anyKinds: parent.anyKinds}
	if parent.anyKinds || parent.flags&anyKind != 0 {
		g.kind = syntax.None
	}
	switch kind := key.node.Kind(); {
	case s.Rules.IsValue(kind):
		g.kind, g.flags = syntax.None, valueFlags(s.Rules.IsTuple(kind))
	case s.desc.Info(kind).Role.Has(syntax.List):
		g.flags = isList
	case s.Rules.IsWrapper(kind):
		g.flags = isWrapper
	case s.Rules.IsDecorated(kind): // without its decorators it is another kind
		g.kind = syntax.None
	}
	o.open(g)
}

func valueFlags(isTuple bool) flags {
	if isTuple {
		return isValue
	}
	return 0
}

func (o *outline) open(g group) {
	if o.groups.Len() > 0 {
		g.quote = o.groups.Top().quote
	}
	o.groups.Push(g)
}

// addPart notes code in the innermost open group.
func (o *outline) addPart(start, end int32) {
	g := o.groups.Top()
	if g.parts == 0 {
		g.start = start
	}
	g.end, g.parts = end, min(g.parts+1, 2)
}

// add notes a token or a comment, without any space at its end.
func (o *outline) add(class Class, kind syntax.Kind, start int, text string) {
	if class == LineComment {
		text = strings.TrimRight(text, " \t")
	}
	f := feature{int32(start), int32(start + len(text)), kind, class}
	if o.groups.Top().anyKinds {
		f.kind = syntax.None
	}
	o.features.Push(f)
	if class == Token {
		o.addPart(f.start, f.end)
		o.trailing = 0
	} else if class == Separator && o.trailing == 0 && text == "," {
		o.trailing = f.end
	}
}

// close ends the innermost open group, and returns it.
func (o *outline) close() group {
	g := o.groups.Pop()
	if g.flags&isValue != 0 && g.parts > 0 && o.trailing > g.end {
		g.end, g.parts = o.trailing, 2
	}
	if g.parts > 0 {
		o.addPart(g.start, g.end)
	}
	switch {
	case g.flags&isList != 0:
		o.groups.Top().hasRow = o.groups.Top().hasRow || g.parts > 1
	case g.flags&isWrapper != 0:
		o.features.Push(feature{g.start, g.end, syntax.None, Separator})
	case g.parts > 1 || g.parts > 0 && g.flags&oneNode != 0:
		o.features.Push(feature{g.start, g.end, g.kind, openGroup})
	case g.hasRow:
		// A node that is only a list may serve where one node is asked for.
		o.features.Push(feature{g.start, g.end, syntax.None, Separator})
	}
	return g
}

// A walker goes through the parts of green nodes, chunks too, so that it can pass a
// long list in a few steps.
type walker struct{ levels stack.Stack[level] }

type level struct {
	node         *stored.Node
	next, offset int32       // of the part that the walker is at
	kind         syntax.Kind // of the node, or for a chunk that of its list
}

// peek returns the part that the walker is at. Its node is nil at the end of a level.
func (w *walker) peek() NodeKey {
	l := w.levels.Top()
	for ; int(l.next) < l.node.NumParts(); l.next++ {
		if part := l.node.Part(int(l.next)); part != nil && !part.IsNote() {
			return NodeKey{part, l.offset}
		}
	}
	return NodeKey{}
}

// pass moves over the part that the walker is at.
func (w *walker) pass(part NodeKey) {
	l := w.levels.Top()
	l.next, l.offset = l.next+1, l.offset+int32(part.node.Width())
}

// enter moves to the first part of a node.
func (w *walker) enter(n NodeKey) {
	kind := n.node.Kind()
	if n.node.IsChunk() && w.levels.Len() > 0 {
		kind = w.parent()
	}
	w.levels.Push(level{node: n.node, offset: n.offset, kind: kind})
}

// leave ends a level, and reports whether it was a node and not a chunk.
func (w *walker) leave() bool { return !w.levels.Pop().node.IsChunk() }

func (w *walker) parent() syntax.Kind { return w.levels.Top().kind }

func (k NodeKey) end() int32 { return k.offset + int32(k.node.Width()) }

// A subtree is a node or a chunk, and what flatten must know of its surroundings.
type subtree struct {
	NodeKey
	parent   syntax.Kind
	anyKinds bool
}

// addWhole notes a subtree as one part, without its features.
func (s *Source) addWhole(o *outline, t subtree) {
	const trim = Spaces | Separator
	if start, ok := s.edge(t.node, int(t.offset), t.parent, trim, forward); ok {
		end, _ := s.edge(t.node, int(t.offset), t.parent, trim, backward)
		o.addPart(int32(start), int32(end))
		o.trailing = 0
		if t.node.IsChunk() && s.Rules.IsTuple(t.parent) {
			o.trailing = int32(spanOf(t.node, int(t.offset)).End)
		}
	}
}

// flatten adds the features of a subtree to o, but for those in the subtrees that
// leaveOut reports. It asks in preorder.
func (s *Source) flatten(o *outline, w *walker, t subtree, leaveOut func(NodeKey) bool) {
	o.groups.Push(group{flags: isList, anyKinds: t.anyKinds})
	w.levels.Push(level{kind: t.parent})
	bottom := w.levels.Len()
	for n := t.NodeKey; ; {
		switch {
		case n.node == nil && w.leave():
			o.close()
		case n.node == nil:
		case n.node.IsToken():
			s.flattenToken(o, n, w.parent())
		case leaveOut(n):
			s.addWhole(o, subtree{NodeKey: n, parent: w.parent()})
		case n.node.IsChunk():
			w.enter(n)
		default:
			w.enter(n)
			o.openNode(s, n)
		}
		if w.levels.Len() == bottom {
			break
		}
		if n = w.peek(); n.node != nil {
			w.pass(n)
		}
	}
	w.levels.Pop()
	o.groups.Pop()
}

func (s *Source) flattenToken(o *outline, token NodeKey, parent syntax.Kind) {
	span := spanOf(token.node, int(token.offset))
	if class := s.classOf(token.node, parent); class != Blank {
		o.add(class, token.node.Kind(), span.Start, token.node.Lexeme())
	}
	if span.Len() == token.node.Width() {
		return
	}
	for t := range token.node.Trivia() {
		if comment := layout.Comment(s.desc, t.Kind, t.Text); comment != "" && comment != "," {
			o.add(BlockComment, syntax.None, int(token.offset)+t.Offset, comment)
		}
	}
}
