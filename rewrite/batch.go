package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/syntax"
)

// A Batch gathers edits to one tree. All of them name nodes of that tree, which never
// changes, so they can be made while it is walked. A mistake in one, such as an absent
// node, is reported by the commit.
type Batch struct {
	// DefaultIndent is one level of indentation in a text that has no indented line to
	// go by. If it is empty, that is the language's own or else a tab.
	DefaultIndent string

	// Parentheses lets a commit put them around new code, and around the nodes in it,
	// just where the result would otherwise parse differently. A template always may.
	Parentheses bool

	// SkipRefused lets a commit make the edits that it can, and list the others in
	// Result.Skipped. Each call of a method is one edit, and so is each match.
	SkipRefused bool

	// Names adds to the checks of the matches. No other edit has its names checked.
	Names NameRules

	lang   *parser.Language
	root   red.Node
	source *edit.Source
	known  map[edit.NodeKey]bool // nodes that are in the tree
	latest [2]edit.NodeKey       // the last one and its grandparent, either of which is often the parent of the next

	edits   []edit.Edit
	changes []change // by edit
}

// A change is what an edit does: it rewrites a match, or else calls a function.
type change struct {
	match *template.Match
	found *Match // the same, as it was given
	plan  func(*edit.Plan)
}

// Of the edits to one node, one that takes it elsewhere takes the others along, and a
// wrap goes around a replacement and around earlier wraps.
const (
	elementLayer = math.MinInt32 / 2
	codeLayer    = 0
)

// NewBatch returns an empty batch for the root of a whole text in lang. For any other
// node, its commit fails.
func NewBatch(lang *parser.Language, root red.Node) *Batch {
	known := map[edit.NodeKey]bool{edit.KeyOf(root): root.Exists()}
	return &Batch{lang: lang, root: root, source: edit.NewSource(lang, root), known: known}
}

// add notes an edit, or the mistake that was found in it.
func (b *Batch) add(span syntax.Span, layer int, err error, plan func(*edit.Plan)) {
	if err != nil {
		reason := ErrInvalid
		if errors.Is(err, errMovedIntoItself) {
			reason = ErrConflict
		}
		plan = func(p *edit.Plan) { p.Refuse(reason, "%v", err) }
	}
	b.edits = append(b.edits, edit.Edit{Span: span, Layer: int32(layer)})
	b.changes = append(b.changes, change{plan: plan})
}

// Replace puts code in the place of n. The code must come back as one node, or in a list
// as any number of elements. The comments around n stay. Those within it must be in the
// new code too, unless DiscardComments lets them go.
func (b *Batch) Replace(n red.Node, code ...Code) { b.replace(n, codeLayer, code) }

// Wrap puts text before and after n, which must stay one node within it. Edits inside n
// still apply, and a later Wrap goes around an earlier one.
func (b *Batch) Wrap(n red.Node, before, after string) {
	b.replace(n, codeLayer-1-len(b.edits), []Code{Text(before), Keep(n), Text(after)})
}

func (b *Batch) replace(n red.Node, layer int, code []Code) {
	r, err := b.rangeOf(n)
	if err == nil && r.Span.Len() == 0 {
		err = fmt.Errorf("%s has no text", n.KindName())
	}
	c, mistake := b.compile(code, r.Span)
	if mistake == nil {
		c.AsOperand(n.IsList() || edit.Element(n).Parent().IsList() || b.source.Rules.IsWrapper(n.Parent().Kind()))
		c = b.source.Expand(n, c)
	}
	b.add(r.Span, layer, cmp.Or(err, mistake), func(p *edit.Plan) {
		p.MakeRoom(r, c)
		p.Replace(r, c)
	})
}

// Insert puts code at a place. Several insertions at one place keep their order. In an
// empty pair of brackets on one line, code that starts with a line break gets a line of
// its own, as a statement always does.
func (b *Batch) Insert(at Place, code ...Code) {
	place, err := b.locate(at)
	c, mistake := b.compile(code, syntax.Span{})
	if mistake == nil && !at.isSlot {
		c.AsOperand(true)
	}
	b.add(place.Span, elementLayer, cmp.Or(err, mistake), func(p *edit.Plan) { p.Insert(place, c) })
}

// Remove takes n out of its list or slot, with its own comments.
func (b *Batch) Remove(n red.Node) {
	r, err := b.elementOf(n)
	b.add(r.Span, elementLayer, err, func(p *edit.Plan) { p.Remove(r, true) })
}

var errMovedIntoItself = errors.New("it is moved into itself")

// Move takes n to another place, with its own comments and any edits inside it. It may
// leave a node that is removed or replaced.
func (b *Batch) Move(n red.Node, to Place) {
	r, err := b.elementOf(n)
	place, mistake := b.locate(to)
	var c edit.Code
	if err = cmp.Or(err, mistake); err == nil {
		c.OpenOperand(1, false)
		c.AddOld(r, edit.Options{AnyKind: !to.isSlot})
		c.Close()
		if r.Span.Contains(place.Span) && r.Span != place.Span && place.Span.Len() > 0 {
			err = errMovedIntoItself
		}
	}
	b.add(r.Span, elementLayer, err, func(p *edit.Plan) { p.Move(r, place, c) })
}

// SetLeadingComments replaces the comments before n that are its own. The text is
// comments with their delimiters, on one line or several, or "" for none.
func (b *Batch) SetLeadingComments(n red.Node, text string) { b.setComments(n, false, text) }

// SetTrailingComments is SetLeadingComments for those after n on its line.
func (b *Batch) SetTrailingComments(n red.Node, text string) { b.setComments(n, true, text) }

func (b *Batch) setComments(n red.Node, trailing bool, text string) {
	r, err := b.elementOf(n)
	comments := b.source.Lex(text, false)
	if err == nil && edit.Has(comments, edit.Token|edit.Separator) {
		err = fmt.Errorf("the text for the comments of %s is not only comments", n.KindName())
	}
	b.add(r.Span, elementLayer, err, func(p *edit.Plan) { p.SetComments(r, trailing, comments) })
}

// DiscardComments lets the comments within n go where a Replace leaves them out.
func (b *Batch) DiscardComments(n red.Node) {
	r, err := b.rangeOf(n)
	b.add(r.Span, elementLayer, err, func(p *edit.Plan) { p.DropComments(r.Span) })
}

// KeepHeading says that the comments above a first element, up to an offset, are about the whole
// text, as a licence is. They stay where they are, whatever becomes of that element.
func (b *Batch) KeepHeading(end int) { b.source.HeadingEnd = end }

// Rewrite adds an edit for each match, which makes of it what the template says. The
// matches are those that the template's pattern found in the batch's tree, or some of
// them in the same order. The batch keeps the slice.
//
// Any number of templates and other edits can share a commit, and an edit within what a
// variable captured goes wherever that goes. Of two matches that share other code, the
// later or smaller is refused. All are refused in a tree with syntax errors.
func (b *Batch) Rewrite(t *Template, matches ...Match) {
	found := make([]pattern.Found, len(matches))
	var refuse func(*edit.Plan)
	for i, m := range matches {
		found[i] = m.found()
		if !t.filler.Takes(found[i]) || !b.holds(m.Node()) {
			refuse = func(p *edit.Plan) { p.Refuse(ErrInvalid, "a match is of another pattern or another tree") }
		}
	}
	if b.root.HasErrors() {
		refuse = func(p *edit.Plan) {
			p.Refuse(ErrBroken, "a pattern may not mean there what it will once they are mended")
		}
	}
	if refuse != nil {
		for _, m := range matches {
			b.add(m.Span(), codeLayer, nil, refuse)
		}
		return
	}
	b.source.DefaultIndent = cmp.Or(b.source.DefaultIndent, t.filler.Unit)
	b.edits, b.changes = slices.Grow(b.edits, len(found)), slices.Grow(b.changes, len(found))
	all := t.filler.Matches(found)
	for i := range all {
		b.edits = append(b.edits, all[i].Edit())
		b.changes = append(b.changes, change{match: &all[i], found: &matches[i]})
	}
}
