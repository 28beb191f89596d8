package flatlist

// A scanner gives the items of a list their roles, from left to right.
type scanner struct {
	*List
	state
	tangled bool // a directive has stood within a statement
}

// state is what a scanner knows of the statement that it is in.
type state struct {
	previous int // the last item, or -1
	first    int // of the statement

	atStart, atBody, atLabel bool // the next item starts a statement

	ternaries int   // how many await their second token
	cases     []int // the words such as "CASE" that await their end
	inHeader  bool  // braces will end a condition
	opener    int   // the word such as "lambda" that awaits its closer, or -1
	closers   string
	declaring bool // as between "let" and "="
	declares  bool // a comma resumes declaring
}

// enter starts a list from what is known of its brackets in the list outside.
func (s *scanner) enter(outer *List, i int) {
	owner, before := outer.At(i), outer.At(i-1)
	s.Owner, s.InDirective, s.macroParameters = owner, owner.InDirective, outer.parametersAt(i)
	switch {
	case owner.Declared && owner.Context != InType && (owner.Role != Suffix || !owner.Is("[")):
		s.declaring, s.declares = true, true
	case owner.Is("{"):
		s.HoldsStatements = owner.Role != Operand || before.IsArrow() || s.hasSemicolon()
		s.atStart = s.HoldsStatements
	case owner.Role == Clause && before.entry.is(opensLoop) && !s.hasSemicolon():
		s.closers = before.entry.closers
	}
}

func (s *scanner) scan() {
	for i := 0; i < len(s.Items); {
		if s.Items[i].isDirective() {
			i = s.scanDirective(i)
		} else {
			i = s.scanItem(i)
		}
	}
}

// scanItem reads the item at i, or a few that act as one, and returns the index
// of the next.
func (s *scanner) scanItem(i int) int {
	it, next := &s.Items[i], i+1
	it.InDirective = it.InDirective || s.InDirective
	s.noteStart(i)
	it.Declared = s.declaring || s.closers != ""
	if s.before().Role == Member && it.IsWord {
		it.entry = unlisted // a keyword is a name there
	}
	switch {
	case s.closers != "" && isOneOf(it.Text, s.closers):
		s.closeParameters(i)
	case it.Text == ",":
		s.scanComma(it)
	case it.Text == ";":
		it.set(Semicolon, None, None, None)
		s.state = state{opener: -1, atStart: s.HoldsStatements}
	case !it.Node.IsToken() && !it.isLiteral():
		s.scanBrackets(i)
	case it.Text == "<" && s.opensTypeArguments(i):
		next = s.scanTypeArguments(i)
	default:
		s.scanToken(i)
	}
	s.endDeclaration(it, s.At(next))
	s.previous = next - 1
	return next
}

func (s *scanner) before() *Item { return s.At(s.previous) }

func (s *scanner) afterOperand() bool { return s.before().endsOperand() }

func (s *scanner) scanComma(it *Item) {
	level := None
	if s.HoldsStatements {
		level = Assign // as in "a, b = c" and "int a, b = c"
	}
	it.set(Comma, None, level, level)
	it.Enclosed = it.Enclosed || s.opener >= 0
	s.declaring, s.ternaries = s.declaring || s.declares, 0
}

// endDeclaration notes where the names that a word such as "let" declares end.
func (s *scanner) endDeclaration(it, next *Item) {
	isPattern := s.Owner != nil && s.Owner.Declared && it.Declared || next.Text == "=" || isOneOf(next.Text, s.closers)
	hasBody := it.Is("{") && it.Role != Operand && !isPattern
	switch {
	case it.Text == ":" && s.Owner != nil && s.Owner.Is("{") && s.Owner.Declared: // "let {a: b} = c"
	case s.closers != "" && !hasBody:
	case hasBody:
		it.Declared, s.declaring, s.declares, s.closers, s.opener = false, false, false, "", -1
	case it.Role == Clause && it.Text != ":" && len(s.cases) == 0:
		it.Declared, s.declaring, s.declares = false, false, s.Owner != nil && s.Owner.Declared
	case it.Text == "=" || it.Role == Assignment || it.Role == Clause || it.IsArrow():
		it.Declared, s.declaring = false, false
	}
}

// openParameters starts the variables of a loop or the parameters of a lambda.
func (s *scanner) openParameters(i int) {
	if closers := s.Items[i].entry.closers; closers != "" && s.closers == "" {
		s.opener, s.closers = i, closers
	}
}

func (s *scanner) closeParameters(i int) {
	if s.opener >= 0 {
		s.Items[s.opener].partner = int32(i)
	}
	role := Clause
	if s.At(s.opener).Role == Prefix {
		role = Prefix
	}
	s.Items[i].set(role, Loose, Attached, Assign)
	s.Items[i].Declared, s.opener, s.closers = false, -1, ""
}

func (s *scanner) scanBrackets(i int) {
	it, before := &s.Items[i], s.before()
	switch {
	case it.Is("{"):
		s.scanBraces(it)
	case it.Is("(") && before.Role == Clause && before.entry.is(header):
		it.set(Clause, None, Attached, None)
		s.atStart, s.atBody = s.HoldsStatements, true
	case s.afterOperand() || before.Role == Member:
		it.set(Suffix, Primary, Primary, Attached)
	case it.Is("(") && s.isCast(i):
		it.set(Prefix, s.cast, Primary, s.cast)
	case it.Is("(") && s.At(i+1).Is("(") && s.mayBeCast(it):
		it.set(Operand, s.cast, Primary, Attached)
	default:
		it.set(Operand, Primary, Primary, Attached)
	}
}

func (s *scanner) scanBraces(it *Item) {
	before := s.before()
	endsRange := before.TakesRight > Assign && before.Role != Assignment // "for a in 1.. {"
	endsHeader := s.inHeader && !s.declaring && (s.afterOperand() || before.IsHeader() || endsRange)
	switch {
	case endsHeader || it.IsBody || it.StartsStatement && s.isBlock(it):
		it.set(Block, None, Operator, None)
		s.inHeader, s.atStart = false, s.HoldsStatements
	case s.afterOperand() || s.declaring || s.openingAngle(s.previous) >= 0:
		it.set(Suffix, Loose, Attached, Attached)
	default:
		it.set(Operand, Loose, Primary, Attached)
	}
}

// isBlock reports whether braces at the start of a statement are one. Those that
// start a pattern or a template could as well be a value.
func (s *scanner) isBlock(it *Item) bool {
	if !s.IsFragment || it != &s.Items[0] {
		return true
	}
	for n := range it.Node.Slot(1).Children() {
		if n.IsToken() && n.Text() == ";" {
			return true
		}
	}
	return false
}

// opensTypeArguments reports whether the "<" at i is that of "f<T>(x)",
// "A<T>::b", "a.<T>f()" or "a as B<T>".
func (s *scanner) opensTypeArguments(i int) bool {
	end := int(s.Items[i].partner)
	if end == 0 || s.openingAngle(end) != i {
		return false
	}
	after := s.At(end + 1)
	return s.before().Role == Member || s.At(s.startOfType(i-1)-1).IsBeforeType() ||
		s.before().IsName() && (after.Is("(") || after.Is("{") || after.Is("[") || after.entry.is(member))
}

func (s *scanner) scanTypeArguments(i int) int {
	end, role := int(s.Items[i].partner)+1, Suffix
	if s.before().Role == Member && s.At(end).IsWord && s.TypeFirst {
		role = Member
	}
	for j := i; j < end; j++ {
		s.Items[j].set(role, Primary, Attached, Attached)
		s.Items[j].Declared, s.Items[j].InDirective = s.Items[i].Declared, s.Items[i].InDirective
	}
	return end
}
