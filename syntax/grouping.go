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

	Effects string // "++ new": with calls and assignments, what does more than give a value
	Pure    string // "strlen": functions whose call does not
	Repeats string // "while": headers whose condition runs for each turn

	Qualifiers string // "const", which may follow the "*" of a pointer type
	TypeMarks  string // ": ->", before a type; a colon only after what is declared
	TypeCalls  string // "typeof", before a type in parentheses
	Aliases    string // "type": declarers whose value is a type
	Records    string // "enum", before braces that hold members with commas between them
	Fields     string // ".", if "a.f(b)" calls a method and "(a.f)(b)" a field
	Conditions string // "&&", which ends the value in "if let a = b && c"

	// Names lists where a name is no operand: after a token of Close, in the clause
	// that a word of Open starts. "INDEX" and "ON" give the table in "INDEX i ON t(a)".
	Names []TokenPair

	Macros Macros

	TypeFirst bool // a declaration is a type and a name, and a type in parentheses is a cast
	Generics  bool // "<" and ">" may be brackets
	Tuples    bool // "(a,)" is not "(a)"
	Formats   bool // a colon ends the code in an interpolation
	Fold      bool // words match in any case, and are given here in capitals
}

// Macros describes those whose use can be told from a call, as Rust's can. An
// argument of one that is in no set may be an expression or a pattern.
type Macros struct {
	Mark      string // "!", between the name and the arguments
	Attribute string // "#", before square brackets that hold no code

	Expressions string // "println": the arguments are expressions
	Patterns    string // "matches": the second is a pattern
	Tokens      string // "stringify": they are no code
}

// A Precedence is the operators that bind equally tightly.
type Precedence struct{ Infix, Prefix string }

// A TokenPair is a token, and the set of those that end what it starts.
type TokenPair struct{ Open, Close string }
