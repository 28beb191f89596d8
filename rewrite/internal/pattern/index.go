package pattern

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/internal/stored"
	"github.com/holly-syntax/holly/syntax"
)

// An Index tells from a green node which of many patterns may start there. Each reading is filed under
// its kind, and then under the path to one of its tokens and that token's text. So a look-up follows a
// few paths, however many patterns there are. Look-ups are safe for concurrent use.
type Index struct {
	rules    *Rules
	byKind   []*branch // nil where nothing starts
	anywhere []entry   // those that may start at any kind
}

// An entry is a reading, or with no matcher just a kind, and the caller's number for it.
type entry struct {
	number  int
	matcher *matcher
}

// A branch holds the readings whose paths lead through one node.
type branch struct {
	ending []entry // whose paths go no further
	slots  []*fork
	isList bool
}

// A fork holds the readings whose paths go on through one slot, by what must be in it.
type fork struct {
	slot   int
	all    []entry
	byText map[string][]entry
	byKind map[syntax.Kind]*branch
	list   *branch
}

// NewIndex returns an empty index for a language.
func NewIndex(rules *Rules) *Index {
	return &Index{rules: rules, byKind: make([]*branch, len(rules.desc.Kinds))}
}

// AddKind files a number under every node of a kind.
func (x *Index) AddKind(number int, kind syntax.Kind) {
	b := made(&x.byKind[kind])
	b.ending = append(b.ending, entry{number: number})
}

// Add files a number under the nodes at which a reading may start.
func (x *Index) Add(number int, r *Reading) {
	e := entry{number, &matcher{Rules: x.rules, reading: r}}
	t := e.matcher.firstTerm()
	if t.Hole != nil || t.List {
		x.anywhere = append(x.anywhere, e)
		return
	}
	for kind := range syntax.Kind(len(x.byKind)) {
		isToken := kind >= syntax.FirstKind && x.rules.desc.Info(kind).Slots == nil
		switch {
		case kind == t.Kind && t.Parts != nil:
			made(&x.byKind[kind]).add(e, t, x.rules.keyIn(t))
		case x.rules.IsDecorated(kind) || t.Parts == nil && isToken:
			made(&x.byKind[kind]).add(e, t, nil)
		}
	}
}

func made(b **branch) *branch {
	if *b == nil {
		*b = new(branch)
	}
	return *b
}

// keyIn returns the token below t that is likely to be the rarest, of those at a fixed path, or nil.
func (r *Rules) keyIn(t *Term) (key *Term) {
	parts := t.Parts
	switch {
	case t.Flat || t.List && parts[0].extent == wholeList:
		return nil
	case t.List:
		parts = parts[:1]
	}
	for _, part := range parts {
		if part != nil && part.Hole == nil && part.Parts != nil {
			part = r.keyIn(part)
		}
		if r.rarity(part) > r.rarity(key) {
			key = part
		}
	}
	return key
}

// rarity ranks names above operators, and those above other tokens. It is 0 unless
// a match must have a token of the very same text.
func (r *Rules) rarity(t *Term) int {
	if t == nil || t.Hole != nil || t.Text == "" || t.content != nil || t.IsComma() || ignoresCase(r.desc, t.Kind) ||
		strings.ContainsAny(t.Text, "\r\n"+r.Quotes) {
		return 0
	}
	switch info := r.desc.Info(t.Kind); {
	case info.Text == "" || info.Role.Has(syntax.Constant):
		return 2 + len(t.Text)
	case info.Role.Has(syntax.Operator):
		return 2
	default:
		return 1
	}
}

// add files an entry under the path from t down to key.
func (b *branch) add(e entry, t, key *Term) {
	if key == nil {
		b.ending = append(b.ending, e)
		return
	}
	b.isList = t.List
	next := key
	for next.Parent != t {
		next = next.Parent
	}
	f := b.fork(slices.Index(t.Parts, next))
	f.all = append(f.all, e)
	switch {
	case next == key:
		f.byText[key.Text] = append(f.byText[key.Text], e)
	case next.List:
		made(&f.list).add(e, next, key)
	default:
		below := f.byKind[next.Kind]
		f.byKind[next.Kind] = made(&below)
		below.add(e, next, key)
	}
}

func (b *branch) fork(slot int) *fork {
	if i := slices.IndexFunc(b.slots, func(f *fork) bool { return f.slot == slot }); i >= 0 {
		return b.slots[i]
	}
	f := &fork{slot: slot, byText: map[string][]entry{}, byKind: map[syntax.Kind]*branch{}}
	b.slots = append(b.slots, f)
	return f
}

// IsEmptyIn reports whether At finds nothing at n or below it. It recurses as deep as n is.
func (x *Index) IsEmptyIn(n *green.Node) bool {
	var room [8]int
	if x.hasKind(n.Kind()) && len(x.At(room[:0], n)) > 0 {
		return false
	}
	for part := range (*stored.Node)(n).Parts(0) {
		if part.HasTokens() && (!part.IsToken() || x.hasKind(part.Kind())) && !x.IsEmptyIn((*green.Node)(part)) {
			return false
		}
	}
	return true
}

func (x *Index) hasKind(kind syntax.Kind) bool {
	return x.anywhere != nil || int(kind) < len(x.byKind) && x.byKind[kind] != nil
}

// At appends to an empty slice, in order and once each, the numbers of what may start at n.
func (x *Index) At(room []int, n *green.Node) []int {
	found := screened(room, x.anywhere, n)
	if int(n.Kind()) < len(x.byKind) {
		found = x.follow(found, x.byKind[n.Kind()], n, n)
	}
	if len(found) > 1 {
		slices.Sort(found)
		found = slices.Compact(found)
	}
	return found
}

// screened appends the numbers of the entries that may start at a node.
func screened(found []int, entries []entry, start *green.Node) []int {
	for _, e := range entries {
		if e.matcher == nil || e.matcher.mayStartAt(start) {
			found = append(found, e.number)
		}
	}
	return found
}

// follow appends what a branch has for n, which lies on a path from start.
func (x *Index) follow(found []int, b *branch, n, start *green.Node) []int {
	if b == nil {
		return found
	}
	found = screened(found, b.ending, start)
	for _, f := range b.slots {
		child := n.At(f.slot)
		switch r, kind := x.rules, child.Kind(); {
		case child != nil && child.IsToken() && f.list == nil && (!b.isList || r.isCode(n.Kind(), child)):
			found = screened(found, f.byText[child.Lexeme()], start)
		case !child.HasTokens() || child.IsToken() || r.IsDecorated(kind) || r.IsDecorator(kind),
			f.list != nil && !r.isList(child):
			found = screened(found, f.all, start) // the matcher may look past it
		case r.isList(child):
			found = x.follow(found, f.list, child, start)
		default:
			found = x.follow(found, f.byKind[kind], child, start)
		}
	}
	return found
}
