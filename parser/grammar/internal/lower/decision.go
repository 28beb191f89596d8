package lower

import (
	"slices"

	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A Decision picks an arm by the kind of a token: the current one, and for each
// Next on the way, one further ahead. No kind is in two cases.
type Decision struct {
	Cases   []Case
	Default int

	expected syntax.KindSet // where Default is noArm
}

// A Case is what some tokens lead to.
type Case struct {
	Kinds syntax.KindSet
	Outcome
}

// An Outcome is a decision on the next token, or one of two outcomes by a test, or else an arm.
type Outcome struct {
	Arm  int
	Next *Decision

	Test       Test
	Then, Else *Outcome

	tried []int // the ways to try in turn, until an arm or a test has taken their place
}

// A Test is a condition other than a token's kind. It has one of its fields set.
type Test struct {
	Position model.Position // where the token of the case stands
	Allowed  uint16         // none of these flags is set
	When     string         // a Go function
	Fits     *Func          // it would meet no mistake here
}

func tested(test Test, then, otherwise Outcome) Outcome {
	return Outcome{Test: test, Then: &then, Else: &otherwise}
}

// IsArm reports whether the outcome is its Arm.
func (o Outcome) IsArm() bool { return o.Next == nil && o.Then == nil && o.tried == nil }

// IsSimple reports whether d needs nothing but the kind of the current token.
func (d *Decision) IsSimple() bool {
	return !slices.ContainsFunc(d.Cases, func(c Case) bool { return !c.IsArm() })
}

// add adds a case, unless the default covers it, and merges it with a like one.
func (d *Decision) add(c Case) {
	if isEmpty(c.Kinds) || c.IsArm() && c.Arm == d.Default {
		return
	}
	for i, other := range d.Cases {
		if c.equals(other.Outcome) {
			d.Cases[i].Kinds = other.Kinds.Union(c.Kinds)
			return
		}
	}
	d.Cases = append(d.Cases, c)
}

func (o Outcome) equals(other Outcome) bool {
	switch a, b := o.Next, other.Next; {
	case o.Then != nil && other.Then != nil:
		return o.Test == other.Test && o.Then.equals(*other.Then) && o.Else.equals(*other.Else)
	case a == nil || b == nil:
		return a == b && o.Then == other.Then && o.Arm == other.Arm && slices.Equal(o.tried, other.tried)
	default:
		return a.Default == b.Default && (a.Default != noArm || a.expected == b.expected) &&
			slices.EqualFunc(a.Cases, b.Cases, func(x, y Case) bool { return x.Kinds == y.Kinds && x.equals(y.Outcome) })
	}
}

// Reaches reports whether any input leads to the arm.
func (d *Decision) Reaches(arm int) bool {
	return d.Default == arm || slices.ContainsFunc(d.Cases, func(c Case) bool { return c.reaches(arm) })
}

func (o Outcome) reaches(arm int) bool {
	return o.IsArm() && o.Arm == arm || slices.Contains(o.tried, arm) || o.Next != nil && o.Next.Reaches(arm) ||
		o.Then != nil && (o.Then.reaches(arm) || o.Else.reaches(arm))
}

// leadingTo returns the tokens at which d may pick the arm, or none if that may
// be any.
func (d *Decision) leadingTo(arm int) (kinds syntax.KindSet) {
	for _, c := range d.Cases {
		if d.Default != arm && c.reaches(arm) {
			kinds = kinds.Union(c.Kinds)
		}
	}
	return kinds
}

// visit calls f for each outcome in and below d, with how far ahead its token lies.
func (d *Decision) visit(ahead int, f func(*Outcome, int)) {
	for i := 0; d != nil && i < len(d.Cases); i++ {
		d.Cases[i].visit(ahead, f)
	}
}

func (o *Outcome) visit(ahead int, f func(*Outcome, int)) {
	f(o, ahead)
	o.Next.visit(ahead+1, f)
	if o.Then != nil {
		o.Then.visit(ahead, f)
		o.Else.visit(ahead, f)
	}
}

// probes returns the functions that the tests of d run.
func (d *Decision) probes() (funcs []*Func) {
	d.visit(0, func(o *Outcome, _ int) {
		if f := o.Test.Fits; f != nil && !slices.Contains(funcs, f) {
			funcs = append(funcs, f)
		}
	})
	return funcs
}
