package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// The reasons for which an edit is refused.
var (
	ErrInvalid  = errors.New("invalid edit")
	ErrConflict = errors.New("edits conflict")
	ErrSyntax   = errors.New("the result would have a syntax error")
	ErrShape    = errors.New("the result would parse differently")
	ErrComment  = errors.New("a comment would be lost")
)

// Some of those in other words.
var (
	// ErrUnproven is for a tree that has only brackets, and so cannot show the shape.
	ErrUnproven error = &reworded{"the code around it does not prove this safe", ErrShape}
	ErrPart     error = &reworded{"the code around it needs it", ErrShape}
	ErrLoss     error = &reworded{"code would be lost", ErrInvalid}
)

type reworded struct {
	text   string
	reason error
}

func (r *reworded) Error() string { return r.text }
func (r *reworded) Unwrap() error { return r.reason }

// A Refusal says why an edit is not made.
type Refusal struct {
	Reason error
	Detail string
	Span   syntax.Span // the old text at fault, if that is not simply the edit's
}

func newRefusal(reason error, format string, args ...any) *Refusal {
	return &Refusal{Reason: reason, Detail: fmt.Sprintf(format, args...)}
}

// A fault is a refusal that is known without a parse, and the edit that it is for.
type fault struct {
	edit int32
	*Refusal
}

// An Edit is what is made or refused as a whole.
type Edit struct {
	Span syntax.Span

	// Layer orders the edits of one span: a lower one goes around a higher.
	Layer int32

	// Alternatives is how many more ways there are to plan it, if the first does not
	// parse as it is meant to.
	Alternatives uint8

	Parentheses bool // they may be added
	IsMatch     bool // an edit around it may leave nothing of it, which is no conflict
}

// A Planner returns the function that plans each edit, by its index, in the given
// way. A commit asks for a new one for each text that it tries.
type Planner func(p *Plan) func(edit, alternative int)

// An Outcome is what became of an edit. With neither field set, an edit around it left
// nothing to do.
type Outcome struct {
	Made    bool
	Refusal *Refusal
}

// A Result is what a commit made of a tree.
type Result struct {
	Root     red.Node
	Outcomes []Outcome // by edit

	source  *Source
	changes []syntax.Edit
	tokens  []writtenToken
	order   []int
}

// Edits returns the smallest edits that make the new text of the old.
func (r Result) Edits() []syntax.Edit { return r.source.smallest(r.changes) }

// A commit decides which edits are made. Within it, an edit goes by its place in order.
type commit struct {
	*Source
	edits   []Edit
	planner Planner
	order   []int // the indices of the edits, each before those within it
	states  []state

	parens          map[site]bool // whether a site is in parentheses, for now
	operandsOffered bool          // see Plan.offerParentheses
}

// A state is how an edit stands.
type state struct {
	refusal     *Refusal // the first, which it keeps until it is made
	alternative uint8
	on          bool // it is made, for now
	pending     bool // it is on, and no clean trial has had it yet
	doubtful    bool // it is off for a fault near it, which may have been a neighbour's
	isMatch     bool

	planned, written, covered bool // in the last trial
}

// Commit makes the edits that it can, and refuses the others.
func Commit(s *Source, edits []Edit, planner Planner) Result {
	c := &commit{Source: s, edits: edits, planner: planner, states: make([]state, len(edits)), parens: map[site]bool{}}
	c.order = make([]int, len(edits))
	for i := range c.order {
		c.order[i] = i
	}
	slices.SortFunc(c.order, func(i, j int) int {
		a, b := &edits[i], &edits[j]
		return cmp.Or(a.Span.Start-b.Span.Start, b.Span.End-a.Span.End, int(a.Layer-b.Layer), i-j)
	})
	for i, index := range c.order {
		c.states[i].isMatch = edits[index].IsMatch
	}
	best := c.settle()
	r := Result{best.root, make([]Outcome, len(edits)), s, best.changes, best.tokens, c.order}
	for i, index := range c.order {
		if best.made[i] {
			r.Outcomes[index].Made = true
		} else if !c.states[i].on {
			r.Outcomes[index].Refusal = c.states[i].refusal
		}
	}
	return r
}

func (c *commit) edit(i int32) *Edit { return &c.edits[c.order[i]] }

// refuse takes an edit out of the trials.
func (c *commit) refuse(i int32, why *Refusal) {
	s := &c.states[i]
	s.on, s.pending, s.refusal = false, false, cmp.Or(s.refusal, why)
}

// try writes and checks the edits that are on. It refuses those whose fault is plain
// without a parse. That may uncover the edits within them, so it takes a few rounds.
func (c *commit) try() *trial {
	const rounds = 8
	for round := 1; ; round++ {
		p := c.plan()
		r := p.render()
		faults := slices.Concat(p.faults, r.conflicts(c.states))
		if faults == nil {
			faults = slices.Concat(r.faults, r.lostComments())
		}
		for _, f := range faults {
			c.refuse(max(f.edit, 0), f.Refusal)
		}
		if faults != nil && round == rounds {
			return &trial{faults: spans{{}}}
		}
		if faults != nil {
			continue
		}
		t := r.check()
		if !t.isClean() && p.operators > 0 && !c.operandsOffered {
			c.operandsOffered = true
			continue
		}
		t.made = make([]bool, len(c.states))
		for i, s := range c.states {
			t.made[i] = s.on && !s.covered && (s.written || !s.planned)
		}
		return t
	}
}

func (c *commit) plan() *Plan {
	p := &Plan{Source: c.Source, commit: c, entries: map[entryKey]*entry{}, stranded: map[int32]int32{}}
	plan := c.planner(p)
	for i := range c.states {
		s := &c.states[i]
		s.planned, s.written, s.covered = false, false, false
		if s.on {
			p.edit = int32(i)
			plan(c.order[i], int(s.alternative))
		}
	}
	p.finish()
	return p
}
