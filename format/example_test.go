package format_test

import (
	"fmt"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/lang/json/jsonfmt"
	"github.com/holly-syntax/holly/red"
)

// A whole formatter, which gives every value a line. It says nothing of comments.
func Example() {
	formatter := &format.Formatter{
		Language: json.JSONC,
		Layout: func(b *format.Builder, n red.Node) format.Doc {
			switch s := b.Slots(n); n.Kind() {
			case json.KindObject, json.KindArray:
				return b.Enclose(s[0], format.HardLine, b.Join(s[1], format.HardLine), s[2])
			case json.KindMember:
				return b.Concat(b.Node(s[0]), b.Node(s[1]), format.Space, b.Node(s[2]))
			default:
				return b.Join(n, format.Nothing)
			}
		},
	}
	root, _ := json.JSONC.Parse(`{"ports":[80, // plain
443 /* TLS */]}`)
	text, err := formatter.Text(root, format.Options{Indent: 4})
	fmt.Print(text, err)
	// Output:
	// {
	//     "ports": [
	//         80, // plain
	//         443 /* TLS */
	//     ]
	// }
	// <nil>
}

func ExampleFormatter_ApplyTo() {
	doc, _ := incremental.Open(json.JSONC, `{"a":1}`)
	if _, err := jsonfmt.New(json.JSONC).ApplyTo(doc, format.Options{Width: 100}); err != nil {
		fmt.Println(err)
	}
	fmt.Print(doc.Root().FullText())
	doc.Undo()
	fmt.Print(doc.Root().FullText())
	// Output:
	// { "a": 1 }
	// {"a":1}
}
