package ast

import "github.com/holly-syntax/holly/red"

// An operation is the parts of a node as precedence sees them. A prefix operator
// has no left operand, and a postfix one no right. The zero operation stands for
// any other node.
type operation struct {
	left, operator, right red.Node
	level                 int
}

func operationOf(parts []red.Node) operation {
	switch {
	case len(parts) == 3 && parts[1].Info().Infix > 0:
		return operation{parts[0], parts[1], parts[2], parts[1].Info().Infix}
	case len(parts) == 2 && parts[0].Info().Prefix > 0:
		return operation{operator: parts[0], right: parts[1], level: parts[0].Info().Prefix}
	case len(parts) > 1 && parts[1].Info().Postfix > 0:
		return operation{left: parts[0], operator: parts[1], level: parts[1].Info().Postfix}
	default:
		return operation{}
	}
}

func operationIn(n red.Node) operation {
	parts := make([]red.Node, len(n.Info().Slots))
	for i := range parts {
		parts[i] = n.Slot(i)
	}
	return operationOf(parts)
}

func (o operation) isInfix() bool { return o.left.Exists() && o.right.Exists() }

// loosest returns the lowest level of an operator that the right operand takes in.
func (o operation) loosest() int {
	if o.isInfix() && !o.operator.Info().RightAssociative {
		return o.level + 1
	}
	return o.level
}

// regroups reports whether a parser would give the operator other operands: the
// left one would take it in, or the right one would end too soon.
func (o operation) regroups() bool {
	if left := operationIn(o.left); left.right.Exists() && o.level >= left.loosest() {
		return true
	}
	for inner := operationIn(o.right); inner.operator.Exists(); {
		switch {
		case !inner.left.Exists():
			inner = operationIn(inner.right)
		case inner.level < o.loosest():
			return true
		default:
			inner = operationIn(inner.left)
		}
	}
	return false
}
