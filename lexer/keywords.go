package lexer

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// caseBit is the bit in which the two cases of an ASCII letter differ.
const caseBit = 0x20

func isLetter(b byte) bool { return 'a' <= b|caseBit && b|caseBit <= 'z' }

// canLookUp reports whether a keywordTable can stand in for the rule.
func canLookUp(r *Rule) bool {
	return r.Keyword != "" && len(r.YieldsTo) == 0 &&
		!strings.ContainsFunc(r.Keyword, func(c rune) bool { return c >= utf8.RuneSelf })
}

// A keywordTable is a hash table with linear probing that is at most a quarter
// full. The hash ignores case, so keywords that share a spelling are probed in
// the order of their rules.
type keywordTable struct {
	rules []*rule
	slots []*rule
}

func newKeywordTable(keywords []*rule) keywordTable {
	t := keywordTable{keywords, make([]*rule, 8<<bits.Len(uint(len(keywords))))}
	for _, r := range keywords {
		i := t.home(r.Keyword)
		for t.slots[i] != nil {
			i = (i + 1) & (len(t.slots) - 1)
		}
		t.slots[i] = r
	}
	return t
}

func (t *keywordTable) home(word string) int {
	n := len(word)
	key := uint32(word[0]) | uint32(word[n/2])<<8 | uint32(word[n-1])<<16 | caseBit*0x010101 | uint32(n)<<24
	return int(key*0x9E3779B1>>13) & (len(t.slots) - 1)
}

// find returns the rule of the keyword that word spells, or nil.
func (t *keywordTable) find(word string) *rule {
	for i := t.home(word); t.slots[i] != nil; i = (i + 1) & (len(t.slots) - 1) {
		// At equal lengths, only ASCII folds to ASCII.
		r := t.slots[i]
		if r.Keyword == word || r.Fold && len(word) == len(r.Keyword) && strings.EqualFold(word, r.Keyword) {
			return r
		}
	}
	return nil
}
