// Package check proves that a lexer's tables mean what its rules say. It shares
// no code with the construction of those tables, and works by another method:
// partial derivatives of the expressions.
//
// A certificate is a list of texts. Each gives a pair: what remains of the
// rules after that text, and the state of the tables after it. The check is
// that these pairs include every start, agree on the winner, and lead only to
// each other on every character. By induction on the input, rules and tables
// then agree on the winner of every prefix of every text, and so on the longest
// match.
package check

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"sort"
	"unicode/utf8"
)

// A Rule is what the spec says.
type Rule struct {
	Regexp   *syntax.Regexp // nil for a rule that the tables do not hold
	Exact    bool           // a literal or a keyword, which beats a pattern
	YieldsTo []int
}

// A Start is a set of rules that apply together, and its state in the tables.
type Start struct {
	Rules []int
	State uint16
}

// Tables is what is checked. Every index in it must be in range.
type Tables struct {
	Classes  int
	Bytes    []uint16
	Firsts   []rune
	Runes    []uint16
	Next     []uint16
	Winners  []int
	Keywords []int
}

// A Witness is the text of witness From followed by Char or, if From is
// negative, the empty text at start -From-1.
type Witness struct {
	From int
	Char rune
}

type pair struct {
	heads []int
	state uint16
}

func (p pair) key() string { return fmt.Sprint(p.state, p.heads) }

type checker struct {
	Tables
	terms
	rules []Rule
}

// Check returns nil only if the tables are right for all inputs.
func Check(rules []Rule, starts []Start, tables Tables, certificate []Witness) error {
	c := checker{tables, terms{number: map[term]int{}}, rules}
	pairs := make([]pair, len(certificate), len(certificate)+1)
	for i, w := range certificate {
		switch {
		case w.From >= i || w.From < -len(starts) || !utf8.ValidRune(w.Char):
			return errors.New("the certificate is malformed")
		case w.From < 0:
			pairs[i] = c.root(starts[-w.From-1])
		default:
			pairs[i] = c.derive(pairs[w.From], w.Char)
		}
	}
	pairs = append(pairs, pair{})
	known := map[string]bool{}
	for _, p := range pairs {
		known[p.key()] = true
	}

	for _, s := range starts {
		if !known[c.root(s).key()] {
			return fmt.Errorf("start state %d is not certified", s.State)
		}
	}
	letters := c.letters()
	for _, p := range pairs {
		if want, got := c.winner(p.heads), c.Winners[p.state]; got != want {
			return fmt.Errorf("state %d has winner %d, and the rules say %d", p.state, got, want)
		}
		for _, r := range letters {
			if next := c.derive(p, r); (next.state != 0 || len(next.heads) > 0) && !known[next.key()] {
				return fmt.Errorf("the move from state %d on %q is not certified", p.state, r)
			}
		}
	}
	for _, s := range starts {
		for _, i := range s.Rules {
			if slices.Contains(c.Keywords, i) && !c.findsKeyword(c.first(i), []uint16{s.State}) {
				return fmt.Errorf("the keyword of rule %d is looked up, but no pattern wins on it", i)
			}
		}
	}
	return nil
}

func (c *checker) class(r rune) uint16 {
	if r < utf8.RuneSelf {
		return c.Bytes[r]
	}
	return c.Runes[sort.Search(len(c.Firsts), func(i int) bool { return c.Firsts[i] > r })-1]
}

func (c *checker) move(state uint16, r rune) uint16 {
	return c.Next[int(state)*c.Classes+int(c.class(r))]
}

func (c *checker) first(rule int) int {
	return c.intern(term{rule: rule, re: c.rules[rule].Regexp, rest: c.intern(term{rule: rule})})
}

func (c *checker) root(s Start) pair {
	var firsts []int
	for _, i := range s.Rules {
		if c.rules[i].Regexp != nil && !slices.Contains(c.Keywords, i) {
			firsts = append(firsts, c.first(i))
		}
	}
	return pair{c.unfold(firsts), s.State}
}

func (c *checker) derive(p pair, r rune) pair {
	heads := c.unfold(c.after(p.heads, r))
	ended := c.ended(heads)
	heads = slices.DeleteFunc(heads, func(n int) bool {
		return slices.ContainsFunc(ended, func(rule int) bool {
			return slices.Contains(c.rules[c.all[n].rule].YieldsTo, rule)
		})
	})
	return pair{heads, c.move(p.state, r)}
}

// ended returns the rules that have matched, in ascending order.
func (c *checker) ended(heads []int) []int {
	var rules []int
	for _, n := range heads {
		if t := c.all[n]; t.re == nil {
			rules = append(rules, t.rule)
		}
	}
	slices.Sort(rules)
	return rules
}

func (c *checker) winner(heads []int) int {
	ended := c.ended(heads)
	if len(ended) == 0 {
		return -1
	}
	return ended[max(0, slices.IndexFunc(ended, func(i int) bool { return c.rules[i].Exact }))]
}

// findsKeyword reports whether a pattern wins on every spelling of what remains
// of a keyword, from each of the states. Then leaving the keyword out of the
// tables changes the length of no match, and looking it up gives the winner.
func (c *checker) findsKeyword(remains int, states []uint16) bool {
	head := c.unfold([]int{remains})
	if len(c.ended(head)) > 0 {
		return !slices.ContainsFunc(states, func(s uint16) bool {
			return c.Winners[s] < 0 || c.rules[c.Winners[s]].Exact
		})
	}
	var next []uint16
	for r := range rune(utf8.RuneSelf) {
		for _, remains = range c.after(head, r) {
			for _, s := range states {
				next = append(next, c.move(s, r))
			}
		}
	}
	slices.Sort(next)
	return len(next) > 0 && c.findsKeyword(remains, slices.Compact(next))
}

// letters returns characters that stand for all: any other has the same class
// as one of them, and is read by the same leaves of the expressions.
func (c *checker) letters() []rune {
	edges := append([]rune{0xE000}, c.Firsts...) // 0xE000 follows the surrogates
	var leaves []*syntax.Regexp
	var letters []rune // these stand for themselves
	visited := map[*syntax.Regexp]bool{}
	var visit func(re *syntax.Regexp)
	visit = func(re *syntax.Regexp) {
		if re == nil || visited[re] {
			return
		}
		visited[re] = true
		for i, r := range re.Rune {
			if re.Op == syntax.OpLiteral {
				letters = append(letters, cases(re, i)...)
			} else {
				edges = append(edges, r, r+1)
			}
		}
		if re.Op == syntax.OpCharClass {
			leaves = append(leaves, re)
		}
		for _, sub := range re.Sub {
			visit(sub)
		}
	}
	for _, r := range c.rules {
		visit(r.Regexp)
	}
	for r := range rune(utf8.RuneSelf) {
		letters = append(letters, r)
	}
	alone := map[rune]bool{}
	for _, r := range letters {
		alone[r], edges = true, append(edges, r, r+1)
	}
	slices.Sort(edges)

	var chosen []rune
	signatures := map[string]bool{}
	for _, r := range slices.Compact(edges) {
		if !utf8.ValidRune(r) {
			continue
		}
		signature := fmt.Append(nil, c.class(r), ":")
		for i, leaf := range leaves {
			if reads(leaf, 0, r) {
				signature = fmt.Append(signature, i, ",")
			}
		}
		if alone[r] {
			chosen = append(chosen, r)
		} else if !signatures[string(signature)] {
			signatures[string(signature)], chosen = true, append(chosen, r)
		}
	}
	return chosen
}
