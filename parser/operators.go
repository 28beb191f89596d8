package parser

import "github.com/holly-syntax/holly/syntax"

// A Fixity says where an operator stands and how it groups.
type Fixity uint8

// The fixities.
const (
	Left    Fixity = iota // a + b + c is (a + b) + c
	Right                 // a = b = c is a = (b = c)
	Prefix                // -a
	Postfix               // a++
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
}

// Operators is a table of operators by precedence.
type Operators struct {
	operand       func(*Parser)
	before, after []*Operator // by token
}

// NewOperators returns the table for expressions of the given operators, over
// operands that the rule fills one slot with.
func NewOperators(operand func(*Parser), operators ...Operator) *Operators {
	size := 0
	for _, op := range operators {
		size = max(size, int(op.Token)+1)
	}
	t := &Operators{operand, make([]*Operator, size), make([]*Operator, size)}
	for _, op := range operators {
		if op.Fixity == Prefix {
			t.before[op.Token] = &op
		} else {
			t.after[op.Token] = &op
		}
	}
	return t
}

// Expression parses operands and operators into one slot. A chain of operators
// that group to the left costs no nesting, however long it is.
func (p *Parser) Expression(t *Operators) { p.expression(t, 0) }

func (p *Parser) expression(t *Operators, lowest int) {
	m := p.Start()
	if op := p.operator(t.before); op != nil {
		p.Enter()
		p.bumpOperator(op)
		p.expression(t, max(op.Level, lowest))
		p.Leave()
		p.Complete(m, op.Node)
	} else {
		t.operand(p)
	}
	for op := p.operator(t.after); op != nil && op.Level >= lowest; op = p.operator(t.after) {
		consumed := p.consumed()
		p.bumpOperator(op)
		switch op.Fixity {
		case Left:
			p.expression(t, op.Level+1)
		case Right:
			p.Enter()
			p.expression(t, op.Level)
			p.Leave()
		case Prefix, Postfix:
		}
		p.Complete(m, op.Node)
		if p.consumed() == consumed {
			return
		}
	}
}

func (p *Parser) operator(byToken []*Operator) *Operator {
	if int(p.kind) < len(byToken) {
		return byToken[p.kind]
	}
	return nil
}

func (p *Parser) bumpOperator(op *Operator) {
	if op.Parse != nil {
		op.Parse(p)
	} else {
		p.Bump()
	}
}
