package grammar_test

import (
	"fmt"

	"github.com/holly-syntax/holly/parser/grammar"
)

func ExampleLoad() {
	lang, err := grammar.Load(`holly 1;
		language settings;
		trivia Space @whitespace = /\s+/;
		token Name @identifier = /[a-z]+/;
		token Number @number = /[0-9]+/;
		rule File = entries:Entry*;
		rule Entry = key:Name "=" value:Number ";";`, grammar.Funcs{})
	if err != nil {
		fmt.Println(err)
		return
	}
	root, _ := lang.Parse("width = 80; height 24;")
	for entry := range root.Field("entries").Elements() {
		fmt.Println(entry.Field("key").Text(), entry.Field("value").Text())
	}
	fmt.Println(root.Diagnostics()[0].Message)
	// Output:
	// width 80
	// height 24
	// expected "=", found number 24
}

func ExampleCheck() {
	root, _ := grammar.Language.Parse(`holly 1;
		language branches;
		rule File = Stmt;
		rule Stmt = If | "go";
		rule If = "if" Stmt else:Else?;
		rule Else = "else" Stmt;`)
	for _, d := range grammar.Check(root) {
		fmt.Println(d.Message)
	}
	// Output:
	// cannot decide whether else:Else is there on input `if go • else go`: mark it @try to take it where it parses, or @prefer to take it anyway
}
