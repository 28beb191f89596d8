package rewrite_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/graphql"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A twin is one change, said as a template and as calls of a batch.
type twin struct {
	pattern, template string
	byHand            func(*rewrite.Batch, rewrite.Match)
}

// part returns the node of a variable or, for no name, the whole match.
func part(m rewrite.Match, name string) red.Node {
	if name == "" {
		return m.Node()
	}
	return m.Get(name).Node()
}

func inserts(at func(red.Node) rewrite.Place, name, text string) func(*rewrite.Batch, rewrite.Match) {
	return func(b *rewrite.Batch, m rewrite.Match) { b.Insert(at(part(m, name)), rewrite.Text(text)) }
}

func removes(name string) func(*rewrite.Batch, rewrite.Match) {
	return func(b *rewrite.Batch, m rewrite.Match) { b.Remove(part(m, name)) }
}

func replaces(name, text string) func(*rewrite.Batch, rewrite.Match) {
	return func(b *rewrite.Batch, m rewrite.Match) { b.Replace(part(m, name), rewrite.Text(text)) }
}

func wraps(name, before, after string) func(*rewrite.Batch, rewrite.Match) {
	return func(b *rewrite.Batch, m rewrite.Match) { b.Wrap(part(m, name), before, after) }
}

func movesToEnd(name string) func(*rewrite.Batch, rewrite.Match) {
	return func(b *rewrite.Batch, m rewrite.Match) { b.Move(part(m, name), rewrite.EndOf(part(m, name).Parent())) }
}

func atStart(field string) func(red.Node) rewrite.Place {
	return func(n red.Node) rewrite.Place { return rewrite.StartOf(n.Field(field)) }
}

func atEnd(field string) func(red.Node) rewrite.Place {
	return func(n red.Node) rewrite.Place { return rewrite.EndOf(n.Field(field)) }
}

func TestBatchAndTemplateAgreeOnRandomChangesToGo(t *testing.T) {
	checkAgreement(t, golang.Language, goSources(t), []string{"// c%d", "/* c%d */"}, 4000, []twin{
		{"$F($$$A)", "$F(ctx, $$$A)", inserts(atStart("args"), "", "ctx")},
		{"$F($A, $B)", "$F($A, nil, $B)", inserts(rewrite.After, "A", "nil")},
		{"$F($A, $B)", "$F($A, $B, -1)", inserts(rewrite.After, "B", "-1")},
		{"$F($A, $B)", "$F($B)", removes("A")},
		{"$F($A, $B, $C)", "$F($A, $B)", removes("C")},
		{"$F($A, $B, $C)", "$F($B, $C, $A)", movesToEnd("A")},
		{"len($X)", "len(*$X)", wraps("X", "*", "")},
		{"len($X)", "len($X) - 1", wraps("", "", " - 1")},
		{"$A && $B", "$A || $B", func(b *rewrite.Batch, m rewrite.Match) {
			b.Replace(part(m, "A").NextSibling(), rewrite.Text("||"))
		}},
		{"nil", "T{\n\tA: 1,\n}", replaces("", "T{\n\tA: 1,\n}")},
		{"return $X", "trace(); return $X", inserts(rewrite.Before, "", "trace()")},
		{"return $X", "return $X; trace()", inserts(rewrite.After, "", "trace()")},
		{"return $X", "if ok {\n\treturn $X\n}", wraps("", "if ok {\n\t", "\n}")},
		{"return $$$X", "", removes("")},
	})
}

func TestBatchAndTemplateAgreeOnRandomChangesToJSONC(t *testing.T) {
	checkAgreement(t, json.JSONC, corpus(t, "jsonc"), []string{"// c%d", "/* c%d */"}, 3000, []twin{
		{"$K: $V", `$K: $V, "new": 1`, inserts(rewrite.After, "", `"new": 1`)},
		{"$K: $V", `"new": 1, $K: $V`, inserts(rewrite.Before, "", `"new": 1`)},
		{"$K: $V", "", removes("")},
		{"$K: $V", "$K: [$V]", wraps("V", "[", "]")},
		{"true", "{\n\t\"on\": true\n}", replaces("", "{\n\t\"on\": true\n}")},
		{"[$$$A]", "[$$$A, 0]", inserts(atEnd("elements"), "", "0")},
		{"{$$$M}", `{"new": 1, $$$M}`, inserts(atStart("members"), "", `"new": 1`)},
		{"[$A, $B, $$$C]", "[$B, $$$C]", removes("A")},
		{"[$A, $B, $$$C]", "[$B, $$$C, $A]", movesToEnd("A")},
	})
}

func TestBatchAndTemplateAgreeOnRandomChangesToGraphQL(t *testing.T) {
	checkAgreement(t, graphql.Language, corpus(t, "graphql"), []string{"# c%d"}, 3000, []twin{
		{"$F { $$$S }", "$F { $$$S id }", inserts(func(n red.Node) rewrite.Place {
			return rewrite.EndOf(n.Field("selectionSet").Field("selections"))
		}, "", "id")},
		{"$F { $A $B $$$S }", "$F { $B $$$S }", removes("A")},
		{"$F { $A $B $$$S }", "$F { $B $$$S $A }", movesToEnd("A")},
		{"$F($A) { $$$S }", "$F($A, first: 10) { $$$S }", inserts(rewrite.After, "A", "first: 10")},
		{"type $T { $A $$$F }", "type $T { id: ID! $A $$$F }", inserts(rewrite.Before, "A", "id: ID!")},
		{"type $T { $A $B $$$F }", "type $T { $A $$$F }", removes("B")},
		{"String", "Text", replaces("", "Text")},
	})
}

// checkAgreement makes at least so many changes in both ways, several to a commit, in
// files with comments in random gaps.
func checkAgreement(t *testing.T, lang *parser.Language, paths, comments []string, goal int, twins []twin) {
	var sources []string
	for _, path := range paths {
		if src := testenv.Read(t, path); len(src) > 300 && len(src) < 30_000 {
			sources = append(sources, src)
		}
	}
	var checks []func(*rand.Rand, red.Node) rewrite.Outcome
	for _, each := range twins {
		checks = append(checks, each.checker(t, lang))
	}
	made, total, skipped := make([]int, len(twins)), 0, 0
	for round := 0; total < goal*testenv.Steps(t, 3)/3; round++ {
		r := rand.New(rand.NewPCG(uint64(round), 2))
		text := sprinkle(t, r, lang, sources[r.IntN(len(sources))], comments)
		if r.IntN(3) == 0 && !strings.Contains(text, "\r") {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		root, err := lang.Parse(text)
		require.NoError(t, err)
		for i, check := range checks {
			outcome := check(r, root)
			made[i] += len(outcome.Rewritten)
			total, skipped = total+len(outcome.Rewritten), skipped+len(outcome.Skipped)
		}
	}
	t.Logf("%d changes agree, %v by kind; %d were skipped", total, made, skipped)
	assert.Positive(t, slices.Min(made))
	assert.Less(t, skipped, total/4)
}

// checker returns a function that changes some matches by template, and those that the
// template did not skip by hand. A template skips one that would lose a comment.
func (c twin) checker(t *testing.T, lang *parser.Language) func(*rand.Rand, red.Node) rewrite.Outcome {
	p, err := rewrite.NewPattern(lang, c.pattern)
	require.NoError(t, err)
	template, err := p.Template(c.template)
	require.NoError(t, err)
	return func(r *rand.Rand, root red.Node) rewrite.Outcome {
		const several = 8
		matches, err := p.Find(root)
		require.NoError(t, err)
		count := len(matches)
		matches = slices.DeleteFunc(matches, func(rewrite.Match) bool { return r.IntN(count) >= several })
		outcome, err := template.Apply(root, matches)
		require.NoError(t, err)

		b := rewrite.NewBatch(lang, root)
		b.Parentheses = true
		for _, m := range outcome.Rewritten {
			c.byHand(b, m)
		}
		result, err := b.Commit()
		require.NoError(t, err, "%q to %q", c.pattern, c.template)
		require.Equal(t, result.Root.FullText(), outcome.Root.FullText(), "%q to %q", c.pattern, c.template)
		return outcome
	}
}
