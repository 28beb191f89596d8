package lexer

import (
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/holly-syntax/holly/syntax"
)

// A Lexer is a compiled Spec. It is safe for concurrent use.
type Lexer struct {
	spec         Spec
	tables       Tables
	rules        []rule
	unknown      rule // for what no rule matches
	byKind       [][]*rule
	nodes        []node // by state
	modes        []mode
	contexts     []*context
	usedFlags    uint8 // those that the data of some rule tests or changes
	startsTrivia [256]bool
	separators   func() []string
	slowBytes    atomic.Int64 // about how many it has lexed for want of a fastTable
}

// A rule is a Rule made ready to run.
type rule struct {
	flags        PieceFlags
	keep         uint8 // the flags of the state that a match leaves alone
	simple       bool  // it has no Error, and changes at most flags
	push, change int   // the modes of Push and Switch, or -1
	index        int   // in the spec
	once         bool  // see Rule.endsOnce
	Rule
}

// A node is a state of the automaton, with its classes spelled out as bytes.
type node struct {
	winner   *rule
	keywords bool // some keyword ends here
	next     [256]uint16
}

// Two entries of node.next are not states to go on in.
const (
	dead   = 0
	decode = 0xFFFF // the character must be decoded to find the next state
)

type mode struct {
	name       string
	mask       uint8
	contexts   []*context                  // by flags&mask
	fastTables []atomic.Pointer[fastTable] // by flags&usedFlags
}

// A context holds the rules that apply in one mode under some flags.
type context struct {
	start    uint16
	first    [256]uint16 // as the start node's next, but dead where a matcher starts
	keywords keywordTable
	matchers [][]*rule // by first byte, then one for the end; nil if there are none
}

func (l *Lexer) context(s syntax.LexState) *context {
	m := &l.modes[s.Mode]
	return m.contexts[s.Flags&m.mask]
}

// winner returns the rule for a lexeme that leads to n.
func (c *context) winner(n *node, lexeme string) *rule {
	if n.keywords {
		if r := c.keywords.find(lexeme); r != nil {
			return r
		}
	}
	return n.winner
}

func (l *Lexer) rulesOf(kind syntax.Kind) []*rule {
	if int(kind) >= len(l.byKind) {
		return nil
	}
	return l.byKind[kind]
}

// Spec returns the spec that l was made of. It must not be changed.
func (l *Lexer) Spec() Spec { return l.spec }

// Tables returns the tables that l runs. They must not be changed.
func (l *Lexer) Tables() Tables { return l.tables }

// MayStartTrivia reports whether trivia can start with b, in any state.
func (l *Lexer) MayStartTrivia(b byte) bool { return l.startsTrivia[b] }

// link lays tables out for the engine.
func link(p *resolvedSpec, t Tables) *Lexer {
	l := &Lexer{spec: p.Spec, tables: t, rules: make([]rule, len(p.Rules))}
	l.unknown = newRule(p, Rule{Kind: syntax.Unknown})
	for i, r := range p.Rules {
		if d, ok := p.derived[i]; ok {
			r.Match, r.Starts = d.matcher(&p.Rules[i], i), d.head.Starts(syntax.FirstKind)
		}
		l.rules[i] = newRule(p, r)
		l.rules[i].index = i
		l.usedFlags |= r.If | r.Unless | r.Set | r.Clear | p.Transient
		l.byKind = append(l.byKind, make([][]*rule, max(int(r.Kind)+1-len(l.byKind), 0))...)
		l.byKind[r.Kind] = append(l.byKind[r.Kind], &l.rules[i])
	}
	l.linkNodes()

	type key struct {
		group int
		start uint16
	}
	contexts := map[key]*context{}
	for i, m := range p.modes {
		linked := mode{name: m.name, mask: m.mask, fastTables: make([]atomic.Pointer[fastTable], l.usedFlags+1)}
		for flags, g := range m.groups {
			k := key{g, t.Starts[i][flags]}
			if contexts[k] == nil {
				contexts[k] = l.newContext(p.groups[g], k.start)
				l.contexts = append(l.contexts, contexts[k])
			}
			linked.contexts = append(linked.contexts, contexts[k])
		}
		l.modes = append(l.modes, linked)
	}
	l.startsTrivia = l.startsOf(func(r *rule) bool { return r.Trivia })
	l.startsTrivia[bom[0]] = true
	l.separators = sync.OnceValue(l.findSeparators)
	return l
}

func newRule(p *resolvedSpec, r Rule) rule {
	linked := rule{Rule: r, keep: AllFlags &^ r.Clear, push: p.mode(r.Push), change: p.mode(r.Switch)}
	linked.once = r.endsOnce(p.Transient)
	if r.Trivia {
		linked.flags = Trivia
	} else {
		linked.keep &^= p.Transient
	}
	linked.simple = r.Error == "" && !r.Pop && r.Push == "" && r.Switch == "" && r.Then == nil
	return linked
}

func (l *Lexer) linkNodes() {
	t := &l.tables
	wideClasses := slices.Compact(slices.Sorted(slices.Values(t.Runes)))
	l.nodes = make([]node, len(t.Winners))
	for s := range l.nodes {
		n, row := &l.nodes[s], t.row(uint16(s))
		if i := t.Winners[s]; i >= 0 {
			n.winner = &l.rules[i]
		}
		// Bytes above ASCII need no decoding if all of them lead to one state,
		// and then stay there.
		wide := row[wideClasses[0]]
		if slices.ContainsFunc(wideClasses, func(c uint16) bool { return row[c] != wide || t.row(wide)[c] != wide }) {
			wide = decode
		}
		for b, class := range t.Bytes {
			n.next[b], n.next[utf8.RuneSelf+b] = row[class], wide
		}
	}
}

func (l *Lexer) newContext(group []int, start uint16) *context {
	c := &context{start: start, first: l.nodes[start].next}
	var keywords []*rule
	for _, i := range group {
		r := &l.rules[i]
		if _, ok := slices.BinarySearch(l.tables.Keywords, i); ok {
			keywords = append(keywords, r)
			for _, s := range l.tables.spell(start, &r.Rule) {
				l.nodes[s].keywords = true
			}
		}
		if r.regular() {
			continue
		}
		if c.matchers == nil {
			c.matchers = make([][]*rule, atEnd+1)
		}
		for b := range atEnd {
			if r.startsWith(byte(b)) {
				c.matchers[b], c.first[b] = append(c.matchers[b], r), dead
			}
		}
		if r.AtEnd {
			c.matchers[atEnd] = append(c.matchers[atEnd], r)
		}
	}
	if c.matchers != nil { // after one of these no other token is given, so they come last
		var others, once []*rule
		for _, r := range c.matchers[atEnd] {
			if r.once {
				once = append(once, r)
			} else {
				others = append(others, r)
			}
		}
		c.matchers[atEnd] = append(others, once...)
	}
	c.keywords = newKeywordTable(keywords)
	return c
}

// atEnd is the index in context.matchers for the end of the text.
const atEnd = 256

func (r *rule) startsWith(b byte) bool {
	return r.Starts == AnyByte || slices.Contains([]byte(r.Starts), b)
}

// Starts returns the bytes with which a token of a kind can start, in any state.
func (l *Lexer) Starts(kind syntax.Kind) string {
	var starts []byte
	for b, ok := range l.startsOf(func(r *rule) bool { return r.Kind == kind }) {
		if ok {
			starts = append(starts, byte(b))
		}
	}
	return string(starts)
}

// startsOf returns the bytes with which a match of some rules can start.
func (l *Lexer) startsOf(wanted func(*rule) bool) (starts [256]bool) {
	t := &l.tables
	leads := make([]bool, len(l.nodes)) // by state: it leads to a match
	var found []int
	for s := range l.nodes {
		if r := l.nodes[s].winner; r != nil && wanted(r) {
			leads[s], found = true, append(found, s)
		}
	}
	from := t.predecessors()
	for i := 0; i < len(found); i++ {
		for _, s := range from[found[i]] {
			if !leads[s] {
				leads[s], found = true, append(found, s)
			}
		}
	}
	for _, c := range l.contexts {
		row := t.row(c.start)
		wide := slices.ContainsFunc(t.Runes, func(class uint16) bool { return leads[row[class]] })
		for b, class := range t.Bytes {
			starts[b] = starts[b] || leads[row[class]]
			starts[utf8.RuneSelf+b] = starts[utf8.RuneSelf+b] || wide
		}
	}
	for i := range l.rules {
		r := &l.rules[i]
		for b := 0; wanted(r) && b < len(starts); b++ {
			keyword := r.Keyword != "" && r.Keyword[0]|caseBit == byte(b)|caseBit
			starts[b] = starts[b] || keyword || r.startsWith(byte(b))
		}
	}
	return starts
}

// predecessors returns, for each live state, the states with a transition to it.
func (t *Tables) predecessors() [][]int {
	from := make([][]int, len(t.Winners))
	for i, to := range t.Next {
		if s := i / t.Classes; to != dead && (from[to] == nil || from[to][len(from[to])-1] != s) {
			from[to] = append(from[to], s)
		}
	}
	return from
}
