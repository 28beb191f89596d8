package flatlist

import "github.com/holly-syntax/holly/syntax"

// scanToken gives a role to a token that is no separator, or to a string with
// code in it.
func (s *scanner) scanToken(i int) {
	it := &s.Items[i]
	switch {
	case s.afterOperand() && s.scanAfterOperand(i):
	case !s.afterOperand() && s.scanBeforeOperand(i):
	case s.scanAnywhere(i):
	case it.IsWord && it.Text[0] != '\'' || it.isLiteral(): // a lifetime, as in "&'a [u8]", is no operand
		it.set(Operand, Primary, Primary, Attached)
	default:
		it.set(Unknown, None, Attached, Attached)
	}
}

// scanAfterOperand reports whether the token at i goes on with an expression.
func (s *scanner) scanAfterOperand(i int) bool {
	it, next := &s.Items[i], s.At(i+1)
	switch e := it.entry; {
	case e.is(optional) && (e.loosest == None || it.touches(next) && (next.entry.is(member) || next.Is("["))):
		it.set(Member, Chain, Chain, Attached)
	case e.is(closesTernary) && s.ternaries > 0:
		s.ternaries--
		s.setInfix(it, s.entries[s.Ternary.Open])
	case e.is(postfix):
		it.set(Suffix, Primary, Primary, Attached)
	case e.is(dependent): // "sum(a) OVER w"
		it.set(Suffix, Primary, Attached, Attached)
	case e.loosest != None:
		s.scanInfix(i)
	case it.IsWord && e.prefix != None && next.IsWord && next.entry.loosest != None: // "not in"
		s.setInfix(it, next.entry)
	case it.isLiteral() && !it.Node.Info().Role.Has(syntax.Number) && s.before().isLiteral():
		it.set(Suffix, Primary, Attached, Attached) // strings in a row
	default:
		return false
	}
	return true
}

func (s *scanner) setInfix(it *Item, e *entry) { it.set(Infix, e.loosest, e.tightest, e.tightest) }

func (s *scanner) scanInfix(i int) {
	it := &s.Items[i]
	s.setInfix(it, it.entry)
	switch before := s.before(); {
	case it.entry.is(opensTernary):
		s.ternaries++
	case it.entry.is(beforeType):
		it.TakesRight = Attached
	case it.entry.prefix != None && before.Role == Operand && before.Is("(") && s.mayBeCast(before):
		it.TakesLeft, it.TakesRight = Attached, s.cast // "(a) - b" may be a cast of "-b"
	}
}

// scanBeforeOperand reports whether the token at i starts an expression, or is
// the second word of an operator.
func (s *scanner) scanBeforeOperand(i int) bool {
	it, before := &s.Items[i], s.before()
	secondWord := it.IsWord && before.IsWord && before.Role == Infix
	switch e := it.entry; {
	case secondWord && e.loosest != None: // "not in"
		s.scanInfix(i)
	case secondWord && e.prefix != None && e.prefix < before.Level: // "is not"
		s.setInfix(it, before.entry)
	case e.is(opensLambda):
		it.set(Prefix, Loose, Primary, Assign)
		s.openParameters(i)
	case e.is(beforeType) && e.loosest == None: // "new"
		it.set(Prefix, Primary, Primary, Attached)
	case e.prefix != None:
		it.set(Prefix, e.prefix, Primary, e.prefix)
	case e.is(postfix): // at the start of a pattern or a template
		it.set(Suffix, Primary, Primary, Attached)
	default:
		return false
	}
	return true
}

// scanAnywhere reports whether the token at i is one that means the same whatever
// stands before it.
func (s *scanner) scanAnywhere(i int) bool {
	it := &s.Items[i]
	switch e := it.entry; {
	case e.is(member):
		it.set(Member, Primary, Primary, Attached)
	case e.is(arrow):
		it.set(Infix, Loose, Attached, Assign)
		if s.BareHeaders != "" {
			s.markArm(i)
		}
	case e.is(assignment):
		it.set(Assignment, Assign, s.cast, Assign)
		if and := s.entries[s.Conditions]; and != nil && s.inHeader && s.declaring {
			it.TakesRight = and.tightest
		}
	case it.Text == ":":
		s.scanColon(i)
	case e.is(opensCase):
		it.set(Prefix, Primary, Primary, Assign)
		s.cases = append(s.cases, i)
	case e.is(closesCase) && len(s.cases) > 0:
		it.set(Suffix, Primary, Assign, Attached)
		s.Items[s.cases[len(s.cases)-1]].partner = int32(i)
		s.cases = s.cases[:len(s.cases)-1]
	case e.is(dependent) && !e.is(header) && (s.At(i+1).Is("(") || s.At(i+1).entry.is(member)):
		it.set(Operand, Primary, Primary, Attached) // "import(a)" declares nothing
	case e.is(declarer) && s.before().Text == "*": // "*const T"
		it.set(Prefix, s.cast, Primary, s.cast)
	case e.is(declarer):
		it.set(Declarer, None, Assign, Attached)
		s.declaring, s.declares = true, true
	case e.is(clause | header | bareHeader | body | label | opensLoop):
		s.scanClause(i)
	default:
		return false
	}
	return true
}

// markArm marks the pattern in "A(b) | C if d => e", given the arrow.
func (s *scanner) markArm(arrow int) {
	from, to := arrow, arrow
	for ; from > 0; from-- {
		it := s.At(from - 1)
		if it.Separates() || it.IsArrow() || it.Role == Block || it.Is("{") && s.At(from-2).IsArrow() {
			break
		}
		if it.IsHeader() {
			to, s.inHeader, s.Items[arrow].TakesLeft = from-1, false, Assign
		}
	}
	for i := from; i < to; i++ {
		s.Items[i].Declared = true
	}
}
