package parser

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/syntax"
)

// A Fixity says where an operator stands and how it groups.
type Fixity uint8

// The fixities.
const (
	Left           Fixity = iota // a + b + c is (a + b) + c
	Right                        // a = b = c is a = (b = c)
	Prefix                       // -a
	Postfix                      // a++
	NonAssociative               // a < b < c is a mistake
)

// An Operator is a token that joins operands into a node.
type Operator struct {
	Token  syntax.Kind
	Fixity Fixity
	Level  int // from 1; higher binds tighter

	// Node is the kind of the result, whose slots are the operands and the
	// operator in source order.
	Node syntax.Kind

	// Parse, if set, parses the operator in place of its one token: the
	// arguments of a call, say, or the "? b :" of a conditional.
	Parse func(*Parser)

	// When, if set, reports whether the token is this operator. If it is not, the next
	// in the table with the same token and position is asked, as "is" is after "is not".
	When func(*Parser) bool

	// Check, if set, is given to [Parser.Check] for each result.
	Check func(*green.Node) string

	// AtMost, if set, is the highest level that may follow a postfix operator, as no call may follow "a++".
	AtMost int

	// Strict makes a prefix operator a mistake after a tighter one, as in "a + not b".
	Strict bool

	otherwise *Operator
	highest   int // AtMost, or any level
}

// Operators is a table of operators by precedence.
type Operators struct {
	operand       func(*Parser)
	chains        []*Operator         // the first operator for a token and position; chains[0] is nil
	before, after [maxKind + 1]uint16 // by token, an index into chains
}

// maxKind has all the bits of a token's kind, so that with it an index needs no check.
const maxKind = syntax.MaxTokenKind

// NewOperators returns the table for expressions of the given operators, over
// operands that the rule fills one slot with.
func NewOperators(operand func(*Parser), operators ...Operator) *Operators {
	t := &Operators{operand: operand, chains: []*Operator{nil}}
	for _, op := range operators {
		chain := &t.after[op.Token]
		if op.Fixity == Prefix {
			chain = &t.before[op.Token]
		}
		if *chain == 0 {
			*chain, t.chains = uint16(len(t.chains)), append(t.chains, nil)
		}
		place := &t.chains[*chain]
		for *place != nil && (*place).When != nil {
			place = &(*place).otherwise
		}
		op.highest = cmp.Or(op.AtMost, math.MaxInt)
		*place = &op
	}
	return t
}

// Expression parses operands and operators into one slot. A chain of operators
// that group to the left costs no nesting, however long it is.
func (p *Parser) Expression(t *Operators) { p.expression(t, anyLevel) }

// anyLevel is the lowest level of a whole expression, which may be remembered.
const anyLevel = -1

// expression returns the highest level that may follow.
func (p *Parser) expression(t *Operators, lowest int) (highest int) {
	var isOpen, isDone bool
	if p.mayRepeat() && lowest == anyLevel {
		isOpen, isDone = p.beginCall(unsafe.Pointer(t))
	}
	if isDone {
		return 0
	}
	m, highest := p.Start(), math.MaxInt
	if p.lang.config.Statements != nil && p.token().StartsLine() && p.leavesElement() {
		p.Missing("an operand")
		highest = 0
	} else if op := p.operator(t.chains[t.before[p.kind&maxKind]], 0); op != nil {
		if op.Strict && op.Level < lowest {
			p.Error(p.found() + " cannot follow a tighter operator: add parentheses")
		}
		p.Enter()
		p.bumpOperator(op)
		highest = p.expression(t, max(op.Level, lowest, 0))
		p.Leave()
		p.completeOperator(m, op)
	} else {
		t.operand(p)
	}
	chained := 0 // the level at which no operator may come next
	for t.after[p.kind&maxKind] != 0 {
		op := p.operator(t.chains[t.after[p.kind&maxKind]], lowest)
		if op == nil || op.Level < lowest || op.Level > highest {
			break
		}
		if op.Fixity == NonAssociative && op.Level == chained {
			p.Error(p.found() + " cannot follow an operator of its own level: add parentheses")
		}
		consumed := p.consumed()
		chained = op.Level
		p.bumpOperator(op)
		switch op.Fixity {
		case Left, NonAssociative:
			highest = p.expression(t, op.Level+1)
		case Right:
			p.Enter()
			highest = p.expression(t, op.Level)
			p.Leave()
		case Prefix, Postfix:
			highest = op.highest
		}
		p.completeOperator(m, op)
		if p.consumed() == consumed {
			break
		}
	}
	p.endCall(isOpen)
	return highest
}

// operator returns the one that applies, of the first for the current token and its rivals, or nil.
// It may return one below the lowest
// level without asking whether it applies.
func (p *Parser) operator(op *Operator, lowest int) *Operator {
	if op == nil || op.When == nil {
		return op
	}
	return p.applicable(op, lowest)
}

func (p *Parser) applicable(op *Operator, lowest int) *Operator {
	for op != nil && op.When != nil && (op.Level >= lowest || op.otherwise != nil) && !op.When(p) {
		op = op.otherwise
	}
	return op
}

func (p *Parser) completeOperator(m Marker, op *Operator) {
	p.Complete(m, op.Node)
	if op.Check != nil {
		p.Check(op.Check)
	}
}

func (p *Parser) bumpOperator(op *Operator) {
	if op.Parse != nil {
		op.Parse(p)
	} else {
		p.Bump()
	}
}
