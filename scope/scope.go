package scope

import (
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A scope is a node that opens one, or the root.
type scope struct {
	*syntax.Scope
	node       red.Node
	start, end int // the end takes in trailing trivia
	body       int // the start of the node that shares it, or else its own
	depth      int

	parent    *scope
	function  *scope   // the nearest, or the root
	dynamic   []string // its own and those of the scopes around it
	isLocal   bool     // no declaration within it can belong to the file
	isBetween bool     // it is the outer of two that one node opens

	wildcard     string // the namespace in which it may declare any name
	withWildcard *scope // the nearest that has one, other than the root

	// The scopes of a unit are numbered so that those within one follow it.
	index, size int

	// taker is the nearest scope that takes a namespace, for the one that was asked last.
	taker     *scope
	namespace string
}

// takerOf returns the scope that a declaration belongs to, if s is the innermost around it.
func (s *scope) takerOf(namespace string) *scope {
	taker := s
	for taker.parent != nil && !taker.Takes(namespace) {
		if taker.taker != nil && taker.namespace == namespace {
			taker = taker.taker
		} else {
			taker = taker.parent
		}
	}
	for each := s; each != taker && (each.taker == nil || each.namespace != namespace); each = each.parent {
		each.taker, each.namespace = taker, namespace
	}
	return taker
}

// between returns the scope of the slots of s's node that lie between, or else that outside.
func (s *scope) between() *scope {
	if s.parent == nil {
		return s
	}
	return s.parent
}

// outside returns the scope that s's node lies in.
func (s *scope) outside() *scope {
	outer := s.between()
	if outer.isBetween && outer.node.Is(s.node) {
		return outer.parent
	}
	return outer
}

// contains reports whether other is s or lies within it. Text alone cannot tell, since a
// function in a parameter's default lies outside the function of that parameter.
func (s *scope) contains(other *scope) bool {
	return s.parent == nil || other.parent != nil && s.index <= other.index && other.index < s.index+s.size
}

// number completes the scopes of a unit, each of which comes after the one around it.
func number(scopes []*scope) {
	for i := len(scopes) - 1; i >= 0; i-- {
		s := scopes[i]
		s.size++
		if s.parent.parent != nil {
			s.parent.size += s.size
		}
	}
	outermost := 0
	for _, s := range scopes { // each size is counted up again, as the scopes within get their numbers
		if s.parent.parent == nil {
			s.index, outermost = outermost, outermost+s.size
		} else {
			s.index, s.withWildcard = s.parent.index+s.parent.size, s.parent.withWildcard
			s.parent.size += s.size
		}
		s.size = 1
		if s.wildcard != "" {
			s.withWildcard = s
		}
	}
}
