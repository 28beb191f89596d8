// Package model reads a .holly file into a Grammar: tokens and rules with their
// names resolved, their slots counted and their attributes applied. That is all
// that a hand-written parser takes from a grammar. Package lower goes on from
// here to a parser.
package model

import (
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// formatVersion is the newest version of the format.
const formatVersion = 1

// The limits of a grammar. They bound the depth of every recursion over one,
// and the time of every pass.
const (
	maxSize    = 1 << 20
	maxTokens  = 490 // short of syntax.MaxTokenKind, so that built-in kinds can be added
	maxRules   = 2000
	maxParts   = 20_000
	maxSlots   = 256
	maxNesting = 32
)

// A Grammar is what a .holly file says. Every reference in it is resolved.
type Grammar struct {
	Name        string
	Files       []string // patterns for the names of the language's files
	Handwritten bool     // the lexer and the parser are written in Go

	Tokens    []*Token // in the order of their kinds
	Rules     []*Rule  // the root first, and the lists that have no declaration last
	Fragments []*Rule  // nil unless the file names them

	Patterns  map[string]string
	Modes     []lexer.Mode
	Transient uint8
	Columns   bool

	// These are as in parser.Config.
	Rereads         bool
	Terminator      syntax.Kind
	TerminatorAfter syntax.KindSet
	UnicodeLines    bool
	Offside         bool
	Continuation    syntax.Kind
	Flags           uint16
	Features        map[string]uint16
	Reserved        map[syntax.Kind]uint16

	ByLines  bool // the root's list is the parser's Statements
	Dialects []Dialect

	Description *syntax.Description
	NameHooks   string // the name of a Go value
	EditRules   string // likewise

	// Unused holds what the file declares to no purpose.
	Unused []syntax.Diagnostic

	Span      syntax.Span // of the name
	modeSpans map[string]syntax.Span
	owners    map[uint16]string // the dialects that have a feature, in words, by its flag
}

// Root returns the rule for a whole file.
func (g *Grammar) Root() *Rule { return g.Rules[0] }

// Token returns the token of a kind.
func (g *Grammar) Token(k syntax.Kind) *Token {
	if k < syntax.FirstKind {
		return &Token{Symbol: Symbol{KindInfo: *g.Description.Info(k), Kind: k}}
	}
	return g.Tokens[k-syntax.FirstKind]
}

// A Symbol is what tokens and rules have in common.
type Symbol struct {
	syntax.KindInfo

	Kind     syntax.Kind // None for a union
	Doc      string      // the comment above the declaration, with its slashes
	Span     syntax.Span // of the name, or of the first use
	Implicit bool        // it has no declaration
}

// A Token is a kind of token or of trivia.
type Token struct {
	Symbol

	Trivia     bool
	Contextual bool // a keyword that is also legal as a name
	Forms      []*Form

	undefined bool   // it stands in for a name that is a mistake
	starts    []byte // nil until it is needed
}

// A Form is one rule of the lexer. Its functions are nil, and known by name.
type Form struct {
	lexer.Rule

	Span  syntax.Span
	Funcs Funcs
}

// Funcs names the Go functions of a form.
type Funcs struct {
	Match, Check, Value, Then string
}

// A Shape says what a rule leaves in the tree.
type Shape uint8

// The shapes.
const (
	Node  Shape = iota // a node with a slot for each part
	Union              // one of its alternatives, with no node of its own
	List               // a list node
)

// A Rule is a production. Whatever its shape, it fills one slot.
type Rule struct {
	Symbol

	Shape Shape
	Body  *Expr
	Parts []Slot // of a Node

	Flags FlagChange // while the rule is parsed
	Flag  uint16     // the flag under which the rule is a mistake, if any

	Operators []Operator // of a Union, loosest first

	// Of a node that holds an operator:
	AtMost *Token // no operator tighter than this may follow
	Strict bool   // as in parser.Operator

	Parse, Check string // Go functions, if any

	isGroup bool // it is made of a group that repeats, and no other rule can use it
}

// IsPlain reports whether parsing the rule is no more than parsing its body.
func (r *Rule) IsPlain() bool {
	return r.Flags == FlagChange{} && r.Parse == "" && (r.Check == "" || r.Shape != Union)
}

// A FlagChange says which nodes become mistakes, and which cease to be.
type FlagChange struct {
	Set, Clear uint16

	Unless [2]Condition // each that has a Back undoes a part of the change
}

// A Condition changes flags if an earlier slot, so many back, is filled.
type Condition struct {
	Back       int
	Set, Clear uint16
}

// A Slot is one part of a node.
type Slot struct {
	Name     string
	Expr     *Expr // a Take, a Call, a Repeat or a OneOf
	Optional bool
}

// An Op is the sort of an expression.
type Op uint8

// The sorts of expression.
const (
	Take     Op = iota // Token
	Call               // Rule
	Sequence           // all of Items
	OneOf              // one of Items, which share a slot
	Choice             // one of Items, which have slots of their own
	Optional           // Items[0], or nothing
	Repeat             // any number of Items[0], in a list of the kind Rule

	// Package lower adds these, as it rewrites a union.
	Finish   // no input: make a node of the kind Rule
	Fork     // one of Items, each of which finishes the union in its own way
	More     // the rest of the Repeat in Items[0], whose first element was parsed
	Narrow   // no input: what was parsed last must be a Rule
	Checked  // no input: what was parsed last gets the Check of Rule
	Continue // no input: the next token is on the same line
)

// An Expr is the body of a rule, or a part of one.
type Expr struct {
	Op    Op
	Span  syntax.Span
	Label string
	Token *Token
	Rule  *Rule
	Items []*Expr

	// The expression fills Width slots of its node, from Slot on.
	Slot, Width int

	TieBreak
	Required   bool       // it may not be empty
	Position   Position   // of its first token
	Flags      FlagChange // while it is parsed
	From       int        // of a Call: the lowest level of operators that it may have
	Feature    uint16     // the flag under which it is a mistake, if any
	StartsLine bool
	Commits    bool // an attempt ends with it
	IsInner    bool // of a Finish or a More: its node does not start where the union does

	// Of a Take:
	Accepts   syntax.KindSet // its token, and those that pass for it
	Reading   parser.Reading // has a Kind if the token may be read again
	Implied   bool           // a line break may stand for it
	except    syntax.KindSet // the contextual keywords that do not pass for it
	splits    bool
	Continues bool // the next token is on the same line
	AnyWord   bool // every keyword passes for it

	// Of a Repeat:
	Separator *Expr           // a Take
	Recover   *syntax.KindSet // in place of the derived set
	Indented  bool            // as in parser.List
	Sparse    bool            // as in parser.List
	Several   bool            // one element alone is not this list
}

// A TieBreak says how an alternative, an option or a list fares where lookahead cannot decide.
type TieBreak struct {
	Greedy bool   // it wins wherever it can start, with no look further
	Prefer bool   // it wins
	Try    bool   // it wins unless it meets a mistake
	When   string // it wins if this Go function says so
}

// A Position is where a token stands after the one before it. Each implies those before.
type Position uint8

// The positions.
const (
	Anywhere Position = iota
	SameLine
	Touching
)

// IsPlain reports whether no attribute changes how e is parsed, once it is chosen.
func (e *Expr) IsPlain() bool {
	return e.Flags == FlagChange{} && e.Position == Anywhere && e.From == 0 && e.Feature == 0 && !e.StartsLine &&
		!e.Commits
}

// inner returns what is optional or repeated in e, and otherwise e.
func (e *Expr) inner() *Expr {
	for e.Op == Optional || e.Op == Repeat {
		e = e.Items[0]
	}
	return e
}

// HidesWhatFollows reports whether, at a token of a kind, a Take has the text after it lexed anew.
func (e *Expr) HidesWhatFollows(kind syntax.Kind) bool {
	r := &e.Reading
	return r.Mode != "" || r.Push != "" || r.Switch != "" || r.Pop || e.splits && kind != r.Kind
}

// Walk calls visit for e and every expression below it, in source order.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, item := range e.Items {
		item.Walk(visit)
	}
}

// Parts returns the items of a sequence, and of anything else the thing itself.
func (e *Expr) Parts() []*Expr {
	if e.Op == Sequence {
		return e.Items
	}
	return []*Expr{e}
}

// Members returns the tokens and rules that a union may be, with the members of
// other unions in their place.
func (r *Rule) Members() []*Symbol {
	var members []*Symbol
	seen := map[*Symbol]bool{&r.Symbol: true}
	var visit func(*Expr)
	visit = func(e *Expr) {
		s := e.Symbol()
		if s == nil || seen[s] {
			return
		}
		if seen[s] = true; e.Op == Call && e.Rule.Shape == Union {
			e.Rule.Body.Walk(visit)
		} else {
			members = append(members, s)
		}
	}
	r.Body.Walk(visit)
	return members
}

// Symbol returns the token or rule that e stands for, or nil if it is neither.
func (e *Expr) Symbol() *Symbol {
	switch {
	case e.Token != nil:
		return &e.Token.Symbol
	case e.Rule != nil:
		return &e.Rule.Symbol
	default:
		return nil
	}
}
