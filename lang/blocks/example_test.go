package blocks_test

import (
	"fmt"
	"log"

	"github.com/holly-syntax/holly/lang/blocks"
	"github.com/holly-syntax/holly/lexer"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

func Example() {
	root, err := blocks.CSharp.Parse(`Warn($"got {Count(')')}") // Not(this)`)
	if err != nil {
		log.Fatal(err)
	}
	for n := range root.Descendants() {
		if name := n.PrevSibling(); n.Kind() == blocks.KindParens && name.Kind() == blocks.KindIdentifier {
			fmt.Println(name.Text(), "is called with", n.Field("items").Text())
		}
	}
	// Output:
	// Warn is called with $"got {Count(')')}"
	// Count is called with ')'
}

func Example_brokenBrackets() {
	root, err := blocks.C.Parse("{ f(a; }  { g(b]; }  { h(c } d); }")
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range root.Diagnostics() {
		fmt.Println(d)
	}
	// Output:
	// 3..4: unclosed "(": expected ")", found "}"
	// 15..16: expected ")", found "]"
	// 27..28: unexpected "}": it closes no "{"
}

func ExampleNew() {
	pascal, err := blocks.New("pascal", blocks.Config{
		LineComments:  []string{"//"},
		BlockComments: []blocks.Comment{{Open: "(*", Close: "*)"}, {Open: "{", Close: "}"}},
		Strings:       []blocks.Quote{{Open: "'", Doubled: true}},
		Keywords:      []string{"begin", "end"},
		Fold:          true,
		Operators:     []string{":=", "<>", ".."},
		Tags:          []string{"@"},
	})
	if err != nil {
		log.Fatal(err)
	}
	root, err := pascal.Parse("BEGIN a := f(@b, 'it''s )') (* ] *) END")
	if err != nil {
		log.Fatal(err)
	}
	for item := range root.Field("items").Elements() {
		fmt.Println(item.KindName(), item.Text())
	}
	// Output:
	// Keyword BEGIN
	// Identifier a
	// Operator :=
	// Identifier f
	// Parens (@b, 'it''s )')
	// Keyword END
}

func ExampleConfig_grouping() {
	calc, err := blocks.New("calc", blocks.Config{
		Keywords: []string{"and", "not", "return"},
		Grouping: &syntax.Grouping{
			Operators:   []syntax.Precedence{{Infix: "and"}, {Prefix: "not"}, {Infix: "+ -"}, {Infix: "* /"}},
			Assignments: "=",
			Members:     ".",
			Clauses:     "return",
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	root, _ := calc.Parse("x = 1 + twice(a.b); return not twice(c + d);")
	pattern, _ := rewrite.NewPattern(calc, "twice($X)")
	template, _ := pattern.Template("$X * 2")
	matches, _ := pattern.Find(root)
	result, _ := template.Apply(root, matches)
	fmt.Println(result.Root.FullText())
	// Output: x = 1 + a.b * 2; return not (c + d) * 2;
}

func ExampleNew_lint() {
	lang, err := blocks.New("arrows", blocks.Config{Operators: []string{"->", "->"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(lexer.Lint(lang.Lexer().Spec()).Err())
	// Output: rule 12 ("->"): can never win: rule 11 ("->") takes "->"
}
