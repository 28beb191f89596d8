package python

import (
	"iter"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/syntax"
)

// The grammar reads a target as an expression. This file checks that it is one.

const notAssignable = "this cannot be assigned to"

func checkAssign(n *green.Node) string { return checkTarget(n.At(slotAssignTarget)) }

func checkTarget(n *green.Node) string { return unless(isTarget(n, true), notAssignable) }

// checkSingleTarget is for "+=" and an annotation, which take no tuple.
func checkSingleTarget(n *green.Node) string {
	target := n.At(slotAugAssignTarget)
	for target.Kind() == KindParen {
		target = target.At(slotParenValue)
	}
	return unless(isVariable(target), "this is no single name, attribute or subscript to assign to")
}

func checkDel(n *green.Node) string {
	return unless(isTarget(n.At(slotDelTarget), false), "this cannot be deleted")
}

func isVariable(n *green.Node) bool {
	kind := n.Kind()
	return kind == KindName || kind == KindAttribute || kind == KindSubscript || kind == syntax.Hole
}

func isTarget(n *green.Node, mayUnpack bool) bool {
	switch n.Kind() {
	case KindParen:
		return n.At(slotParenValue) == nil || isTarget(n.At(slotParenValue), mayUnpack)
	case KindStarred, KindStarredTarget:
		return mayUnpack && isTarget(n.At(slotStarredValue), true)
	case KindList:
		return isTarget(n.At(slotListElements), mayUnpack)
	case KindTuple, KindNamedTuple, KindTargetList, KindNamedElementList:
		for element := range elementsOf(n) {
			if !isTarget(element, mayUnpack) {
				return false
			}
		}
		return true
	default:
		return isVariable(n)
	}
}

// elementsOf yields those of a list that are neither commas nor a pattern's variables.
func elementsOf(list *green.Node) iter.Seq[*green.Node] {
	return func(yield func(*green.Node) bool) {
		for n := range list.Slots {
			if n.Kind() != KindComma && n.Kind() != syntax.Hole && !yield(n) {
				return
			}
		}
	}
}

// unless returns the message of a check that does not hold.
func unless(holds bool, message string) string {
	if holds {
		return ""
	}
	return message
}
