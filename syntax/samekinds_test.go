package syntax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/syntax"
)

func TestSameKinds(t *testing.T) {
	describe := func(name string, kinds ...syntax.KindInfo) *syntax.Description {
		return &syntax.Description{Name: name, Kinds: append(make([]syntax.KindInfo, syntax.FirstKind), kinds...)}
	}
	comma, pair := syntax.KindInfo{Name: "Comma"}, syntax.KindInfo{Name: "Pair", Slots: []string{"a", "b"}}
	d := describe("pairs", comma, pair)
	for name, test := range map[string]struct {
		other *syntax.Description
		want  bool
	}{
		"itself":                    {d, true},
		"a shared table":            {&syntax.Description{Name: "other", Kinds: d.Kinds}, true},
		"more kinds":                {describe("pairs", comma, pair, comma), false},
		"a dialect with more kinds": {&syntax.Description{Kinds: describe("", comma, pair, comma).Kinds, DialectOf: d}, true},
		"other roles":               {describe("other", syntax.KindInfo{Name: "Comma", Role: syntax.Punctuation}, pair), true},
		"another name":              {describe("pairs", syntax.KindInfo{Name: "Colon"}, pair), false},
		"another order":             {describe("pairs", pair, comma), false},
		"other slots":               {describe("pairs", comma, syntax.KindInfo{Name: "Pair", Slots: []string{"a"}}), false},
		"fewer kinds":               {describe("pairs", comma), false},
		"no kinds":                  {&syntax.Description{}, false},
		"nil":                       {nil, false},
	} {
		assert.Equal(t, test.want, d.SameKinds(test.other), name)
		assert.Equal(t, test.want, test.other.SameKinds(d), name)
		assert.Zero(t, testing.AllocsPerRun(1, func() { d.SameKinds(test.other) }), name)
	}
}
