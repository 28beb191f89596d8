package blocks

import (
	"slices"
	"strings"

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
		Effects:     "++ -- += -= *= /= new await",
		Repeats:     "while",
		TypeFirst:   true,
		Generics:    true,
		Tuples:      true,
		Fold:        fold,
	}
	if fold {
		g.Clauses, g.Headers = "RETURN", "IF WHILE FOR"
		g.Effects, g.Repeats = strings.ToUpper(g.Effects), "WHILE"
	}
	return g
}

const pureInC = `alignof _Alignof __alignof__ typeof typeof_unqual __typeof __typeof__ offsetof defined _Generic
	abs labs llabs fabs strlen strcmp strncmp memcmp`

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
	Effects:       "++ --",
	Pure:          pureInC,
	Repeats:       "while",
	TypeCalls:     "alignof _Alignof _Atomic",
	Qualifiers:    "const volatile restrict _Atomic __const __restrict __restrict__ _Nonnull _Nullable",
	Records:       "enum",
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
	Effects:       "++ -- new throw",
	Repeats:       "while",
	Records:       "enum",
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
	Effects:       "++ -- new stackalloc await throw yield",
	Pure:          "typeof nameof sizeof default checked unchecked",
	TypeCalls:     "typeof sizeof default",
	Repeats:       "while",
	Records:       "enum",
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
	Effects:       "? await yield",
	Pure:          "Some Ok Err cfg concat matches stringify",
	Repeats:       "while",
	TypeMarks:     ": ->",
	Aliases:       "type",
	Records:       "struct enum union",
	Fields:        ".",
	Conditions:    "&&",
	Generics:      true,
	Tuples:        true,
	Macros: syntax.Macros{
		Mark: "!", Attribute: "#",
		// Those of the standard library, and of the crates log and anyhow.
		Expressions: `assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne dbg eprint eprintln
			format format_args panic pin print println ready todo try r#try unimplemented unreachable vec write
			writeln log trace debug info warn error anyhow bail ensure`,
		Patterns: "matches assert_matches debug_assert_matches",
		Tokens:   "cfg stringify",
	},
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
	Effects:   "INSERT UPDATE DELETE MERGE NEXT NEXTVAL",
	Pure:      sqlKeywords + " CONCAT IFNULL ISNULL LENGTH NOW NVL REPLACE ROUND SUBSTR",
	Names: []syntax.TokenPair{
		{Open: "AS", Close: "AS"}, {Open: "INDEX TRIGGER POLICY", Close: "ON USING"},
		{Open: "FROM JOIN", Close: "("}, {Open: "WITH", Close: ", AS"},
	},
	Fold: true,
}
