package lexer

import (
	"slices"
	"unicode/utf8"
)

// A prefix is a node of the trie of keywords. Nil stands for a text that starts
// none of them.
type prefix struct {
	size  int
	rules []*rule // the keywords that start with it
	next  map[byte]*prefix
}

// untracked stands for every prefix that the trie has no room for.
var untracked = &prefix{}

// trie returns the keywords' trie, with as many levels as fit in about the given
// number of nodes.
func (t *keywordTable) trie(room int) *prefix {
	if len(t.rules) == 0 {
		return nil
	}
	root := &prefix{rules: t.rules}
	for level := []*prefix{root}; len(level) > 0; {
		var below []*prefix
		for _, p := range level {
			below = append(below, p.grow()...)
		}
		room -= len(below)
		if room < 0 {
			for _, p := range level {
				for c := range p.next {
					p.next[c] = untracked
				}
			}
			break
		}
		level = below
	}
	return root
}

// grow gives p its children, and returns them.
func (p *prefix) grow() (children []*prefix) {
	var byByte [utf8.RuneSelf][]*rule
	for _, r := range p.rules {
		if p.size < len(r.Keyword) {
			c := r.Keyword[p.size]
			byByte[c] = append(byByte[c], r)
			if r.Fold && isLetter(c) {
				byByte[c^caseBit] = append(byByte[c^caseBit], r)
			}
		}
	}
	p.next = map[byte]*prefix{}
	for c, rules := range byByte {
		switch other := p.next[byte(c)^caseBit]; {
		case len(rules) == 0:
		case other != nil && slices.Equal(other.rules, rules):
			p.next[byte(c)] = other
		default:
			p.next[byte(c)] = &prefix{size: p.size + 1, rules: rules}
			children = append(children, p.next[byte(c)])
		}
	}
	return children
}

// spelling reports whether the next byte can change p.
func (p *prefix) spelling() bool { return p != nil && p != untracked }

func (p *prefix) after(c byte) *prefix {
	if p.spelling() {
		return p.next[c]
	}
	return p
}

// winner returns the keyword that p spells, or else otherwise, or nil if that
// takes a look-up.
func (p *prefix) winner(otherwise *rule) *rule {
	if p == untracked {
		return nil
	}
	if p != nil {
		if i := slices.IndexFunc(p.rules, func(r *rule) bool { return len(r.Keyword) == p.size }); i >= 0 {
			return p.rules[i]
		}
	}
	return otherwise
}
