package project_test

import (
	"fmt"
	"log"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/incremental/assist"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/syntax"
)

// This is the first program of docs/editors.md.
func Example_editor() {
	doc, err := incremental.Open(golang.Language, "package p\nfunc f() {\n}")
	if err != nil {
		log.Fatal(err)
	}
	cursor := doc.Mark(doc.Root().Line(1).End, incremental.Right)
	for _, key := range "\nx := 1 +" {
		at, text := cursor.Offset(), string(key)
		if key == '\n' {
			text += assist.Indentation(doc.Root(), at, "  ")
		}
		if _, err := doc.Type(syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: text}); err != nil {
			log.Fatal(err)
		}
	}
	root := doc.Root()
	fmt.Println(root.FullText())
	for _, d := range root.Diagnostics() {
		fmt.Println(root.Location(d.Span.Start), d.Message)
	}
	for doc.Modified() {
		doc.Undo()
	}
	fmt.Println(doc.Root().FullText())
	// Output:
	// package p
	// func f() {
	//   x := 1 +
	// }
	// 3:11 expected expression, found end of line
	// package p
	// func f() {
	// }
}
