package toml_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/hollytest"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/toml/internal/suite"
)

func TestSuite(t *testing.T) {
	cases := suite.Cases(t)
	require.Len(t, cases, 712)
	for _, c := range cases {
		root := hollytest.RoundTrip(t, toml.Language, c.Input)
		v, err := toml.Decode(root)
		switch {
		case !c.Valid && assert.Error(t, err, c.Name) && !root.HasErrors():
			assert.Contains(t, err.Error(), " defined ", "%s: only a redefinition is left to Check", c.Name)
		case c.Valid && assert.NoError(t, err, c.Name):
			var want any
			require.NoError(t, json.Unmarshal([]byte(c.JSON), &want))
			assert.Equal(t, plain(untag(want)), plain(v), c.Name)
		}
	}
}

// untag reads the suite's JSON, in which a scalar is {"type": …, "value": …}.
func untag(tagged any) *data.Value {
	if list, ok := tagged.([]any); ok {
		v := data.NewList()
		for _, each := range list {
			v.Append(&data.Entry{Value: untag(each)})
		}
		return v
	}
	members := tagged.(map[string]any)
	if text, ok := members["value"].(string); ok {
		kinds := map[any]data.Kind{"string": data.String, "integer": data.Int, "float": data.Float, "bool": data.Bool}
		if kind, ok := kinds[members["type"]]; ok {
			return &data.Value{Kind: kind, Text: text}
		}
		return &data.Value{Kind: data.Time, Text: text}
	}
	v := data.NewMap()
	for key, each := range members {
		v.Append(&data.Entry{Key: key, Value: untag(each)})
	}
	return v
}

// plain returns a value in a form that is the same for equal ones.
func plain(v *data.Value) any {
	switch v.Kind {
	case data.Map:
		members := map[string]any{}
		for _, e := range v.Entries() {
			members[e.Key] = plain(e.Value)
		}
		return members
	case data.List:
		var elements []any
		for _, e := range v.Entries() {
			elements = append(elements, plain(e.Value))
		}
		return elements
	case data.Float:
		return "float " + strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case data.Time: // the suite pads a fraction to milliseconds
		if whole, rest, ok := strings.Cut(v.Text, "."); ok {
			offset := strings.TrimLeft(rest, "0123456789")
			return "time " + whole + "." + strings.TrimRight(strings.TrimSuffix(rest, offset), "0") + offset
		}
		return "time " + v.Text
	default:
		return v.Kind.String() + " " + v.Text
	}
}
