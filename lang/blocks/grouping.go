package blocks

import (
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// This file says how the tokens of each preset group, for rewrites.

type levels = []syntax.Precedence

var (
	ternary = syntax.TokenPair{Open: "?", Close: ":"}

	// Languages that descend from C share these levels.
	choice     = levels{{Infix: "?"}, {Infix: "?"}}
	logicOfC   = levels{{Infix: "||"}, {Infix: "&&"}, {Infix: "|"}, {Infix: "^"}, {Infix: "&"}}
	arithmetic = levels{{Infix: "<< >> >>>"}, {Infix: "+ -"}, {Infix: "* / %"}}
)

const assignments = "= += -= *= /= %= &= |= ^= <<= >>= >>>="

// commonGrouping is for a language that does not say. It knows the operators
// that most have, and not how tightly they bind.
func commonGrouping(fold bool) *syntax.Grouping {
	const infix = "+ - * / % == != <> < > <= >= && ||"
	g := &syntax.Grouping{
		Operators:   levels{{Infix: infix}, {Infix: infix, Prefix: "- + !"}},
		Assignments: "= :=",
		Members:     ".",
		Clauses:     "return",
		Headers:     "if while for",
		TypeFirst:   true,
		Generics:    true,
		Tuples:      true,
		Fold:        fold,
	}
	if fold {
		g.Clauses, g.Headers = "RETURN", "IF WHILE FOR"
	}
	return g
}

var cGrouping = syntax.Grouping{
	Operators: slices.Concat(choice, logicOfC, levels{{Infix: "== !="}, {Infix: "< > <= >="}}, arithmetic,
		levels{{Prefix: "+ - ! ~ * & ++ -- sizeof"}}),
	Postfix:       "++ --",
	Assignments:   assignments,
	Members:       ". -> ::",
	Mutators:      "++ -- &",
	Ternary:       ternary,
	Clauses:       "return goto break continue",
	Headers:       "if while for switch",
	Bodies:        "else do",
	Continuations: "else",
	Labels:        "case default",
	Macro:         "define",
	TypeFirst:     true,
	Generics:      true, // headers are shared with C++
}

var javaGrouping = syntax.Grouping{
	Operators: slices.Concat(choice, logicOfC, levels{{Infix: "== !="}, {Infix: "< > <= >= instanceof"}}, arithmetic,
		levels{{Prefix: "+ - ! ~ ++ --"}}),
	Postfix:       "++ --",
	Assignments:   assignments,
	Arrows:        "->",
	Members:       ". ::",
	BeforeType:    "new instanceof",
	Dependents:    "super",
	Mutators:      "++ --",
	Ternary:       ternary,
	Clauses:       "return throw assert break continue",
	Headers:       "if while for switch catch synchronized try",
	Bodies:        "else do try finally",
	Continuations: "else catch finally",
	Labels:        "case",
	Declarers:     "import package class interface enum",
	TypeFirst:     true,
	Generics:      true,
}

var csharpGrouping = syntax.Grouping{
	Operators: slices.Concat(choice, levels{{Infix: "??"}, {Infix: "??"}}, logicOfC,
		levels{{Infix: "== !="}, {Infix: "< > <= >= is as"}}, arithmetic,
		levels{{Infix: "..", Prefix: ".."}, {Prefix: "+ - ! ~ ^ * & ++ -- await"}}),
	Postfix:       "++ -- !",
	Assignments:   assignments + " ??=",
	Arrows:        "=>",
	Members:       ". -> ::",
	Optional:      "?",
	BeforeType:    "new is as",
	Dependents:    "base switch",
	Mutators:      "++ -- &",
	Named:         ":",
	Ternary:       ternary,
	Loop:          syntax.TokenPair{Open: "foreach", Close: "in"},
	Clauses:       "return throw goto break continue",
	Headers:       "if while for foreach switch catch using lock fixed",
	Bodies:        "else do try catch finally",
	Continuations: "else catch finally",
	Labels:        "case",
	Declarers:     "namespace class struct interface enum",
	TypeFirst:     true,
	Generics:      true,
	Formats:       true,
}

var rustGrouping = syntax.Grouping{
	Operators: slices.Concat(
		levels{{Infix: ".. ..=", Prefix: ".. ..="}, {Infix: ".. ..="}, {Infix: "||"}, {Infix: "&&"}},
		levels{{Infix: "== != < > <= >="}, {Infix: "== != < > <= >="}, {Infix: "|"}, {Infix: "^"}, {Infix: "&"}},
		arithmetic, levels{{Infix: "as"}, {Prefix: "- ! * & && mut"}}),
	Postfix:       "? !",
	Assignments:   assignments,
	Arrows:        "=>",
	Members:       ". ::",
	BeforeType:    "as",
	Mutators:      "mut",
	Named:         "=", // in the macros that format
	Loop:          syntax.TokenPair{Open: "for", Close: "in"},
	Lambdas:       []syntax.TokenPair{{Open: "|", Close: "|"}, {Open: "||"}, {Open: "move"}},
	Clauses:       "return break continue",
	BareHeaders:   "if while for match loop else",
	Continuations: "else",
	Declarers:     "let const static fn struct enum impl trait type use mod",
	Generics:      true,
	Tuples:        true,
}

const sqlComparisons = "= <> != < > <= >= IS IN LIKE ILIKE BETWEEN"

var sqlGrouping = syntax.Grouping{
	// Dialects put "||" anywhere from the level of OR to above that of "*".
	Operators: levels{
		{Infix: "OR ||"}, {Infix: "AND"}, {Prefix: "NOT"}, {Infix: sqlComparisons}, {Infix: sqlComparisons},
		{Infix: "+ -"}, {Infix: "* / %"}, {Infix: "||"}, {Prefix: "+ -"},
	},
	Assignments: ":=",
	Members:     ". ::",
	Named:       "=>",
	Dependents:  "OVER FILTER WITHIN",
	Arrows:      "=>",
	Ternary:     syntax.TokenPair{Open: "BETWEEN", Close: "AND"},
	Case:        syntax.TokenPair{Open: "CASE", Close: "END"},
	Clauses: `SELECT DISTINCT ALL FROM WHERE GROUP ORDER BY HAVING LIMIT OFFSET FETCH JOIN ON USING AS ASC DESC
		UNION INTERSECT EXCEPT VALUES DEFAULT WHEN THEN ELSE RETURN RETURNING CALL PERFORM`,
	Declarers: "SET",
	Fold:      true,
}
