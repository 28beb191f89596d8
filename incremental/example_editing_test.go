package incremental_test

import (
	"fmt"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

func ExampleDocument_Type() {
	doc, _ := incremental.Open(json.Language, "[]")
	cursor := doc.Mark(1, incremental.Right)
	for _, key := range "12, 34" {
		at := cursor.Offset()
		_, _ = doc.Type(syntax.Edit{Span: syntax.Span{Start: at, End: at}, Text: string(key)})
	}
	change, _ := doc.Undo()
	fmt.Println(doc.Root().FullText(), change.Edits[0].Span, cursor.Offset())
	// Output: [12, ] 5..7 5
}

func ExampleDocument_Transact() {
	doc, _ := incremental.Open(json.Language, "[1, 2]")
	_, err := doc.Transact(func() error {
		if _, err := doc.Edit(syntax.Edit{Span: syntax.Span{Start: 4, End: 5}}); err != nil {
			return err
		}
		if doc.Root().HasErrors() {
			return fmt.Errorf("%s is not JSON", doc.Root().Text())
		}
		return nil
	})
	fmt.Printf("%v, so it stays %s\n", err, doc.Root().Text())
	// Output: [1, ] is not JSON, so it stays [1, 2]
}

func ExampleDocument_Restore() {
	doc, _ := incremental.Open(json.Language, "0")
	_, _ = doc.SetText("1")
	abandoned := doc.Version()
	doc.Undo()
	_, _ = doc.SetText("2")
	doc.Restore(abandoned)
	fmt.Println(doc.Root().Text())
	// Output: 1
}

func ExampleDocument_Handle() {
	doc, _ := incremental.Open(json.Language, "[true, true]")
	second := doc.Handle(doc.Root().TokenAt(7))
	defer second.Remove()
	_, _ = doc.Edit(syntax.Edit{Span: syntax.Span{Start: 1, End: 1}, Text: "true, "})
	fmt.Println(second.Node())
	// Output: True 13..17
}

func ExampleChange_Repaint() {
	doc, _ := incremental.Open(json.JSONC, "[\n1,\n2, 3,\n4]")
	change, _ := doc.Edit(syntax.Edit{Span: syntax.Span{Start: 5, End: 5}, Text: "// "})
	for _, span := range change.Repaint() {
		fmt.Printf("%q\n", doc.Root().Slice(span))
	}
	// Output: "// 2, 3,"
}
