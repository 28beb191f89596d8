package scope

import (
	"cmp"
	"slices"
	"sort"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A unit is what is resolved at once: a child of the root, or an element of a list that
// is one. No scope but the file's reaches beyond it.
type unit struct {
	span syntax.Span

	names   []Name
	offsets []int32  // by name: where it starts
	scopes  []*scope // by name: the innermost that it lies in

	entries   []*entry
	functions []*scope // in order

	implied []implied            // in order
	hiders  map[int]*Declaration // by the offset of a name: what hides one that it implies

	effects          []effect
	effectsAreSorted bool
}

func (u *unit) has(offset int) bool { return u.span.Start <= offset && offset < u.span.End }

// declaredBy returns the declaration of a token that was gathered already, or nil.
func (u *unit) declaredBy(token red.Node) *Declaration {
	if i, ok := slices.BinarySearch(u.offsets, int32(token.Span().Start)); ok && u.names[i].Declares {
		return u.names[i].Declaration
	}
	return nil
}

// implied is the parser.Binding.Implies of one of a unit's names.
type implied struct {
	index  int
	tokens []red.Node
}

// A scope is a node that opens one, or the root.
type scope struct {
	*syntax.Scope
	node       red.Node
	start, end int // the end takes in trailing trivia
	depth      int

	parent   *scope
	function *scope   // the nearest, or the root
	dynamic  []string // its own and those of the scopes around it
	isLocal  bool     // no declaration within it can belong to the file

	// taker is the nearest scope that takes a namespace, for the one that was asked last.
	taker     *scope
	namespace string
}

// takerOf returns the scope that a declaration belongs to, if s is the innermost around it.
func (s *scope) takerOf(namespace string) *scope {
	taker := s
	for taker.parent != nil && !taker.Takes(namespace) {
		if taker.taker != nil && taker.namespace == namespace {
			taker = taker.taker
		} else {
			taker = taker.parent
		}
	}
	for each := s; each != taker && (each.taker == nil || each.namespace != namespace); each = each.parent {
		each.taker, each.namespace = taker, namespace
	}
	return taker
}

type key struct{ namespace, name string }

// An entry puts a declaration in sight, from an offset to the end of a scope.
type entry struct {
	*Declaration
	scope *scope
	from  int
	hides *entry // the one of the same name that was in sight before it
}

func (e *entry) key() key { return key{e.Namespace, e.Name} }

// isOutOfReach reports whether e is the target of a jump outside the given function.
func (e *entry) isOutOfReach(function *scope) bool {
	return e.Namespace == syntax.Jumps && e.scope.depth < function.depth
}

// innermost returns the entry, of e and those that it hides, whose scope has not ended.
func (e *entry) innermost(offset int) *entry {
	for e != nil && e.scope.end <= offset {
		e = e.hides
	}
	return e
}

// topLevel holds the declarations of the file's own scope.
type topLevel struct {
	scope    *scope
	inOrder  []*Declaration
	entries  []*entry
	byKey    map[key][]*entry     // by where they come into sight
	byOffset map[int]*Declaration // that of the token
}

func (f *File) topLevel() *topLevel {
	if f.top != nil {
		return f.top
	}
	s := &scope{Scope: new(syntax.Scope), node: f.root, end: f.root.FullSpan().End}
	s.function = s
	f.top = &topLevel{scope: s, byKey: map[key][]*entry{}, byOffset: map[int]*Declaration{}}
	w := newWalker(f, nil)
	w.walk(f.root)
	f.top.entries = w.entries
	for _, e := range inOrderOfSight(w.entries) {
		f.top.byKey[e.key()] = append(f.top.byKey[e.key()], e)
	}
	return f.top
}

// find returns the last entry of a name that is in sight at an offset, or nil.
func (t *topLevel) find(k key, offset int) *entry {
	entries := t.byKey[k]
	if i := sort.Search(len(entries), func(i int) bool { return entries[i].from > offset }); i > 0 {
		return entries[i-1]
	}
	return nil
}

func inOrderOfSight(entries []*entry) []*entry {
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Or(a.from-b.from, a.scope.depth-b.scope.depth) })
	return entries
}

// resolveUnit gathers the names of a node, and then goes through them in order with the
// entries that are in sight.
func (f *File) resolveUnit(n red.Node) *unit {
	f.topLevel()
	u := &unit{span: n.FullSpan(), hiders: map[int]*Declaration{}}
	w := newWalker(f, u)
	w.walk(n)
	u.entries = inOrderOfSight(w.entries)

	ahead, inSight := u.entries, map[key]*entry{}
	for i := range u.names {
		name, offset := &u.names[i], int(u.offsets[i])
		for ; len(ahead) > 0 && ahead[0].from <= offset; ahead = ahead[1:] {
			e := ahead[0]
			e.hides = inSight[e.key()].innermost(e.from)
			inSight[e.key()] = e
		}
		if len(u.implied) > 0 && u.implied[0].index == i {
			u.findHider(offset, u.implied[0].tokens, inSight)
			u.implied = u.implied[1:]
		}
		if name.Declaration != nil || name.Namespace == "" {
			continue
		}
		k := key{name.Namespace, name.Text}
		e := inSight[k]
		if e != nil && e.scope.end <= offset {
			e = e.innermost(offset)
			inSight[k] = e
		}
		f.resolveName(name, offset, u.scopes[i], e)
	}
	u.scopes = nil
	return u
}

// findHider notes a declaration that, at an offset, hides one of those that some tokens make.
func (u *unit) findHider(offset int, tokens []red.Node, inSight map[key]*entry) {
	for _, token := range tokens {
		d := u.declaredBy(token)
		if d == nil {
			continue
		}
		k := key{d.Namespace, d.Name}
		inSight[k] = inSight[k].innermost(offset)
		if e := inSight[k]; e != nil && e.Declaration != d {
			u.hiders[offset] = e.Declaration
		}
	}
}

// resolveName gives a reference its meaning, given the innermost local entry of its name.
func (f *File) resolveName(name *Name, offset int, around *scope, e *entry) {
	for e != nil && e.scope.depth > around.depth {
		e = e.hides // the name is in a slot outside that scope
	}
	if e == nil {
		e = f.top.find(key{name.Namespace, name.Text}, offset)
	}
	if e != nil && !e.isOutOfReach(around.function) {
		name.Declaration = e.Declaration
	}
	switch {
	case name.Meaning == Unknown:
	case name.Declaration != nil:
		name.Meaning = Declared
		name.Declaration.Unused = name.Declaration.Unused && name.Assigns
	case slices.Contains(around.dynamic, name.Namespace):
		name.Meaning, name.isDynamic = Unknown, true
	case f.desc.IsBuiltin(name.Namespace, name.Text):
		name.Meaning = Builtin
	default:
		name.Meaning = Undeclared
	}
}
