package lower

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// An operatorNode is a member of a union that holds operators.
type operatorNode struct {
	member   *model.Expr
	parts    []*model.Expr // less a left operand
	isPrefix bool
	hasRight bool
	operator *model.Expr // the parts less a right operand too
	entries  []model.Operator
}

// table matches the operators of a union with the members that hold them.
func (l *lowerer) table(union *model.Rule) *Table {
	t := &Table{Rule: union}
	l.tables[union], l.program.Tables = t, append(l.program.Tables, t)
	mistakes := len(l.Mistakes)
	c := context{rule: union, after: l.then(l.facts[union].body.Items[1], l.end(union))}
	nodes, operands := l.sortMembers(union)
	for i := range nodes {
		l.findEntries(union, nodes, i)
	}
	for _, n := range nodes {
		l.addOperators(t, n, c)
	}
	for _, op := range union.Operators {
		holds := func(n operatorNode) bool {
			return slices.ContainsFunc(n.entries, func(e model.Operator) bool { return e.Span == op.Span })
		}
		if !slices.ContainsFunc(nodes, holds) && len(l.Mistakes) == mistakes {
			l.Addf(op.Span, "no member of %s has %s as an operator in this position", union.Name, op.Token)
		}
	}
	slices.SortStableFunc(t.Operators, func(a, b Operator) int { return cmp.Or(b.length-a.length, a.Level-b.Level) })
	l.checkOverlaps(t)
	if l.nullable(l.facts[union].body) {
		l.Addf(union.Span, "an operand of %s may be empty", union.Name)
	}
	t.Operand = l.funcFor(union, "Operand", l.union(operands, c))
	return t
}

// sortMembers tells the members of a union that hold operators from its operands.
func (l *lowerer) sortMembers(union *model.Rule) (nodes []operatorNode, operands []*model.Expr) {
	var prefixes syntax.KindSet
	for _, op := range union.Operators {
		if op.Fixity == parser.Prefix {
			prefixes = prefixes.With(op.Token.Kind)
		}
	}
	for _, member := range l.facts[union].members {
		n := operatorNode{member: member, parts: nodeParts(member)}
		n.hasRight = n.parts != nil && calls(n.parts[len(n.parts)-1], union)
		switch {
		case startsWith(member, union):
			n.parts = n.parts[1:]
			n.hasRight = n.hasRight && len(n.parts) > 1
		case n.hasRight && !isEmpty(common(l.first(n.parts[0]), prefixes)):
			n.isPrefix = true
		default:
			if both := common(l.first(member), prefixes); !isEmpty(both) && !l.mayYield(union, both) {
				l.Addf(member.Span, "%s may start with %s, which is a prefix operator of %s",
					member, l.Token(lowest(both)), union.Name)
			}
			operands = append(operands, member)
			continue
		}
		n.operator = sequenceOf(n.parts[0].Span, n.parts)
		if n.hasRight {
			n.operator.Items = n.operator.Items[:len(n.parts)-1]
		}
		nodes = append(nodes, n)
	}
	return nodes, operands
}

// mayYield reports whether the prefix operators that start with some tokens all have a condition.
func (l *lowerer) mayYield(union *model.Rule, kinds syntax.KindSet) bool {
	return !slices.ContainsFunc(l.facts[union].members, func(member *model.Expr) bool {
		parts := nodeParts(member)
		return parts != nil && !startsWith(member, union) && calls(parts[len(parts)-1], union) &&
			!isEmpty(common(l.first(parts[0]), kinds)) && !member.Try && member.When == ""
	})
}

// findEntries gives nodes[i] the entries of its union's table. An entry of one token goes
// to a node that has none of several, if there is such a node.
func (l *lowerer) findEntries(union *model.Rule, nodes []operatorNode, i int) {
	n := &nodes[i]
	if l.nullable(n.operator) {
		l.Addf(n.operator.Span, "the operator of %s cannot be optional", n.member.Rule.Name)
		return
	}
	kinds, all := l.ownFirst(n.operator), l.first(n.operator)
	for _, op := range union.Operators { // a token that it splits, as "<<" for "<", if that is listed too
		if n.member.Try && op.Fixity == parser.Postfix && all.Has(op.Token.Kind) {
			kinds = kinds.With(op.Token.Kind)
		}
	}
	for kind := range kinds.All() {
		long, short := l.entriesAt(union, *n, kind)
		isRival := func(other operatorNode) bool {
			otherLong, otherShort := l.entriesAt(union, other, kind)
			return otherLong == nil && otherShort != nil
		}
		if long == nil || !slices.ContainsFunc(nodes, isRival) {
			long = append(long, short...)
		}
		if long == nil {
			l.Addf(n.operator.Span, `%s has no precedence: add it to "operators %s"`, l.Token(kind), union.Name)
			return
		}
		n.entries = append(n.entries, long...)
	}
}

// ownFirst is first without the tokens that are only split or read again.
func (l *lowerer) ownFirst(e *model.Expr) (kinds syntax.KindSet) {
	for _, m := range l.moves([]*path{l.then(e, nil)}, nil, l.first(e)) {
		if m.take.Reading.Kind != syntax.None {
			m.accepts = syntax.SetOf(m.take.Token.Kind)
		}
		kinds = kinds.Union(m.accepts)
	}
	return kinds
}

// entriesAt returns the entries that start with a token and that a node can have: those of
// several tokens, and one of that token alone.
func (l *lowerer) entriesAt(union *model.Rule, n operatorNode, kind syntax.Kind) (long, short []model.Operator) {
	for _, op := range union.Operators {
		switch {
		case op.Token.Kind != kind || (op.Fixity == parser.Prefix) != n.isPrefix || l.along(n.operator, op) == nil:
		case len(op.Rest) > 0:
			long = append(long, op)
		case short == nil || op.IsInfix() == n.hasRight:
			short = []model.Operator{op}
		}
	}
	return long, short
}

// along returns where each token of an entry must stand for e to take it, or nil if e cannot.
func (l *lowerer) along(e *model.Expr, op model.Operator) (positions []model.Position) {
	paths := []*path{l.then(e, nil)}
	for _, token := range append([]*model.Token{op.Token}, op.Rest...) {
		moves := l.moves(paths, nil, syntax.SetOf(token.Kind))
		moves = slices.DeleteFunc(moves, func(m move) bool { return !m.accepts.Has(token.Kind) })
		if len(moves) == 0 {
			return nil
		}
		position := model.Touching
		paths = nil
		for _, m := range moves {
			paths, position = append(paths, m.next...), min(position, m.position)
		}
		positions = append(positions, position)
	}
	return positions
}

// addOperators adds the entries of a node to a table.
func (l *lowerer) addOperators(t *Table, n operatorNode, c context) {
	node := n.member.Rule
	c.rule, c.known = node, l.first(n.operator)
	if !n.isPrefix {
		c.before = node.Body.Items[:1]
	}
	funcs := map[int]*Func{} // by how many parts they parse
	for _, op := range n.entries {
		own, inner := n.parts, c
		switch {
		case op.Fixity == parser.Postfix:
		case !n.hasRight:
			l.Addf(op.Span, "%s is postfix, since %s does not end with %s", op.Token, node.Name, t.Rule.Name)
			return
		case node.Flags != model.FlagChange{} || node.Body.Flags != model.FlagChange{}:
			l.Addf(node.Span, "%s ends with an operand, so put @without and @allow on its other parts", node.Name)
			return
		default:
			own, inner.after = n.operator.Items, l.then(n.parts[len(n.parts)-1], c.after)
		}
		if _, done := funcs[len(own)]; !done {
			funcs[len(own)] = l.operatorFunc(n, sequenceOf(node.Span, own), inner)
		}
		entry := Operator{
			Operator: parser.Operator{Token: op.Token.Kind, Fixity: op.Fixity, Level: op.Level, Node: node.Kind},
			Func:     funcs[len(own)], When: l.condition(n, op, funcs[len(own)], c.after), Check: node.Check,
			span: n.operator.Span, length: 2 * len(op.Rest),
		}
		entry.Strict = node.Strict
		if node.AtMost != nil {
			entry.AtMost = t.Rule.LevelOf(node.AtMost)
		}
		if entry.When != nil {
			entry.length++
		}
		t.Operators = append(t.Operators, entry)
	}
}

// operatorFunc returns the function for the parts of an operator, or nil if it only takes a token.
func (l *lowerer) operatorFunc(n operatorNode, parts *model.Expr, c context) *Func {
	node := n.member.Rule
	steps := flagged(node.Flags, flagged(node.Body.Flags, l.body(node, parts, c)))
	if len(steps) == 1 && steps[0].Op == Bump && !n.member.Try {
		return nil
	}
	return l.funcFor(node, "Operator", steps)
}

// condition returns a decision whose arm 0 says that an entry applies, or nil if its first token does.
func (l *lowerer) condition(n operatorNode, op model.Operator, f *Func, after *path) *Decision {
	o, no := Outcome{}, Outcome{Arm: 1}
	switch {
	case n.member.Try && (n.isPrefix || l.hasRival(n, op.Token.Kind, after)):
		o = tested(Test{Fits: l.tried(f)}, o, no)
	case op.Token.Contextual && len(op.Rest) == 0 && !n.isPrefix && l.hasRival(n, op.Token.Kind, after):
		// It may be a name that follows the expression, unless the rest of the node comes next.
		var rest []*path
		for _, m := range l.moves([]*path{l.through(n.parts, after)}, nil, syntax.SetOf(op.Token.Kind)) {
			rest = append(rest, m.next...)
		}
		if !slices.Contains(rest, after) {
			o = Outcome{Next: &Decision{Cases: []Case{{l.next(rest...).With(syntax.Hole), o}}, Default: 1}}
		}
	}
	if n.member.When != "" {
		o = tested(Test{When: n.member.When}, o, no)
	}
	if flag := n.member.Rule.Flag; flag != 0 {
		o = tested(Test{Allowed: flag}, o, no)
	}
	tokens := append([]*model.Token{op.Token}, op.Rest...)
	for i, position := range slices.Backward(l.along(n.operator, op)) {
		if position != model.Anywhere {
			o = tested(Test{Position: position}, o, no)
		}
		if i > 0 || !o.IsArm() {
			o = Outcome{Next: &Decision{Cases: []Case{{syntax.SetOf(tokens[i].Kind), o}}, Default: 1}}
		}
	}
	return o.Next
}

// hasRival reports whether, after an operand, a token may be anything but the operator of a node.
func (l *lowerer) hasRival(n operatorNode, kind syntax.Kind, after *path) bool {
	own := l.moves([]*path{l.then(n.operator, nil)}, nil, syntax.SetOf(kind))
	return slices.ContainsFunc(l.moves([]*path{after}, nil, syntax.SetOf(kind)), func(m move) bool {
		return m.accepts.Has(kind) && !slices.ContainsFunc(own, func(o move) bool { return o.take == m.take })
	})
}

// checkOverlaps reports an operator that an earlier one always takes the place of.
func (l *lowerer) checkOverlaps(t *Table) {
	for i, op := range t.Operators {
		for _, other := range t.Operators[:i] {
			inSamePlace := (other.Fixity == parser.Prefix) == (op.Fixity == parser.Prefix)
			if other.Token == op.Token && inSamePlace && other.When == nil {
				l.Addf(op.span, `%s is already the operator of %s: list more of one in "operators", as in ("not" "in"), `+
					`or mark its member @try`, l.Token(op.Token), l.Description.KindName(other.Node))
			}
		}
	}
}

// A limit stands for the expressions of a union that have no operator below a level. One
// that is not strict may still start with any prefix operator.
type limit struct {
	union    *model.Rule
	level    int
	isStrict bool
}

// limited returns the steps for an expression that an operator of its own union
// must follow, as "and" follows low in `"between" low:Expr "and" high:Expr`. For
// any other part it returns nil.
func (l *lowerer) limited(e, next *model.Expr) []Step {
	if e.Op != model.Call || e.From != 0 || e.Position != model.Anywhere || l.nullable(next) {
		return nil
	}
	key, rest := limit{union: e.Rule}, l.first(next)
	for _, op := range e.Rule.Operators {
		if op.Fixity != parser.Prefix && len(op.Rest) == 0 && rest.Has(op.Token.Kind) {
			key.level, rest = max(key.level, op.Level+1), model.Minus(rest, syntax.SetOf(op.Token.Kind))
		}
	}
	if key.level == 0 || !isEmpty(rest) {
		return nil
	}
	return flagged(e.Flags, l.expression(key))
}

func (l *lowerer) expression(key limit) []Step {
	if l.limits[key] == nil {
		l.funcOf(key.union) // for the whole table
		l.limits[key] = &Table{Rule: key.union}
		l.program.Tables = append(l.program.Tables, l.limits[key])
	}
	return append(flagged(key.union.Flags, []Step{{Op: Expression, Table: l.limits[key]}}), checked(key.union)...)
}

// fillLimits gives the table of each limit its share of the union's.
func (l *lowerer) fillLimits() {
	for key, t := range l.limits {
		whole := l.tables[key.union]
		t.Operand = whole.Operand
		t.Operators = slices.DeleteFunc(slices.Clone(whole.Operators), func(op Operator) bool {
			return op.Level < key.level && (key.isStrict || op.Fixity != parser.Prefix)
		})
	}
}
