package template

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A NameIndex knows where one tree spells each name, other than as a member, and where it visibly
// changes one. So a question about a capture need not read it, which would be quadratic
// where matches nest. The zero value is ready, and reads the tree at the first question.
type NameIndex struct {
	names            []word           // in order
	spelled, changed map[string][]int // offsets, in order
}

// A word is a token, as the index needs it.
type word struct {
	text            string
	offset          int
	isName, assigns bool
}

func (x *NameIndex) read(anyNode red.Node) {
	if x.spelled != nil {
		return
	}
	x.spelled, x.changed = map[string][]int{}, map[string][]int{}
	words := wordsOf(anyNode.Root())
	for i, w := range words {
		before := words[max(i-1, 0)].text
		if !w.isName || isSelector(before) {
			continue
		}
		x.names, x.spelled[w.text] = append(x.names, w), append(x.spelled[w.text], w.offset)
		if isIncrement(before) || changesName(words[i+1:]) {
			x.changed[w.text] = append(x.changed[w.text], w.offset)
		}
	}
}

func wordsOf(root red.Node) (words []word) {
	for c := root.Cursor(); c.Next(); {
		if c.Green().IsToken() {
			w := word{text: c.Green().Lexeme(), offset: c.Span().Start}
			w.isName = root.Description().Info(c.Kind()).Role.Has(syntax.Identifier)
			w.assigns = isAssignment(w.text) && mayAssign(c.Node().Parent().Info())
			words = append(words, w)
		}
	}
	return words
}

func isSelector(text string) bool  { return text == "." || text == "?." || text == "->" }
func isIncrement(text string) bool { return text == "++" || text == "--" }

func isAssignment(text string) bool {
	return strings.HasSuffix(text, "=") && !slices.Contains([]string{"==", "!=", "===", "!==", "<=", ">="}, text)
}

// mayAssign is false for a kind of node whose "=" is no assignment, such as a keyword argument.
func mayAssign(info *syntax.KindInfo) bool {
	return info.Role.Has(syntax.Flat) || info.Naming != nil && info.Naming.Effect
}

// changesName reports whether the words after a name assign to it or to a member of
// it, or call a method of it, as in "a++", "a.b = 1" and "a.pop()".
func changesName(after []word) bool {
	i := 0
	for i+2 < len(after) && isSelector(after[i].text) {
		i += 2
	}
	return i < len(after) && (after[i].assigns || isIncrement(after[i].text) || i > 0 && after[i].text == "(")
}

// spells reports whether some nodes hold a name.
func (x *NameIndex) spells(nodes []red.Node, name string) bool {
	if len(nodes) == 0 {
		return false
	}
	x.read(nodes[0])
	return hasOffset(x.spelled[name], pattern.Span(nodes))
}

// changedName returns a name that an effect changes and other code reads, or "". It goes through
// the names of the shorter of the two.
func (x *NameIndex) changedName(effect, reader []red.Node) string {
	x.read(effect[0])
	writes, reads := pattern.Span(effect), pattern.Span(reader)
	shorter := writes
	if reads.Len() < writes.Len() {
		shorter = reads
	}
	i, _ := slices.BinarySearchFunc(x.names, shorter.Start, func(w word, offset int) int { return w.offset - offset })
	for ; i < len(x.names) && x.names[i].offset < shorter.End; i++ {
		if name := x.names[i].text; hasOffset(x.changed[name], writes) && hasOffset(x.spelled[name], reads) {
			return name
		}
	}
	return ""
}

func hasOffset(offsets []int, span syntax.Span) bool {
	i, _ := slices.BinarySearch(offsets, span.Start)
	return i < len(offsets) && offsets[i] < span.End
}
