package template

import (
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// A NameIndex knows where one tree spells each name, other than as a member, and where it visibly
// changes one. So a question about a capture need not read it, which would be quadratic
// where matches nest. The zero value is ready, and reads the tree at the first question.
type NameIndex struct {
	// Scopes, if set, tells the modules from the variables. To call a function of a module does not change it.
	Scopes *scope.File

	names            []word           // in order
	spelled, changed map[string][]int // offsets, in order
}

// A word is a token, as the index needs it.
type word struct {
	text            string
	offset          int
	closer          int // of a "[": how many words on its "]" is
	isName, assigns bool
}

func (x *NameIndex) read(anyNode red.Node) {
	if x.spelled != nil {
		return
	}
	x.spelled, x.changed = map[string][]int{}, map[string][]int{}
	words := wordsOf(anyNode.Root())
	for i, w := range words {
		if !w.isName || isSelector(textAt(words, i-1)) {
			continue
		}
		x.names, x.spelled[w.text] = append(x.names, w), append(x.spelled[w.text], w.offset)
		if isAssigned, isReceiver := useOf(words, i); isAssigned || isReceiver && !x.isModule(w) {
			x.changed[w.text] = append(x.changed[w.text], w.offset)
		}
	}
}

func (x *NameIndex) isModule(w word) bool {
	if x.Scopes == nil {
		return false
	}
	name := x.Scopes.At(w.offset)
	return name.Meaning == scope.Builtin || name.Meaning == scope.Declared && name.Declaration.IsImport()
}

func wordsOf(root red.Node) (words []word) {
	var open []int
	desc := root.Description()
	for c := root.Cursor(); c.Next(); {
		if !c.Green().IsToken() {
			continue
		}
		w := word{text: c.Green().Lexeme(), offset: c.Span().Start}
		w.isName = desc.Info(c.Kind()).Role.Has(syntax.Identifier) || w.text == "this" || w.text == "self"
		switch last := len(open) - 1; {
		case w.text == "[":
			open = append(open, len(words))
		case w.text == "]" && last >= 0:
			words[open[last]].closer, open = len(words)-open[last], open[:last]
		case strings.HasSuffix(w.text, "="):
			w.assigns = isAssignment(c.Node())
		}
		words = append(words, w)
	}
	return words
}

func textAt(words []word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].text
}

func isSelector(text string) bool { return slices.Contains([]string{".", "?.", "->", "::"}, text) }
func isMutator(text string) bool  { return slices.Contains([]string{"++", "--", "<-", "delete"}, text) }

// isAssignment is false for the "=" of a comparison or a keyword argument.
func isAssignment(operator red.Node) bool {
	if parent := operator.Parent().Info(); !parent.Role.Has(syntax.Flat) {
		return parent.Naming != nil && parent.Naming.Effect
	}
	return slices.Contains(strings.Fields(operator.Description().Grouping.Assignments), operator.Text())
}

// useOf reports whether the name at i or a part of it is assigned to, as in "a++" and
// "a[0].b = 1", and whether a method of it is called, as in "a.pop()".
func useOf(words []word, i int) (isAssigned, isReceiver bool) {
	before, after := i-1, i+1
	for after < len(words) && (isSelector(words[after].text) || words[after].closer > 0) {
		after += max(words[after].closer, 1) + 1
	}
	isReceiver = textAt(words, after) == "(" && isSelector(textAt(words, after-2))
	if textAt(words, before) == "*" { // as in "++*p" and "(*p)++"
		before--
		if textAt(words, before) == "(" && textAt(words, after) == ")" {
			before, after = before-1, after+1
		}
	}
	isMutated := isMutator(textAt(words, before)) || isMutator(textAt(words, after))
	return isMutated || after < len(words) && words[after].assigns, isReceiver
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
