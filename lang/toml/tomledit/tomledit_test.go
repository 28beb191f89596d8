package tomledit_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A step sets a pointer to a value in JSON, or removes it if there is no value.
type step struct{ pointer, value string }

func (s step) change(t *testing.T) config.Change {
	if s.value == "" {
		return config.Remove(s.pointer)
	}
	v, err := data.Of(json.RawMessage(s.value))
	require.NoError(t, err)
	return config.Set(s.pointer, v)
}

func open(t *testing.T, src string) (*config.Document, red.Node) {
	root, err := toml.Language.Parse(src)
	require.NoError(t, err)
	doc, err := config.Open(tomledit.Format, root)
	require.NoError(t, err)
	return doc, root
}

func edit(t *testing.T, src string, steps ...step) string {
	doc, _ := open(t, src)
	var changes []config.Change
	for _, s := range steps {
		changes = append(changes, s.change(t))
	}
	result, err := doc.Edit(changes...)
	require.NoError(t, err, "%v in\n%.400s", steps, src)
	edited, err := syntax.Apply(src, result.Edits...)
	require.NoError(t, err)
	require.Equal(t, result.Root.FullText(), edited)
	return edited
}
