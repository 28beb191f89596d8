package template

import (
	"slices"

	"github.com/holly-syntax/holly/internal/stack"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
	"github.com/holly-syntax/holly/rewrite/internal/meaning"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/syntax"
)

// A Planner plans matches, of any templates, each before those within it.
type Planner struct {
	plan     *edit.Plan
	rewriter rewriter

	around   stack.Stack[enclosing] // the matches that the next may lie in
	captures stack.Stack[capture]   // theirs
	room     int                    // how many bytes copies within copies may still add

	// These are for a language that has only brackets.
	reader *flatlist.Reader // finds effects; nil until it is needed
	names  NameIndex
}

type enclosing struct {
	template   *Template
	start, end int32
	captures   int32 // where its own start
}

type capture struct {
	start, end int32
	copies     int32 // how often it is written, with the matches around
	moves      bool
}

// NewPlanner returns a Planner for a text of so many bytes.
func NewPlanner(p *edit.Plan, size int) *Planner { return &Planner{plan: p, room: size + 100_000} }

// Plan plans a match with one of the template's readings.
func (p *Planner) Plan(m Match, alternative int) {
	span := pattern.Span(m.Nodes)
	within, ok := p.enter(m.with, span)
	if !ok {
		return
	}
	r := &p.rewriter
	r.Source, r.Match, r.taken = p.plan.Source, m, m.Leaves()
	r.isNested = within.end > 0
	r.atEdge = within.moves && (int(within.start) == span.Start || int(within.end) == span.End)
	var effect, hidden string
	if m.isFlat() {
		effect, hidden = m.effectChanged(&p.names, p.flatEffect), m.hiddenName(r.taken, &p.names)
	}
	switch {
	case m.decision != nil && m.decision.Skip != "" && (!m.with.Unsafe || !m.with.Removes()):
		p.plan.Refuse(edit.ErrUnproven, "%s", m.decision.Skip)
	case effect != "":
		p.plan.Refuse(ErrEffect, "%s", effect)
	case hidden != "":
		p.plan.Refuse(meaning.ErrName, "%s", hidden)
	case m.with.Removes():
		p.remove(r)
	default:
		r.alignment = m.with.alignments[m.Reading][alternative]
		p.rewrite(r, span, int(within.copies))
	}
}

// enter returns the capture that a match lies in, if any. It reports false for one
// that shares other code with an earlier match.
func (p *Planner) enter(t *Template, span syntax.Span) (within capture, ok bool) {
	for p.around.Len() > 0 && int(p.around.Top().end) <= span.Start {
		for first := p.around.Pop().captures; p.captures.Len() > int(first); {
			p.captures.Pop()
		}
	}
	if p.around.Len() == 0 {
		return capture{copies: 1}, true
	}
	outer := p.around.Top()
	isSame := int(outer.start) == span.Start && int(outer.end) == span.End
	for i := int(outer.captures); i < p.captures.Len() && !isSame; i++ {
		if c := *p.captures.At(i); int(c.start) <= span.Start && span.End <= int(c.end) {
			return c, true
		}
	}
	if outer.template == t || outer.template.Removes() && span.End <= int(outer.end) {
		p.plan.Cover()
	} else {
		p.plan.Refuse(edit.ErrConflict, "another pattern rewrites this code too")
	}
	return within, false
}

func (p *Planner) push(t *Template, span syntax.Span) {
	p.around.Push(enclosing{t, int32(span.Start), int32(span.End), int32(p.captures.Len())})
}

func (p *Planner) rewrite(r *rewriter, span syntax.Span, copies int) {
	// Copies within what is copied would make the text grow exponentially.
	added := 0
	if copies > 1 {
		added = copies * max(slices.Max(r.uses)-1, 0) * span.Len()
	}
	switch {
	case r.isEmpty(r.template.root):
		p.plan.Refuse(edit.ErrInvalid, "nothing would be left of the match")
		return
	case r.template.list != syntax.None && r.template.list != r.Element(r.Nodes[0]).Parent().Kind():
		p.plan.Refuse(edit.ErrSyntax, "the template can only stand in %s", r.template.desc.KindName(r.template.list))
		return
	case r.putsListInBrackets():
		p.plan.Refuse(edit.ErrSyntax, "an indented block cannot stand in brackets")
		return
	case added > p.room:
		p.plan.Refuse(edit.ErrInvalid, "with the matches around it, it would copy code too many times")
		return
	}
	p.room -= added
	if !r.rewrite() {
		p.plan.Refuse(edit.ErrLoss, lostDecorator)
		return
	}
	if r.losesElision() {
		p.plan.Refuse(edit.ErrLoss, edit.LostElision)
		return
	}
	if word := r.lostKeyword(); word.Exists() {
		p.plan.Refuse(edit.ErrLoss, "the pattern does not mention %q", word.Text())
		return
	}
	for _, o := range r.ops {
		switch {
		case o.code.IsEmpty():
			p.plan.Remove(o.old, false)
		case o.place == nil:
			p.replace(r, o)
		case o.old.First.Exists():
			p.plan.Move(o.old, *o.place, o.code)
		default:
			p.plan.Insert(*o.place, o.code)
		}
	}
	p.push(r.with, span)
	for _, leaf := range r.pattern.leaves {
		if nodes := r.nodesOf(leaf); leaf.shape == variable && len(nodes) > 0 {
			span := pattern.Span(nodes)
			moves := slices.ContainsFunc(r.written, func(w written) bool { return r.origin[w.number] == leaf })
			p.captures.Push(capture{int32(span.Start), int32(span.End), int32(copies * r.uses[leaf.number]), moves})
		}
	}
}

const lostDecorator = "the pattern does not mention a decorator"

func (p *Planner) replace(r *rewriter, o op) {
	if o.old.First.Is(r.Nodes[0]) {
		o.code = r.Expand(o.old.First, o.code)
	}
	if !r.atEdge {
		p.plan.MakeRoom(o.old, o.code)
	}
	p.plan.Replace(o.old, o.code)
}

// remove plans a match of an empty template.
func (p *Planner) remove(r *rewriter) {
	m := r.Match
	first, last := r.Element(withTerminator(m.Nodes[0])), r.Element(withTerminator(m.Nodes[len(m.Nodes)-1]))
	if m.decision != nil && m.decision.Semicolon.Exists() {
		last = m.decision.Semicolon
	}
	isWhole := inStatements(first) || r.IsBody(first) || r.Rules.IsText(first.Parent().Kind())
	switch {
	case m.with.statements[m.Reading] && !isWhole && !m.with.Unsafe:
		p.plan.Refuse(edit.ErrPart, "only a whole statement or member can be removed, and this is part of %s",
			wholeOf(first))
	case !first.Parent().Exists():
		p.plan.Refuse(edit.ErrInvalid, "the whole text cannot be removed")
	case len(r.unmentioned()) > 0 && !m.with.Unsafe:
		p.plan.Refuse(edit.ErrLoss, lostDecorator)
	case r.atEdge:
		p.plan.Refuse(edit.ErrConflict, "another pattern moves this code")
	default:
		gone := p.plan.Range(first, last)
		p.plan.Remove(gone, false)
		p.push(m.with, gone.Span)
	}
}

// wholeOf returns the name of the least node that is more than n and is no list.
func wholeOf(n red.Node) string {
	for parent := range n.Ancestors() {
		if !parent.IsList() && parent.Span() != n.Span() {
			return parent.KindName()
		}
	}
	return n.Root().KindName()
}
