package flatlist

import (
	"strings"

	"github.com/holly-syntax/holly/syntax"
)

// noteStart finds out whether a statement starts at i, and if so begins it.
func (s *scanner) noteStart(i int) {
	it := &s.Items[i]
	if !s.atStart && !s.endsBefore(it) {
		return
	}
	it.StartsStatement = !it.afterDirective
	it.IsBody, it.AfterLabel = s.atBody, s.atLabel
	s.state = state{previous: -1, opener: -1, first: i}
}

// endsBefore reports whether a statement with no semicolon ends before an item.
func (s *scanner) endsBefore(it *Item) bool {
	if !s.HoldsStatements || it.InDirective && !s.InDirective {
		return false
	}
	return s.before().Is("{") && s.before().Role == Suffix && it.IsWord && it.entry.loosest == None
}

func (s *scanner) scanClause(i int) {
	it := &s.Items[i]
	it.set(Clause, None, Assign, Assign)
	e := it.entry
	if and := s.entries[s.Conditions]; and != nil && e.is(continuation) && s.declares && !s.inHeader {
		it.TakesLeft = and.tightest + 1 // "let a = (b && c) else {…}"
	}
	hasCondition := e.is(header) && s.At(i+1).Is("(")
	if e.is(body) && !hasCondition {
		s.atStart, s.atBody = s.HoldsStatements, true
	}
	if e.is(opensLoop) && !e.is(header) {
		s.openParameters(i)
	}
	s.inHeader = s.inHeader || e.is(bareHeader)
}

// scanColon reads a colon that belongs to no operator.
func (s *scanner) scanColon(i int) {
	s.Items[i].set(Clause, None, Operator, Assign)
	if !s.HoldsStatements {
		return
	}
	first := s.At(s.first)
	s.atLabel = first.entry.is(label) || i == s.first+1 && first.IsWord
	first.isLabel = s.atLabel
	s.atStart, s.atBody = s.atLabel, s.atLabel && !first.entry.is(label) && !first.isKeyword()
}

// scanDirective reads the line for the preprocessor that starts at i, and returns
// the index after it. The statement around goes on as if the line were not there.
func (s *scanner) scanDirective(i int) int {
	end := i + 1
	for end < len(s.Items) && !s.Items[end].AfterLine {
		end++
	}
	for j := i; j < end; j++ {
		s.Items[j].InDirective = true
	}
	outside := s.state
	s.state = state{previous: i, opener: -1, first: i}
	s.Items[i].set(Directive, None, Attached, Assign)
	s.macros = append(s.macros, macro{start: i})
	next := i + 1
	if s.Macro != "" && strings.HasSuffix(s.Items[i].Text, s.Macro) && next < end {
		next = s.scanMacroName(next, end)
	}
	for next < end {
		next = s.scanItem(next)
		s.atStart = false
	}
	s.state = outside
	s.tangled = s.tangled || !s.atStart || s.atBody
	if next < len(s.Items) {
		s.Items[next].afterDirective = s.tangled
	}
	return next
}

// scanMacroName reads the name of a macro and its parameters. The body may be
// put beside any operator.
func (s *scanner) scanMacroName(i, end int) int {
	last := i
	if i+1 < end && s.Items[i+1].Is("(") && s.Items[i].touches(&s.Items[i+1]) {
		last++
		names := map[string]bool{variadic: true}
		for n := range s.Items[last].Node.Slot(1).Children() {
			names[n.Text()] = n.Info().Role.Has(syntax.Identifier)
		}
		s.macros[len(s.macros)-1].parameters = names
	}
	for j := i; j <= last; j++ {
		s.Items[j].set(Declarer, None, Attached, Chain)
		s.Items[j].Declared = true
	}
	s.previous = last
	return last + 1
}

// EndsStatement reports whether the items before an index end a statement, with a
// semicolon or a block of their own.
func (l *List) EndsStatement(to int) bool {
	last := l.At(to - 1)
	switch {
	case !l.HoldsStatements || last.InDirective:
		return false
	case last.Role == Semicolon || last.Role == Block:
		return true
	case to == len(l.Items):
		return last.Is("{")
	default:
		next := l.At(to)
		return next.StartsStatement && (last.Role != Clause || !next.IsBody && !next.AfterLabel)
	}
}
