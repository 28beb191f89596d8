package incremental

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Handle finds a node again in later versions of a document. Equal nodes share
// their green pointer, so a node is known by its kind and by two marks at the
// ends of its text.
type Handle struct {
	doc *Document

	// The anchor is the node itself, or for one without text the nearest
	// ancestor that has some. For the root there are no marks.
	start, end *Mark
	kind       syntax.Kind
	wrappers   int // ancestors of the anchor with its kind and span

	path []childStep // from the anchor down to the node
}

// A childStep leads to a child by its slot or, if it fills none, by its rank among
// the children.
type childStep struct {
	kind       syntax.Kind
	slot, rank int
}

func stepTo(n red.Node) childStep {
	to := childStep{kind: n.Kind(), slot: n.SlotIndex()}
	for ; to.slot < 0 && n.PrevSibling().Exists(); n = n.PrevSibling() {
		to.rank++
	}
	return to
}

func (to childStep) from(n red.Node) red.Node {
	if to.slot >= 0 {
		n = n.Slot(to.slot)
	} else {
		n = n.FirstChild()
		for range to.rank {
			n = n.NextSibling()
		}
	}
	if n.Kind() != to.kind {
		return red.Node{}
	}
	return n
}

// Handle returns a handle on n, and panics if n is not in the current tree. The
// document keeps the handle until it is removed.
func (d *Document) Handle(n red.Node) *Handle {
	if n.Root().Green() != d.Root().Green() {
		panic("incremental: the node is not in the document's current tree")
	}
	h := &Handle{doc: d}
	for ; n.Span().Len() == 0 && n.Parent().Exists(); n = n.Parent() {
		h.path = append(h.path, stepTo(n))
	}
	slices.Reverse(h.path)
	if n.Parent().Exists() {
		h.kind, h.wrappers = n.Kind(), len(matching(n.Parent(), n.Kind(), n.Span()))
		h.start, h.end = d.Mark(n.Span().Start, nodeStart), d.Mark(n.Span().End, Left)
		h.start.end = h.end
	}
	return h
}

// matching returns those of n and its ancestors that have the kind and span.
func matching(n red.Node, kind syntax.Kind, span syntax.Span) (found []red.Node) {
	for ; n.Exists() && n.Span() == span; n = n.Parent() {
		if n.Kind() == kind {
			found = append(found, n)
		}
	}
	return found
}

// Node returns the node in the current tree. It survives edits elsewhere and
// edits within it. It is gone, and Node returns the zero Node, while its text is
// deleted, replaced as a whole, or no longer exactly one node of its kind. An
// undo brings it back.
func (h *Handle) Node() red.Node {
	if h.doc == nil {
		return red.Node{}
	}
	n := h.doc.Root()
	if h.start != nil {
		span := syntax.Span{Start: h.start.Offset(), End: h.end.Offset()}
		if span.Len() <= 0 {
			return red.Node{}
		}
		found := matching(n.Covering(span), h.kind, span)
		if len(found) <= h.wrappers {
			return red.Node{}
		}
		n = found[len(found)-1-h.wrappers]
	}
	for _, to := range h.path {
		n = to.from(n)
	}
	return n
}

// Remove takes the handle out of its document for good.
func (h *Handle) Remove() {
	h.doc = nil
	if h.start != nil {
		h.start.Remove()
		h.end.Remove()
	}
}
