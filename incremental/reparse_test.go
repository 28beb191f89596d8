package incremental_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/syntax"
)

// A language server survives the panic of a rule, and so must its documents.
func TestEditsGoOnAfterARulePanicked(t *testing.T) {
	config := json.Language.Config()
	value := config.Parse
	config.Parse = func(p *parser.Parser) {
		value(p)
		if p.At(json.KindColon) {
			panic("a mistake in a rule")
		}
	}
	doc := open(t, parser.New(config), "[1]")
	require.Panics(t, func() { _, _ = doc.Edit(splice(3, 0, ":")) })
	assert.Equal(t, "[1]", doc.Root().FullText())

	_, err := doc.Edit(splice(1, 1, "22"))
	require.NoError(t, err)
	assert.Equal(t, open(t, json.Language, "[22]").Root().Dump(), doc.Root().Dump())
}

func TestReparseWithoutADocument(t *testing.T) {
	old, err := json.Language.Parse(`[1, {"kept": 2}]`)
	require.NoError(t, err)
	fresh, err := json.Language.Parse(`[true, {"kept": 2}]`)
	require.NoError(t, err)

	got, err := incremental.Reparse(json.Language, old, syntax.Edit{Span: syntax.Span{Start: 1, End: 2}, Text: "true"})
	require.NoError(t, err)
	assert.Equal(t, fresh.Dump(), got.Dump())
	assert.Same(t, old.Slot(0).Slot(1).LastChild().Green(), got.Slot(0).Slot(1).LastChild().Green())

	_, err = incremental.Reparse(json.Language, old, syntax.Edit{Span: syntax.Span{End: 99}})
	assert.ErrorIs(t, err, syntax.ErrOutOfRange)
}

func TestAnUndoThatPanicsChangesNothing(t *testing.T) {
	config, panics := json.Language.Config(), false
	value := config.Parse
	config.Parse = func(p *parser.Parser) {
		if panics {
			panic("a mistake in a rule")
		}
		value(p)
	}
	doc := open(t, parser.New(config), "")
	replace(t, doc, 0, 0, records(2000))
	replace(t, doc, 0, len(records(2000)), "["+strings.Repeat("1,", 50_000)+"1]")
	version, root := doc.Version(), doc.Root()
	panics = true
	require.Panics(t, func() { doc.Undo() })
	assert.Equal(t, version, doc.Version())
	assert.True(t, root.Is(doc.Root()))

	panics = false
	doc.Undo()
	assert.Equal(t, records(2000), doc.Root().FullText())
}
