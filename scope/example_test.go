package scope_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

func Example() {
	const src = "package p\n\nfunc last(s []int) int { return s[len(s)-1] }\n"
	root, err := golang.Language.Parse(src)
	if err != nil {
		log.Fatal(err)
	}
	file := scope.New(golang.Language, root)
	s := file.Resolve(root.TokenAt(strings.Index(src, "s["))).Declaration
	for reference := range file.References(s) {
		fmt.Println(s.Name, "is used at", root.Location(reference.Span().Start))
	}
	if _, err := file.Rename(s, "len"); err != nil {
		fmt.Println(err)
	}
	edits, err := file.Rename(s, "all")
	if err != nil {
		log.Fatal(err)
	}
	renamed, _ := syntax.Apply(src, edits...)
	fmt.Print(renamed)
	// Output:
	// s is used at 3:33
	// s is used at 3:39
	// a name would change its meaning: len at 3:35 would refer to something else
	// package p
	//
	// func last(all []int) int { return all[len(all)-1] }
}
