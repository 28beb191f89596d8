package syntax

// A Grouping says how the tokens of a [Flat] list form operands and statements,
// which the tree does not show. A rewrite reads it to learn where it is safe.
//
// Each string is a set of tokens with spaces between them. A keyword that is in
// no set counts as a name. Beside any other token that is in no set nothing is
// known, so a rewrite there may change only names and whole arguments.
type Grouping struct {
	// Operators lists the levels of precedence, the loosest first. Operators
	// group from the left. One that does not, or whose place differs between
	// dialects, is listed at the loosest and at the tightest level that it may have.
	Operators []Precedence

	Postfix     string // "++"
	Assignments string // "= +="
	Arrows      string // "=>", between parameters and a body
	Members     string // ". ->", before a name
	Optional    string // "?.", or a "?" that touches "." or "[": it may cut a chain short
	BeforeType  string // "new as": operators whose right side is a type
	Mutators    string // "++ delete": operators whose operand must be a variable
	Named       string // "=", between the name of an argument and its value
	Dependents  string // "super OVER": words that mean nothing without the code that they adjoin

	Ternary TokenPair   // "?" and ":"; the first is in Operators too
	Case    TokenPair   // "CASE" and "END", which enclose an operand
	Loop    TokenPair   // "for" and "in", which enclose a loop's variables
	Lambdas []TokenPair // "|" and "|", which enclose parameters; Close may be empty

	Clauses       string // "return WHERE": words that no expression reaches past
	Headers       string // "if while", before parentheses and one statement
	BareHeaders   string // the same, before an expression and braces
	Bodies        string // "else do", before one statement
	Continuations string // "else catch", which go on with the statement before
	Labels        string // "case default", which end with a colon
	Declarers     string // "let def", before names that are declared or assigned
	Macro         string // "define", the directive that defines a macro

	TypeFirst bool // a declaration is a type and a name, and a type in parentheses is a cast
	Generics  bool // "<" and ">" may be brackets
	Tuples    bool // "(a,)" is not "(a)"
	Formats   bool // a colon ends the code in an interpolation
	Fold      bool // words match in any case, and are given here in capitals
}

// A Precedence is the operators that bind equally tightly.
type Precedence struct{ Infix, Prefix string }

// A TokenPair is a token, and the set of those that end what it starts.
type TokenPair struct{ Open, Close string }
