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
	disowned map[declaredKey]bool
	binding  parser.Binding // that of the current token
}

// A level is what a node says of its children. One that says nothing has none, so that a
// chain such as a + b + c takes no room.
type level struct {
	depth        int // of the node
	slots        []syntax.SlotNaming
	inner, outer *scope         // for its children, and for those in a slot outside
	passed       syntax.Binding // for the names directly within it
	pattern      pattern        // the one that it is a part of, if any
	isList       bool
}

// A pattern is what the names in one do, and the node whose slot says so.
type pattern struct {
	binding syntax.Binding
	holder  red.Node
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
	if (slot.Outside || slot.SameScope) && w.Hooks.IsPlaced != nil && !w.Hooks.IsPlaced(node()) {
		slot.Outside, slot.SameScope = false, false
	}
	around := parent.inner
	switch {
	case slot.Outside:
		around = parent.outer
	case slot.Between:
		around = around.between()
	case slot.SameScope && around.parent != nil:
		around.body = node().Span().Start
	}
	if w.unit == nil && around.isLocal {
		return false
	}
	var in pattern
	switch {
	case slot.Pattern && slot.Binding.Action != syntax.NoName:
		in, slot.Binding = pattern{slot.Binding, node().Parent()}, syntax.Binding{}
	case slot.Pattern || parent.isList:
		in = parent.pattern
	}
	naming := info.Naming
	if isToken {
		binding := slot.Binding
		if info.Role.Has(syntax.Identifier) {
			binding = cmp.Or(in.binding, parent.passed, binding)
		}
		if naming != nil {
			binding = cmp.Or(binding, naming.Binding)
		}
		if binding.Action.IsDeclaration() || binding.Action != syntax.NoName && w.unit != nil {
			w.addName(node(), binding, in.holder, around)
		}
		return false
	}
	next := level{
		depth: depth, inner: around, outer: around, passed: slot.Binding, pattern: in,
		isList: info.Role.Has(syntax.List),
	}
	if naming != nil {
		next.slots = naming.Slots
		if naming.Scope == nil {
			next.outer = around.outside()
		} else if !slot.SameScope {
			next.inner = w.open(node(), naming, around)
		}
		if naming.Effect && w.unit != nil {
			w.unit.effects = append(w.unit.effects, effect{node(), around.function})
		}
	}
	if naming != nil || slot != (syntax.SlotNaming{}) || in.holder.Exists() {
		w.levels.Push(next)
	}
	return true
}

// open returns the scope of a node, and declares the jumps that leave it and its implicit names.
func (w *walker) open(n red.Node, naming *syntax.Naming, around *scope) *scope {
	described, s := naming.Scope, around // the root's is the file's own
	if n.Parent().Exists() {
		if slices.ContainsFunc(naming.Slots, func(slot syntax.SlotNaming) bool { return slot.Between }) {
			around = w.newScope(n, takesAll, around)
			around.isBetween = true
		}
		s = w.newScope(n, described, around)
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
	w.imply(s, syntax.Jumps, described.Targets)
	w.imply(s, described.ImplicitIn, described.Implicit)
	return s
}

var takesAll = new(syntax.Scope)

func (w *walker) newScope(n red.Node, described *syntax.Scope, around *scope) *scope {
	start := n.Span().Start
	s := &scope{
		Scope: described, node: n, start: start, body: start, end: n.FullSpan().End, depth: around.depth + 1,
		parent: around, function: around.function, dynamic: around.dynamic, isLocal: described.Only == nil,
	}
	if w.unit != nil {
		w.unit.scopes = append(w.unit.scopes, s)
	}
	return s
}

func (w *walker) imply(s *scope, namespace string, words []string) {
	if words == nil {
		return
	}
	first := s.node.FirstToken()
	for _, word := range words {
		d := &Declaration{Name: word, Namespace: namespace, Token: first, Scope: s.node, Implicit: true}
		d.function = s.function
		w.entries = append(w.entries, &entry{Declaration: d, key: key{namespace, word}, scope: s, from: s.start})
	}
}

func (w *walker) addName(token red.Node, described syntax.Binding, holder red.Node, around *scope) {
	b := &w.binding
	*b = parser.Binding{Binding: described, Name: token.Text(), Holder: holder}
	if w.Hooks.Bind != nil {
		w.Hooks.Bind(token, b)
	}
	name := Name{Token: token, Text: b.Name, Namespace: b.Namespace, Assigns: b.Assigns}
	name.isFixed, name.holds = b.Fixed, b.Holds
	use := use{key: key{cmp.Or(b.SharedWith, b.Namespace), b.Name}, sorts: b.Sorts, around: around}
	if b.Action.IsDeclaration() || b.Wildcard || b.Nonlocal || b.Global || b.AliasOf.Exists() {
		use.taker = around.takerOf(cmp.Or(b.TakenAs, b.Namespace))
	}
	if b.Wildcard && (use.taker.parent == nil) == (w.unit == nil) {
		use.taker.wildcard = b.Namespace
	}
	switch k := (declaredKey{use.taker, use.key}); {
	case b.Action == syntax.NoName || b.Name == "":
		return
	case b.AliasOf.Exists():
		w.addAlias(token, b, use.taker)
		return
	case b.Nonlocal || b.Global:
		w.disown(k, b.Global)
	case b.Action.IsDeclaration() && w.disowned[k]:
		name.Binds = b.Merges
	case b.Action.IsDeclaration():
		name.Meaning, name.Binds = Declared, b.Merges
		name.Declaration, name.Declares = w.declare(token, b, k)
	case b.Action == syntax.Member:
		name.Meaning, name.Namespace = Unknown, ""
	case b.Maybe:
		name.Meaning = Unknown
	}
	if w.unit != nil {
		w.unit.add(name, use, b)
	}
}

func (u *unit) add(name Name, use use, b *parser.Binding) {
	offset := name.Token.Span().Start
	if b.Implies != nil {
		u.implied = append(u.implied, implied{len(u.names), b.Implies})
	}
	if b.Before != "" || b.After != "" {
		if u.expansions == nil {
			u.expansions = map[int][2]string{}
		}
		u.expansions[offset] = [2]string{b.Before, b.After}
	}
	u.names, u.uses = stack.Append(u.names, name), stack.Append(u.uses, use)
	u.offsets = stack.Append(u.offsets, int32(offset))
}

// disown notes that a scope does not declare a name, though it may assign to it.
func (w *walker) disown(k declaredKey, isGlobal bool) {
	if k.scope.parent == nil || w.disowned[k] {
		return
	}
	if w.disowned == nil {
		w.disowned = map[declaredKey]bool{}
	}
	w.disowned[k] = true
	if isGlobal {
		w.entries = append(w.entries, &entry{key: k.key, scope: k.scope, from: k.scope.start})
	}
}

// declare returns the declaration that a token stands for, and whether that is its own.
func (w *walker) declare(token red.Node, b *parser.Binding, k declaredKey) (_ *Declaration, isOwn bool) {
	s, offset := k.scope, token.Span().Start
	if d := w.top.byOffset[offset]; s.parent == nil && w.unit != nil && d != nil {
		return d, d.Token.Span().Start == offset
	}
	if s.parent != nil && w.unit == nil {
		return nil, false
	}
	d := w.declared[k]
	switch {
	case d != nil && b.Redeclares:
	case d != nil && b.Merges && d.Merged && d.Sorts&b.Excludes == 0:
		d.Sorts, d.valueFrom, d.Constant = d.Sorts|b.Sorts, min(d.valueFrom, b.ValueFrom), d.Constant || b.Constant
	default:
		isOwn, d = true, &Declaration{
			Name: b.Name, Namespace: b.Namespace, Token: token, Scope: s.node, Duplicate: d != nil,
			Unused: b.MustUse && s.parent != nil, Constant: b.Constant, Merged: b.Merges, Sorts: b.Sorts,
			valueFrom: b.ValueFrom, function: s.function,
		}
		w.enter(k, d, cmp.Or(b.From, startOfSight(token, b.Action, s)))
	}
	if w.unit == nil {
		w.top.byOffset[offset], w.top.sharedWith[b.Namespace] = d, b.SharedWith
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
	if d.Merged {
		from = max(from, k.scope.body)
	}
	w.entries = append(w.entries, &entry{Declaration: d, key: k.key, scope: k.scope, from: from})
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
