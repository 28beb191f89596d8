package scope

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A walker gathers the scopes, declarations and references of a unit. With no unit it
// gathers the file's own declarations, and enters no code that cannot hold one.
type walker struct {
	*File
	unit *unit

	levels   stack.Stack[level] // for the ancestors of the current node
	entries  []*entry
	declared map[declaredKey]*Declaration // the first of each name in each scope
	binding  parser.Binding               // that of the current token
}

// A level is what a node says of its children. One that says nothing has none, so that a
// chain such as a + b + c takes no room.
type level struct {
	depth        int // of the node
	slots        []syntax.SlotNaming
	inner, outer *scope         // for its children, and for those in a slot outside
	passed       syntax.Binding // for the names directly within it
}

type declaredKey struct {
	scope *scope
	key
}

func newWalker(f *File, u *unit) *walker {
	w := &walker{File: f, unit: u, declared: map[declaredKey]*Declaration{}}
	w.levels.Push(level{depth: -1, inner: f.top.scope})
	return w
}

func (w *walker) walk(start red.Node) {
	above := slices.Collect(start.Ancestors())
	for i, n := range slices.Backward(above) {
		w.visit(len(above)-1-i, n.Info(), false, func() red.Node { return n })
	}
	c := start.Cursor()
	for node := c.Node; c.Next(); {
		if !w.visit(len(above)+c.Depth(), w.desc.Info(c.Kind()), c.Green().IsToken(), node) {
			c.SkipChildren()
		}
	}
}

// visit takes in a node, and reports whether its children matter. A red node costs an
// allocation, so it asks for one only where the description has something to say.
func (w *walker) visit(depth int, info *syntax.KindInfo, isToken bool, node func() red.Node) bool {
	for w.levels.Top().depth >= depth {
		w.levels.Pop()
	}
	parent := *w.levels.Top()
	if parent.depth < depth-1 {
		parent = level{inner: parent.inner}
	}
	var slot syntax.SlotNaming
	if parent.slots != nil {
		if i := node().SlotIndex(); i >= 0 && i < len(parent.slots) {
			slot = parent.slots[i]
		}
	}
	around := parent.inner
	if slot.Outside {
		around = parent.outer
	}
	if w.unit == nil && around.isLocal {
		return false
	}
	naming := info.Naming
	if isToken {
		binding := slot.Binding
		if info.Role.Has(syntax.Identifier) {
			binding = cmp.Or(parent.passed, binding)
		}
		if naming != nil {
			binding = cmp.Or(binding, naming.Binding)
		}
		if binding.Action.IsDeclaration() || binding.Action != syntax.NoName && w.unit != nil {
			w.addName(node(), binding, around)
		}
		return false
	}
	next := level{depth: depth, inner: around, outer: around, passed: slot.Binding}
	if naming != nil {
		next.slots = naming.Slots
		if naming.Scope != nil && !slot.SameScope {
			next.inner = w.open(node(), naming.Scope, around)
		}
		if naming.Effect && w.unit != nil {
			w.unit.effects = append(w.unit.effects, effect{node(), around.function})
		}
	}
	if naming != nil || slot != (syntax.SlotNaming{}) {
		w.levels.Push(next)
	}
	return true
}

// open returns the scope of a node, and declares the jumps that leave it.
func (w *walker) open(n red.Node, described *syntax.Scope, around *scope) *scope {
	s := around // the root's is the file's own
	if n.Parent().Exists() {
		s = &scope{
			Scope: described, node: n, start: n.Span().Start, end: n.FullSpan().End, depth: around.depth + 1,
			parent: around, function: around.function, dynamic: around.dynamic, isLocal: described.Only == nil,
		}
	}
	if (s.parent == nil) != (w.unit == nil) {
		return s // the other walk sees to it
	}
	if described.Dynamic != nil {
		s.dynamic = slices.Concat(s.dynamic, described.Dynamic)
	}
	if described.Function && s.parent != nil {
		s.function, w.unit.functions = s, append(w.unit.functions, s)
	}
	for _, word := range described.Targets {
		d := &Declaration{Name: word, Namespace: syntax.Jumps, Token: n.FirstToken(), Scope: n}
		w.entries = append(w.entries, &entry{Declaration: d, scope: s, from: s.start})
	}
	return s
}

func (w *walker) addName(token red.Node, described syntax.Binding, around *scope) {
	b := &w.binding
	*b = parser.Binding{Binding: described, Name: token.Text()}
	if w.Hooks.Bind != nil {
		w.Hooks.Bind(token, b)
	}
	name := Name{Token: token, Text: b.Name, Namespace: b.Namespace, isFixed: b.Fixed, Assigns: b.Assigns}
	switch {
	case b.Action == syntax.NoName || b.Name == "":
		return
	case b.AliasOf.Exists():
		w.addAlias(token, b, around.takerOf(b.Namespace))
		return
	case b.Action.IsDeclaration():
		name.Meaning = Declared
		name.Declaration, name.Declares = w.declare(token, b, around.takerOf(b.Namespace))
	case b.Action == syntax.Member:
		name.Meaning, name.Namespace = Unknown, ""
	case b.Maybe:
		name.Meaning = Unknown
	}
	if u := w.unit; u != nil {
		if b.Implies != nil {
			u.implied = append(u.implied, implied{len(u.names), b.Implies})
		}
		u.names, u.scopes = stack.Append(u.names, name), stack.Append(u.scopes, around)
		u.offsets = stack.Append(u.offsets, int32(token.Span().Start))
	}
}

// declare returns the declaration that a token stands for, and whether that is its own.
func (w *walker) declare(token red.Node, b *parser.Binding, s *scope) (_ *Declaration, isOwn bool) {
	offset := token.Span().Start
	if d := w.top.byOffset[offset]; s.parent == nil && w.unit != nil && d != nil {
		return d, d.Token.Span().Start == offset
	}
	if s.parent != nil && w.unit == nil {
		return nil, false
	}
	k := declaredKey{s, key{b.Namespace, b.Name}}
	d := w.declared[k]
	if isOwn = d == nil || !b.Redeclares; isOwn {
		d = &Declaration{Name: b.Name, Namespace: b.Namespace, Token: token, Scope: s.node, Duplicate: d != nil}
		d.Unused = b.MustUse && s.parent != nil
		w.enter(k, d, cmp.Or(b.From, startOfSight(token, b.Action, s)))
	}
	if w.unit == nil {
		w.top.byOffset[offset] = d
		if isOwn {
			w.top.inOrder = append(w.top.inOrder, d)
		}
	}
	return d, isOwn
}

// enter puts a declaration in sight. Of two for all of a scope, the first stays so.
func (w *walker) enter(k declaredKey, d *Declaration, from int) {
	if w.declared[k] == nil {
		w.declared[k] = d
	} else if from == k.scope.start {
		return
	}
	w.entries = append(w.entries, &entry{Declaration: d, scope: k.scope, from: from})
}

func (w *walker) addAlias(token red.Node, b *parser.Binding, s *scope) {
	if w.unit == nil {
		return
	}
	if d := w.unit.declaredBy(b.AliasOf); d != nil {
		w.enter(declaredKey{s, key{d.Namespace, d.Name}}, d, startOfSight(token, b.Action, s))
	}
}

func startOfSight(token red.Node, action syntax.NameAction, s *scope) int {
	switch action {
	case syntax.Hoists:
		return s.start
	case syntax.Declares:
		return token.Span().End
	}
	// A part of a declaration, such as "x <const>", may leave it to the whole, whose slot says the same.
	owner := token.Parent()
	for owner.IsList() || declaresAfter(owner) || owner.Parent().IsList() && declaresAfter(owner.Parent()) {
		owner = owner.Parent()
	}
	return owner.Span().End
}

// declaresAfter reports whether n is in a slot that has that action.
func declaresAfter(n red.Node) bool {
	naming := n.Parent().Info().Naming
	if naming == nil || naming.Slots == nil {
		return false
	}
	slot := n.SlotIndex()
	return slot >= 0 && slot < len(naming.Slots) && naming.Slots[slot].Binding.Action == syntax.DeclaresAfter
}
