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
	uses    []use    // by name, until they are resolved
	scopes  []*scope // each after the one around it, until the names are resolved

	entries   []*entry
	functions []*scope // in order

	expansions map[int][2]string // by the offset of a name: its parser.Binding.Before and After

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

type key struct{ namespace, name string }

// A use is what it takes to look up a name.
type use struct {
	key
	sorts  uint8
	around *scope // the innermost that it lies in
	taker  *scope // the one that it declares in, if it does
}

// mayBeHidden reports whether a wildcard lies between a use and the entry that it means, which may be nil.
func (u *use) mayBeHidden(e *entry) bool {
	s := u.around.withWildcard
	return s != nil && s.wildcard == u.namespace && (e == nil || e.scope.depth < s.depth && !e.Implicit)
}

// An entry puts a declaration in sight, from an offset to the end of a scope.
type entry struct {
	*Declaration // nil if the scope says that the name is the top level's
	key          key
	scope        *scope
	from         int
	hides        *entry // the one of the same name that was in sight before it
}

// isSeenBy reports whether a use may mean e, given that it lies in the text of e's scope.
func (e *entry) isSeenBy(u *use) bool {
	switch {
	case !e.scope.contains(u.around):
		return false // the use is in a slot outside
	case e.scope.Shallow:
		home := u.around.takerOf(u.namespace)
		return home == e.scope || home.isBetween && home.parent.takerOf(u.namespace) == e.scope
	default:
		return u.sorts == 0 || e.Declaration == nil || e.Sorts == 0 || e.Sorts&u.sorts != 0
	}
}

// isOutOfReach reports whether e is the target of a jump outside the given function.
func (e *entry) isOutOfReach(function *scope) bool {
	return e.key.namespace == syntax.Jumps && e.scope.depth < function.depth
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

	sharedWith map[string]string // by namespace, as in parser.Binding
}

func (f *File) topLevel() *topLevel {
	if f.top != nil {
		return f.top
	}
	s := &scope{Scope: new(syntax.Scope), node: f.root, end: f.root.FullSpan().End}
	s.function = s
	f.top = &topLevel{scope: s, byKey: map[key][]*entry{}, byOffset: map[int]*Declaration{}}
	f.top.sharedWith = map[string]string{}
	w := newWalker(f, nil)
	w.walk(f.root)
	f.top.entries = w.entries
	for _, e := range inOrderOfSight(w.entries) {
		f.top.byKey[e.key] = append(f.top.byKey[e.key], e)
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
	number(u.scopes)

	ahead, inSight := u.entries, map[key]*entry{}
	for i := range u.names {
		name, offset := &u.names[i], int(u.offsets[i])
		for ; len(ahead) > 0 && ahead[0].from <= offset; ahead = ahead[1:] {
			e := ahead[0]
			e.hides = inSight[e.key].innermost(e.from)
			inSight[e.key] = e
		}
		if len(u.implied) > 0 && u.implied[0].index == i {
			u.findHider(offset, u.implied[0].tokens, inSight)
			u.implied = u.implied[1:]
		}
		if name.Declaration != nil && !name.Binds || name.Namespace == "" {
			continue
		}
		use := &u.uses[i]
		e := inSight[use.key]
		if e != nil && e.scope.end <= offset {
			e = e.innermost(offset)
			inSight[use.key] = e
		}
		e = f.lookUp(use, offset, e)
		if name.Declaration != nil {
			u.completeBinder(name, offset, use, e)
		} else {
			f.resolveName(name, offset, use, e)
		}
	}
	u.uses, u.scopes = nil, nil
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

// lookUp returns the entry that a use means, given the innermost local one of its name, or nil.
func (f *File) lookUp(use *use, offset int, e *entry) *entry {
	for e != nil && !e.isSeenBy(use) {
		e = e.hides
	}
	if e == nil || e.Declaration == nil {
		e = f.top.find(use.key, offset)
	}
	if e == nil || !e.isSeenBy(use) || e.isOutOfReach(use.around.function) {
		return nil
	}
	return e
}

// resolveName gives a reference its meaning, given the entry that it means.
func (f *File) resolveName(name *Name, offset int, use *use, e *entry) {
	if e != nil && e.scope.Shallow {
		name.mayBeTopLevel = true
		if offset < e.valueFrom {
			e = f.top.find(use.key, offset)
		}
	}
	if e != nil {
		name.Declaration = e.Declaration
		name.isDeferred, name.function = e.scope.function != use.around.function, use.around.function
		name.Early = offset < e.valueFrom && !name.Assigns && !name.isDeferred
	}
	switch {
	case name.Meaning == Unknown:
	case use.mayBeHidden(e):
		name.Meaning = Unknown
	case name.Declaration != nil:
		name.Meaning = Declared
		name.Declaration.Unused = name.Declaration.Unused && name.Assigns
	case slices.Contains(use.around.dynamic, name.Namespace):
		name.Meaning, name.isDynamic = Unknown, true
	case f.desc.IsBuiltin(name.Namespace, name.Text):
		name.Meaning = Builtin
	case f.top.scope.wildcard == name.Namespace:
		name.Meaning = Unknown
	default:
		name.Meaning = Undeclared
	}
}

// completeBinder sees to a token of a merged declaration, given the entry that is in sight of it.
func (u *unit) completeBinder(name *Name, offset int, use *use, e *entry) {
	if e == nil {
		return
	}
	if e.Declaration != name.Declaration && (use.taker.depth < e.scope.depth || use.namespace == syntax.Jumps) {
		u.hiders[offset] = e.Declaration
	}
	name.isFixed = name.isFixed || use.mayBeHidden(e)
	name.Early = offset < name.Declaration.valueFrom && !name.Assigns
	name.mayBeTopLevel = use.taker.Shallow && !name.Assigns
}
