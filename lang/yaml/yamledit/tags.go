package yamledit

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
)

// coreTags are those of the core schema, by the kind that each names.
var coreTags = []string{
	data.Null: "!!null", data.Bool: "!!bool", data.Int: "!!int", data.Float: "!!float", data.String: "!!str",
	data.List: "!!seq", data.Map: "!!map",
}

// shortTag writes a resolved tag as in "!!str".
func shortTag(tag string) string {
	if name, ok := strings.CutPrefix(tag, yaml.CorePrefix); ok {
		return "!!" + name
	}
	return tag
}

// hasForeignTag reports whether a value has a tag outside the core schema, which makes any scalar a string.
func hasForeignTag(n red.Node) bool {
	if n.Kind() != yaml.KindAnnotated {
		return false
	}
	tag := shortTag(yaml.Annotated{Node: n}.ResolvedTag())
	return tag != "" && tag != "!" && !slices.Contains(coreTags, tag)
}

// tagFits reports whether the resolved tag of an old value, if it has one, can stand before a new one.
func tagFits(tag string, old, now *data.Value) bool {
	switch tag = shortTag(tag); {
	case tag == "":
		return true
	case slices.Contains(coreTags, tag):
		return tag == coreTags[now.Kind]
	case old.Kind != now.Kind:
		return false
	case tag == "!!timestamp":
		return isDate(now.Text)
	case tag == "!!binary":
		_, err := base64.StdEncoding.DecodeString(now.Text)
		return err == nil
	default:
		return true
	}
}

// adapt makes a string of a number that replaces one under a foreign tag, as in "!Port 80", so that the tag stays.
func adapt(old, now *data.Value) *data.Value {
	bare := yaml.Bare(old.Node)
	if !hasForeignTag(old.Node) || bare.Kind() != yaml.KindPlain || !looksAlike(bare.Text(), now.Kind) {
		return now
	}
	if was := yaml.Resolve(bare.Text()); was.Kind == now.Kind && was.Text == now.Text {
		return &data.Value{Kind: data.String, Text: old.Text}
	}
	return &data.Value{Kind: data.String, Text: speller{}.inline(now, nil, 0)}
}

// looksAlike reports whether a plain scalar without its tag would be no string, and of about a kind.
func looksAlike(plain string, kind data.Kind) bool {
	isNumber := func(k data.Kind) bool { return k == data.Int || k == data.Float }
	was := yaml.Resolve(plain).Kind
	return was != data.String && (was == kind || isNumber(was) && isNumber(kind))
}
