package rewrite_test

import (
	"errors"
	"fmt"
	"log"
	"strconv"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/rewrite"
)

func ExampleBatch() {
	root, err := json.JSONC.Parse(`{
  // no longer read
  "legacy": true,
  "timeout": 30 // seconds
}`)
	if err != nil {
		log.Fatal(err)
	}
	members := root.Field("value").Field("members")

	b := rewrite.NewBatch(json.JSONC, root)
	b.Remove(members.FirstChild())
	b.Insert(rewrite.EndOf(members), rewrite.Text(`"retries": 3`))
	result, err := b.Commit()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Root.FullText())
	// Output:
	// {
	//   "timeout": 30, // seconds
	//   "retries": 3
	// }
}

func ExampleBatch_CommitTo() {
	doc, err := incremental.Open(golang.Language, "package p\n\nfunc f() {\n  flush()\n}\n")
	if err != nil {
		log.Fatal(err)
	}
	b := rewrite.NewBatch(doc.Language(), doc.Root())
	for n := range doc.Root().Descendants() {
		if n.Kind() == golang.KindExprStmt {
			b.Wrap(n, "if dirty {\n\t", "\n}")
			b.SetLeadingComments(n, "// Flushing is slow.")
		}
	}
	if _, err := b.CommitTo(doc); err != nil {
		log.Fatal(err)
	}
	fmt.Print(doc.Root().FullText())
	// Output:
	// package p
	//
	// func f() {
	//   // Flushing is slow.
	//   if dirty {
	//     flush()
	//   }
	// }
}

func ExampleBatch_Rewrite() {
	root, err := golang.Language.Parse("package p\n\nvar wait = 60 / twice(seconds(90) + extra)\n")
	if err != nil {
		log.Fatal(err)
	}
	twice, _ := rewrite.NewPattern(golang.Language, "twice($X)")
	doubled, _ := twice.Template("$X * 2")
	seconds, _ := rewrite.NewPattern(golang.Language, "seconds($N)")

	b := rewrite.NewBatch(golang.Language, root)
	matches, _ := twice.Find(root)
	b.Rewrite(doubled, matches...)
	matches, _ = seconds.Find(root)
	for _, m := range matches {
		if n, err := strconv.Atoi(m.Get("N").Text()); err == nil {
			b.Replace(m.Node(), rewrite.Text(fmt.Sprintf("millis(%d)", n*1000)))
		}
	}
	result, err := b.Commit()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Root.FullText())
	// Output:
	// package p
	//
	// var wait = 60 / ((millis(90000) + extra) * 2)
}

func ExampleError() {
	root, err := golang.Language.Parse("package p\n\nvar area = width * 2\n")
	if err != nil {
		log.Fatal(err)
	}
	width := root.TokenAt(22)

	b := rewrite.NewBatch(golang.Language, root)
	b.Replace(width, rewrite.Text("right - left"))
	_, err = b.Commit()
	fmt.Println(errors.Is(err, rewrite.ErrShape))
	fmt.Println(err)
	// Output:
	// true
	// 3:12: the result would parse differently: the new code would not stay whole, or would take in its neighbours
}
