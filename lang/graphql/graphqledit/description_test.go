package graphqledit_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/graphql/graphqledit"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

func ExampleSetDescription() {
	root, err := graphql.Language.Parse("type Cell {\n  pad: String\n}\n")
	if err != nil {
		log.Fatal(err)
	}
	field := root.TokenAt(14).Parent()

	b := rewrite.NewBatch(graphql.Language, root)
	if err := graphqledit.SetDescription(b, field, "Fills the cell.\n\nEmpty by default."); err != nil {
		log.Fatal(err)
	}
	result, err := b.Commit()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(result.Root.FullText())
	// Output:
	// type Cell {
	//   """
	//   Fills the cell.
	//
	//   Empty by default.
	//   """
	//   pad: String
	// }
}

func pad(root red.Node) red.Node {
	return root.TokenAt(strings.LastIndex(root.FullText(), "pad")).Parent()
}

// describe sets the description of the field pad, and returns the new text.
func describe(t *testing.T, src, text string) string {
	root, err := graphql.Language.Parse(src)
	require.NoError(t, err)
	b := rewrite.NewBatch(graphql.Language, root)
	require.NoError(t, graphqledit.SetDescription(b, pad(root), text))
	result, err := b.Commit()
	require.NoError(t, err, "%q", text)
	require.False(t, result.Root.HasErrors())

	value, err := graphql.TokenValue(pad(result.Root).Field("description"))
	require.NoError(t, err)
	got, _ := value.Text()
	require.Equal(t, text, got)
	return result.Root.FullText()
}

// Case E10, and random texts of its kind.
func TestDescriptionsKeepTheirValue(t *testing.T) {
	texts := []string{"  ", `ends in "`, `holds """ quotes`, "\nstarts with a newline"}
	r, pieces := rand.New(rand.NewPCG(1, 0)), []string{"a", " ", "\t", "\n", "\r", `"`, `"""`, `\`, "é", "\x00"}
	for range 300 {
		text := ""
		for range r.IntN(6) {
			text += pieces[r.IntN(len(pieces))]
		}
		texts = append(texts, text)
	}
	const before, after = "type Cell {\n  ", "\n  pad: String\n}\n"
	for _, old := range []string{`"old"`, `"""old"""`, "\"\"\"\n  old\n  \"\"\""} {
		for _, text := range texts {
			got := describe(t, before+old+after, text)
			require.True(t, strings.HasPrefix(got, before+`"`) && strings.HasSuffix(got, `"`+after), got)
		}
	}
}

func TestDescriptionsFitIn(t *testing.T) {
	for _, c := range [][3]string{
		{`type T { pad: A }`, "a\nb", `type T { "a\nb" pad: A }`},
		{`type T { """old""" pad: A }`, "new", `type T { """new""" pad: A }`},
		{`type T { "\u0061" pad: A }`, "a", `type T { "\u0061" pad: A }`},
		{"type T {\r\n\t# c\r\n\tpad: A\r\n}", "a\nb", "type T {\r\n\t# c\r\n\t\"\"\"\r\n\ta\r\n\tb\r\n\t\"\"\"\r\n\tpad: A\r\n}"},
	} {
		assert.Equal(t, c[2], describe(t, c[0], c[1]))
	}
}

func TestMistakes(t *testing.T) {
	root, err := graphql.Language.Parse("type T { pad: A }")
	require.NoError(t, err)
	b := rewrite.NewBatch(graphql.Language, root)
	assert.EqualError(t, graphqledit.SetDescription(b, root, "x"), "Document cannot have a description")
	assert.EqualError(t, graphqledit.SetDescription(b, pad(root), "\xff"), "the description is not UTF-8")
}

func TestANodeOfAnotherLanguageIsAnError(t *testing.T) {
	other, err := grammar.Load(`holly 1; language other; token Name = /[a-z]+/; rule File = description:Name;`, grammar.Funcs{})
	require.NoError(t, err)
	root, err := other.Parse("a")
	require.NoError(t, err)
	for _, n := range []red.Node{root, {}} {
		assert.ErrorIs(t, graphqledit.SetDescription(rewrite.NewBatch(other.Language, root), n, "text"), rewrite.ErrInvalid)
	}
}
