// Reuse opens a JSON file, changes a number in the middle, shows how little of
// the tree that rebuilt, and undoes it. The file is only read.
//
//	go run ./examples/reuse examples/reuse/garden.json
package main

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/holly-syntax/holly/green"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: reuse FILE")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(path string) error {
	src, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	doc, err := incremental.Open(json.JSONC, string(src))
	if err != nil {
		return err
	}
	before := doc.Root()
	number := before.TokenAt(len(src) / 2)
	for number.Exists() && number.Kind() != json.KindNumber {
		number = number.NextToken()
	}
	if !number.Exists() {
		return errors.New("the second half of the file has no number to change")
	}

	change, err := doc.Edit(syntax.Edit{Span: number.Span(), Text: "42"})
	if err != nil {
		return err
	}
	fmt.Printf("changed %s to 42 at %v\n", number.Text(), before.Location(number.Span().Start))
	fmt.Printf("re-lexed %d of %d bytes, and built these nodes:\n", change.Relexed, len(src))
	showNew(before, doc.Root())

	doc.Undo()
	fmt.Println("undo gives the first tree back:", doc.Root().Is(before))
	return nil
}

// showNew prints the nodes of after that it does not share with before.
func showNew(before, after red.Node) {
	old := map[*green.Node]bool{}
	for c := before.Cursor(); c.Next(); {
		old[c.Green()] = true
	}
	for c := after.Cursor(); c.Next(); {
		if old[c.Green()] {
			c.SkipChildren()
		} else {
			fmt.Printf("%*s%v\n", 2+2*c.Depth(), "", c.Node())
		}
	}
}
