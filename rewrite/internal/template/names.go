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

	uses                      []use // in order
	spelled, assigned, called offsets
}

// A use is a name with the member that follows it, as in "a.b", or else with the member whole.
type use struct {
	name, member string
	offset       int
}

// These are no member's name.
const whole, anyPart = "", "."

// offsets holds in order, by name and member, those of some uses. Each is under anyPart too.
type offsets map[[2]string][]int

func (o offsets) add(u use) {
	for _, member := range []string{u.member, anyPart} {
		key := [2]string{u.name, member}
		o[key] = append(o[key], u.offset)
	}
}

func (o offsets) has(name, member string, span syntax.Span) bool {
	all := o[[2]string{name, member}]
	i, _ := slices.BinarySearch(all, span.Start)
	return i < len(all) && all[i] < span.End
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
	x.spelled, x.assigned, x.called = offsets{}, offsets{}, offsets{}
	words := wordsOf(anyNode.Root())
	for i, w := range words {
		if !w.isName || isSelector(textAt(words, i-1)) {
			continue
		}
		u := use{w.text, whole, w.offset}
		if isSelector(textAt(words, i+1)) && textAt(words, i+3) != "(" { // a method may use all of it
			u.member = textAt(words, i+2)
		}
		x.uses = append(x.uses, u)
		x.spelled.add(u)
		if isAssigned, isReceiver := changeOf(words, i); isAssigned {
			x.assigned.add(u)
		} else if isReceiver && !x.isModule(w) {
			x.called.add(u)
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

// changeOf reports whether the name at i or a part of it is assigned to, as in "a++" and
// "a[0].b = 1", and whether a method of it is called, as in "a.pop()".
func changeOf(words []word, i int) (isAssigned, isReceiver bool) {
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
	return x.spelled.has(name, anyPart, pattern.Span(nodes))
}

// changedName returns a name that an effect changes and other code reads, or "". A call of a method counts
// only in an expression, since most statements have one. It goes through the names of the shorter code.
func (x *NameIndex) changedName(effect, reader []red.Node) string {
	x.read(effect[0])
	writes, reads := pattern.Span(effect), pattern.Span(reader)
	isName := len(reader) == 1 && reader[0].IsToken() // which means the same thing whatever becomes of its members
	overlaps := func(changed offsets, u use) bool {
		return changed.has(u.name, whole, writes) && x.spelled.has(u.name, anyPart, reads) ||
			!isName && changed.has(u.name, anyPart, writes) && x.spelled.has(u.name, whole, reads) ||
			changed.has(u.name, u.member, writes) && x.spelled.has(u.name, u.member, reads)
	}
	parent := effect[0].Parent()
	isExpression, shorter := !parent.IsList() || !parent.Info().Role.Has(syntax.Statement), writes
	if reads.Len() < writes.Len() {
		shorter = reads
	}
	i, _ := slices.BinarySearchFunc(x.uses, shorter.Start, func(u use, offset int) int { return u.offset - offset })
	for ; i < len(x.uses) && x.uses[i].offset < shorter.End; i++ {
		if u := x.uses[i]; overlaps(x.assigned, u) || isExpression && overlaps(x.called, u) {
			return u.name
		}
	}
	return ""
}
