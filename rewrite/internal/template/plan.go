package template

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/syntax"
)

// A rewriter works out the operations for one match, and keeps its storage for the next.
type rewriter struct {
	*edit.Source
	*alignment
	Match
	taken  [][]red.Node // by leaf of the pattern's reading
	atEdge bool         // it starts or ends code that moves, so the gaps around it are not its to change

	isNested    bool        // it lies in another match
	lastComment syntax.Span // what it takes in behind its end

	builder  edit.Builder
	ops      []op
	written  []written
	keptGaps []int // where those start that are written as they were
	comments map[*term]*comments

	decorators map[*term][]red.Node // those that the pattern does not mention, by the term that they go before
}

// An op replaces, removes or moves old code, or inserts new.
type op struct {
	old   edit.Range // empty for an insertion
	code  edit.Code  // empty for a removal
	term  *term      // of the template, which code is
	place *edit.Place
}

// A written is a term of the template that is written as the old code of its origin.
type written struct {
	*term
	span syntax.Span
}

// rewrite sets r.ops. Which comments need a new place is only known once it is known
// what goes, so if there are any, it works twice.
// The same holds for decorators, and it reports false if one finds no place.
func (r *rewriter) rewrite() bool {
	r.comments, r.decorators, r.lastComment = nil, nil, syntax.Span{}
	r.rewriteRoot()
	hasComments, keepsDecorators := r.placeComments(), r.placeDecorators()
	if hasComments || r.decorators != nil {
		r.rewriteRoot()
	}
	return keepsDecorators
}

func (r *rewriter) rewriteRoot() {
	r.ops, r.written, r.keptGaps = r.ops[:0], r.written[:0], r.keptGaps[:0]
	steps, root, first := r.steps[pair{}], r.template.root, r.Nodes[0]
	if r.isValue(root) != r.isValue(r.pattern.root) && (root.shape != list || r.pattern.root.shape != list) ||
		r.isValue(root) && len(r.Nodes) == 1 && !slices.EqualFunc(root.parts, r.pattern.root.parts, sameKey) {
		r.replace(r.CodeRange(first, r.Nodes[len(r.Nodes)-1]), root, false)
		return
	}
	if !r.hasParens(root) && !slices.ContainsFunc(steps, r.changesList) {
		r.applySteps(steps, red.Node{}, false)
		return
	}
	parent := r.Element(first).Parent()
	sameSeparator := root.shape != list || root.Separator == parent.Info().Separator ||
		root.Separator == syntax.None && isStatement(parent) && r.Rules.Terminated == nil // pairs, in braces or not
	if parent.IsList() && sameSeparator && !r.atEdge && !r.isFlat() {
		r.applySteps(steps, parent, false)
		return
	}
	r.replace(r.CodeRange(first, r.Nodes[len(r.Nodes)-1]), root, false)
}

// isValue reports whether t is a list that is one value, as a tuple is.
func (r *rewriter) isValue(t *term) bool { return t.shape == list && r.Rules.IsValue(t.Kind) }

func sameKey(a, b *term) bool { return a.key == b.key }

// changesList reports whether a step adds elements, or takes any out.
func (r *rewriter) changesList(s step) bool {
	return s.moves || (s.new != nil && !r.isEmpty(s.new)) != r.rangeOf(s.old...).First.Exists()
}

// nodesOf returns the old nodes of a leaf of the pattern.
func (r *rewriter) nodesOf(leaf *term) []red.Node { return r.taken[leaf.First] }

// isEmpty reports whether a term of the template is only variables that took nothing.
func (r *rewriter) isEmpty(t *term) bool {
	return !slices.ContainsFunc(r.template.leaves[t.first:t.last+1], func(leaf *term) bool {
		return leaf.shape == token || len(r.nodesOf(r.origin[leaf.number])) > 0 || r.isFiller(leaf)
	})
}

// isFiller reports whether a leaf is the first in a block of variables that all took nothing.
func (r *rewriter) isFiller(leaf *term) bool {
	block := leaf.parent
	return r.fillerOf(block) != "" && block.parts[0] == leaf &&
		!slices.ContainsFunc(block.parts, func(t *term) bool {
			return t.shape != variable || len(r.nodesOf(r.origin[t.number])) > 0
		})
}

// fillerOf returns what stands in t, which may be nil, if that is a list that cannot be empty.
func (r *rewriter) fillerOf(t *term) string {
	switch {
	case r.isBlock(t):
		return r.Rules.Filler
	case t != nil && t.isAligned && t.shape == list && t.parent != nil:
		return r.emptyOf(t)
	default:
		return ""
	}
}

// isBlock reports whether t, which may be nil, is statements that are indented under a line.
func (r *rewriter) isBlock(t *term) bool {
	return t != nil && t.shape == list && t.parent != nil && r.Rules.IsBlock(t.Kind)
}

// ends returns the first and last old node of terms of the pattern, if they have any.
func (r *rewriter) ends(terms ...*term) (first, last red.Node) {
	for _, t := range terms {
		var a, b red.Node
		switch {
		case t == nil:
		case t.shape == node:
			a = r.nodeOf(t)
			b = a
		case !t.isLeaf():
			a, b = r.ends(t.parts...)
		case len(r.nodesOf(t)) > 0:
			a, b = r.nodesOf(t)[0], r.nodesOf(t)[len(r.nodesOf(t))-1]
		}
		if !first.Exists() {
			first = a
		}
		if b.Exists() {
			last = b
		}
	}
	return first, last
}

// nodeOf returns the old node that a node of the pattern matched.
func (r *rewriter) nodeOf(t *term) red.Node {
	if t.parent == nil && len(r.Nodes) == 1 && (r.Nodes[0].Kind() == t.Kind || r.passesKeyword()) {
		return r.Nodes[0]
	}
	n, _ := r.ends(t.parts...)
	n = n.Parent()
	if r.Rules.IsDecorated(n.Kind()) && !r.Rules.IsWrapper(n.Kind()) && t.present()[0].shape == token {
		return n
	}
	for n.Exists() && n.Kind() != t.Kind {
		n = n.Parent()
	}
	return n
}

func (r *rewriter) rangeOf(terms ...*term) edit.Range {
	first, last := r.ends(terms...)
	if !first.Exists() {
		return edit.Range{}
	}
	return r.CodeRange(first, last)
}

// isKept reports whether a term of the template is its origin, with changes at most
// to its parts.
func (r *rewriter) isKept(t *term) bool {
	if t.isLeaf() || !r.fits[t.number] {
		return r.fits[t.number]
	}
	old := r.origin[t.number]
	if t.shape == sequence {
		return true
	}
	n := r.nodeOf(old)
	for i, part := range t.parts {
		steps, isList := r.steps[pair{old.parts[i], part}]
		if part == nil && old.parts[i] == nil {
			continue
		}
		if isList && (!r.Rules.Unwrapped(n.Slot(i)).IsList() || r.splitsSpread(steps) || r.disturbsElision(steps)) ||
			!isList && !r.slotFits(old.parts[i], part) || r.changesLine(old.parts[i], part) {
			return false
		}
	}
	return n.Exists() && (!r.addsLines(old, t) || r.SpansLines(n.Span()))
}

// slotFits reports whether a slot has code both before and after, or neither.
func (r *rewriter) slotFits(old, t *term) bool {
	first, _ := r.ends(old)
	return first.Exists() != r.isEmpty(t)
}

// splitsSpread reports whether the steps would part the last argument from what a run
// took after the list, as the dots of f(xs...).
func (r *rewriter) splitsSpread(steps []step) bool {
	for i, s := range steps {
		if _, last := r.ends(s.old...); last.Exists() && !r.Element(last).Parent().IsList() {
			return i < len(steps)-1 || s.new == nil || s.moves
		}
	}
	return false
}

// addsLines reports whether the template breaks lines in a node where the pattern does not.
func (a *alignment) addsLines(old, t *term) bool {
	return a.template.breaks[t.number] && !a.pattern.breaks[old.number]
}

// keep changes the parts of a term's origin into its own.
func (r *rewriter) keep(t *term) {
	old := r.origin[t.number]
	for i, part := range t.parts {
		switch steps, isList := r.steps[pair{old.parts[i], part}]; {
		case part == nil && old.parts[i] == nil:
		case isList:
			r.applySteps(steps, r.Rules.Unwrapped(r.nodeOf(old).Slot(i)), r.isFlat())
		case !r.isEmpty(part):
			r.makeOf(part, old.parts[i:i+1])
		}
	}
}

// makeOf puts a term of the template in the place of some of the pattern.
func (r *rewriter) makeOf(t *term, olds []*term) {
	old := olds[0]
	switch {
	case len(olds) > 1 || r.hasParens(t) || r.hasOuterComments(t):
	case t.isLeaf() && t.key == old.key:
		return
	case r.origin[t.number] == old && r.isKept(t):
		r.keep(t)
		return
	}
	r.replace(r.rangeOf(olds...), t, len(olds) > 1)
}

// replace writes t in the place of old code. With afresh it takes its own layout, even
// if it could be made of its origin.
func (r *rewriter) replace(old edit.Range, t *term, afresh bool) {
	if r.Rules.Terminated != nil && (r.isStatements(t) || !old.First.Is(old.Last) || isStatement(old.First)) {
		old = r.Range(r.Statement(old.First), r.Statement(old.Last))
	}
	code := r.codeOf(t, afresh, old.First, old.First.StartsLine)
	if old.Span.End == r.lastComment.Start {
		old.Span.End = r.lastComment.End
	}
	r.ops = append(r.ops, op{old: old, code: code, term: t})
}

// applySteps changes a list.
func (r *rewriter) applySteps(steps []step, list red.Node, arguments bool) {
	elements := func(first, last red.Node) edit.Range {
		if !arguments {
			first, last = r.Element(first), r.Element(last)
		}
		elements := r.Range(first, last)
		elements.Arguments = arguments
		return elements
	}
	var after []*term // the last old elements that stay
	place := func() *edit.Place {
		first, last := r.ends(after...)
		if !last.Exists() {
			return r.startOf(steps, list, elements)
		}
		if !arguments {
			first = last
		}
		return &edit.Place{Range: elements(first, last), Side: edit.After}
	}
	for _, s := range steps {
		first, last := r.ends(s.old...)
		isNew := s.new != nil && !r.isEmpty(s.new)
		if first.Exists() && isNew && !s.moves {
			r.makeOf(s.new, s.old)
			after = s.old
			continue
		}
		var o op
		if first.Exists() {
			o.old = elements(first, last)
		}
		if isNew {
			o.place, o.term = place(), s.new
			o.place.Breaks = r.template.breaksBeside(s.new, o.place.Side)
			o.code = r.codeOf(s.new, false, o.place.First, o.place.OnOwnLine)
		}
		if first.Exists() || isNew {
			r.ops = append(r.ops, o)
		}
	}
}

// startOf returns the place before the first old element of the steps.
func (r *rewriter) startOf(steps []step, list red.Node, elements func(first, last red.Node) edit.Range) *edit.Place {
	at := &edit.Place{Range: edit.Range{First: list, Last: list, Arguments: r.isFlat()}, Side: edit.Inside}
	for _, s := range steps {
		first, last := r.ends(s.old...)
		if !first.Exists() || at.Side == edit.Before && at.Span.Start < first.Span().Start {
			continue
		}
		if stays := s.new != nil && !s.moves; stays && !r.isFlat() {
			last = first
		}
		at.Range, at.Side = elements(first, last), edit.Before
	}
	return at
}
