package refactor_test

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/files"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/refactor"
	"github.com/holly-syntax/holly/rewrite"
)

const source = `package p

import "fmt"

var (
	errEmpty = fmt.Errorf("empty") // for callers
	errOther = fmt.Errorf(format)
)
`

func Example() {
	pattern, err := refactor.NewPattern("fmt.Errorf($MESSAGE)")
	if err != nil {
		log.Fatal(err)
	}
	template, err := pattern.Template("errors.New($MESSAGE)")
	if err != nil {
		log.Fatal(err)
	}

	root, err := golang.Language.Parse(source)
	if err != nil {
		log.Fatal(err)
	}
	matches, err := pattern.Find(root)
	if err != nil {
		log.Fatal(err)
	}
	matches = slices.DeleteFunc(matches, func(m rewrite.Match) bool {
		message := m.Get("MESSAGE").Node()
		return message.Kind() != golang.KindStringLit || strings.Contains(message.Text(), "%")
	})

	result, err := template.Apply("p.go", root, matches)
	if err != nil {
		log.Fatal(err)
	}
	for _, skipped := range result.Skipped {
		log.Printf("p.go:%v", skipped)
	}
	change := files.Change{Path: "p.go", Old: source, New: result.Root.FullText()}
	fmt.Println(len(result.Rewritten), "rewritten")
	fmt.Print(change.New)
	// Output:
	// 1 rewritten
	// package p
	//
	// import "errors"
	// import "fmt"
	//
	// var (
	// 	errEmpty = errors.New("empty") // for callers
	// 	errOther = fmt.Errorf(format)
	// )
}
