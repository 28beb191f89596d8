// Package lower turns a grammar into a Program: calls of package parser, with
// every choice decided. The loader runs a Program and the generator prints it,
// and neither decides anything, which is why they give the same trees.
package lower

import (
	"iter"
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/parser/grammar/internal/model"
	"github.com/holly-syntax/holly/syntax"
)

// A Program is a parser. Every cycle among its functions has a step that enters
// a level of nesting.
type Program struct {
	Funcs     []*Func // the root's first
	Lists     []*List
	Tables    []*Table
	Fragments []*Func

	// Anchors holds the tokens that start an element of the file's own list.
	// Recovery skips none of them that starts a line with no indentation.
	Anchors syntax.KindSet

	// These are as in parser.Config.
	Rereads    bool
	Statements *List

	// Doubts yields files that a tie-break may have lost. It is costly, and not safe for concurrent use.
	Doubts iter.Seq[Doubt]
}

// A Func parses a rule, or a part of one.
type Func struct {
	Rule *model.Rule
	Part string // which part, such as "Operand"; empty for the whole rule
	Body []Step

	IsTried bool // it needs a parser.Rule
}

// An Op is what a step does.
type Op uint8

// Most steps are the method of parser.Parser that has their name.
const (
	Bump            Op = iota // Kind is the token, if only one is possible
	BumpAs                    // Kind
	Eat                       // Kind
	Open                      // Kind
	Close                     // Kind
	ExpectSameLine            //
	ExpectLineStart           //
	Expect                    // Kind
	ExpectAs                  // BumpAs at one of Kinds, and otherwise Expect
	ExpectOrLineEnd           // Kind
	Reread                    // Reading
	Absent                    //
	Expected                  // Text
	Error                     // Text
	SkipToken                 //
	SkipRest                  // List
	SkipToPart                // Kinds, Text
	Complete                  // Kind, from the start of the function
	Call                      // Func
	Loop                      // List
	MoreList                  // List, from the start of the function
	Expression                // Table
	Choose                    // Kinds if any, Funcs, and then the one of Arms with the same index
	TryStart                  // Func, and then Arms[0] if it fits and else Arms[1]
	Commit                    // nothing; an attempt ends here
	Require                   // Text, Nodes
	Check                     // the Go function Text
	ByHand                    // the Go function Text, which may call Funcs
	Guarded                   // Kinds, Func
	Switch                    // the one of Arms that Decision picks
	Flagged                   // Arms[0], with Flags changed
	IfFilled                  // change Flags if the slot so far Back is filled
	Forbid                    // under Flags.Set, report Text for all that the function has parsed
)

// A Step is one statement of a Func.
type Step struct {
	Op    Op
	Enter bool // it runs one level of nesting deeper

	// IsInner says that its node starts so many slots Back, and not where the function does.
	IsInner bool
	Back    int

	IsName bool // of BumpAs and ExpectAs: a keyword may be reserved here

	Kind     syntax.Kind
	Kinds    syntax.KindSet
	Text     string
	Flags    model.FlagChange
	Nodes    []syntax.Kind
	Reading  *parser.Reading
	Func     *Func
	Funcs    []*Func
	List     *List
	Table    *Table
	Decision *Decision
	Arms     [][]Step
}

// A List is a parser.List.
type List struct {
	Owner      *model.Rule // the rule that has it
	Kind       syntax.Kind
	Element    *Func
	What       string
	First, End syntax.KindSet
	Required   bool
	Sparse     bool
	Indented   bool

	// Stop, if there is one, ends the list with its arm 1. With Unindented, it
	// does so only at a token that starts a line with no indentation.
	Stop       *Decision
	Unindented bool

	Last            *Decision // with its arm 1
	OtherSeparators syntax.KindSet
}

// A Table is a parser.Operators.
type Table struct {
	Rule      *model.Rule
	Operand   *Func
	Operators []Operator
}

// An Operator is a parser.Operator whose Parse, if it has one, is Func.
type Operator struct {
	parser.Operator

	Func  *Func
	When  *Decision // it applies with arm 0
	Check string

	span   syntax.Span
	length int // of those with the same token, the longer is asked first
}

// HasMarker reports whether the function needs to know where it started.
func (f *Func) HasMarker() bool {
	return hasStep(f.Body, func(s *Step) bool { return s.usesMarker() && !s.IsInner })
}

func (s *Step) usesMarker() bool { return s.Op == Complete || s.Op == Forbid || s.Op == MoreList }

func hasStep(steps []Step, is func(*Step) bool) (found bool) {
	walk(steps, 0, func(s *Step, _ int) { found = found || is(s) })
	return found
}

// walk visits each step, with the number of steps that it lies within.
func walk(steps []Step, depth int, visit func(*Step, int)) {
	for i := range steps {
		visit(&steps[i], depth)
		for _, arm := range steps[i].Arms {
			walk(arm, depth+1, visit)
		}
	}
}

// callees returns the functions that a step itself may call.
func (s *Step) callees() []*Func {
	switch s.Op {
	case Call, Guarded, TryStart:
		return []*Func{s.Func}
	case Loop, MoreList, SkipRest:
		return slices.Concat([]*Func{s.List.Element}, s.List.Stop.probes(), s.List.Last.probes())
	case Choose, ByHand:
		return s.Funcs
	case Switch:
		return s.Decision.probes()
	case Expression:
		funcs := []*Func{s.Table.Operand}
		for _, op := range s.Table.Operators {
			if op.Func != nil {
				funcs = append(funcs, op.Func)
			}
		}
		return funcs
	default:
		return nil
	}
}
