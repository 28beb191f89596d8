package jsonedit

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// ParseValue reads a value that a user has typed for a file in lang. It is JSON5 for a JSON5 file. For
// any other it is strict JSON, so that a file which other programs can read stays so. The error is ErrValue.
func ParseValue(lang *parser.Language, text string) (*data.Value, error) {
	if lang.Description() != json.JSON5.Description() {
		lang = json.Language
	}
	text = strings.TrimPrefix(text, syntax.ByteOrderMark)
	root, err := lang.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrValue, err)
	}
	if !root.HasErrors() {
		return read(root.Field("value")), nil
	}
	d := root.Diagnostics()[0]
	at := root.Position(d.Span.Start, syntax.UTF32)
	switch {
	case isValid(json.JSONC, text):
		return nil, fmt.Errorf("%w: %v: it must be strict JSON, without comments or trailing commas", ErrValue, at)
	case !entriesOf(root.Field("value")).Exists() && !strings.Contains(text, `"`):
		return nil, fmt.Errorf("%w: %.40q is not JSON; a string needs its quotes, as in %.42s",
			ErrValue, text, data.Quote(text))
	default:
		return nil, fmt.Errorf("%w: %v: %s", ErrValue, at, d.Message)
	}
}

func isValid(lang *parser.Language, text string) bool {
	root, err := lang.Parse(text)
	return err == nil && !root.HasErrors()
}

func readDocument(root red.Node) ([]*data.Value, error) {
	switch {
	case !root.HasErrors():
		return []*data.Value{read(root.Field("value"))}, nil
	case root.FirstToken().Kind() == syntax.EOF && len(root.Diagnostics()) == 1 &&
		isValid(json.JSON5, root.FullText()+seed(root)): // only the value is missing
		return []*data.Value{{Kind: data.Absent}}, nil
	default:
		return nil, root.Diagnostics()[0]
	}
}

// seed gives a text without a value one, on a line at its end.
func seed(root red.Node) string {
	old, lineEnd := root.FullText(), rewrite.LineEnd(root)
	if lastLine := old[strings.LastIndexAny(old, "\r\n")+1:]; strings.Trim(lastLine, syntax.ByteOrderMark) != "" {
		return lineEnd + "null" + lineEnd
	}
	return "null" + lineEnd
}

// read takes a node without errors.
func read(n red.Node) *data.Value {
	v := &data.Value{Kind: data.Null}
	switch n.Kind() {
	case json.KindObject:
		return data.Lazy(data.Map, n, readEntries)
	case json.KindArray:
		return data.Lazy(data.List, n, readEntries)
	case json.KindString:
		v.Kind, v.Text = data.String, unquote(n)
	case json.KindNumber:
		v = readNumber(n.Text())
	case json.KindTrue, json.KindFalse:
		v.Kind, v.Text = data.Bool, n.Text()
	}
	v.Node = n
	return v
}

func readEntries(n red.Node) []*data.Entry {
	list := entriesOf(n)
	most := (list.Green().NumChildren() + 1) / 2 // the others are commas
	entries, all := make([]*data.Entry, 0, most), make([]data.Entry, 0, most)
	for each := range list.Elements() {
		e, value := data.Entry{Node: each}, each
		if each.Kind() == json.KindMember {
			e.Key, value = unquote(each.Field("key")), each.Field("value")
		}
		e.Value = read(value)
		all = append(all, e)
		entries = append(entries, &all[len(all)-1])
	}
	return entries
}

// entriesOf returns the list in an object or an array.
func entriesOf(value red.Node) red.Node {
	if value.Kind() == json.KindObject {
		return value.Field("members")
	}
	return value.Field("elements")
}

func unquote(token red.Node) string {
	text, _ := json.UnquoteExact(token.Text()) // the tree has no errors
	return text
}

func readNumber(lexeme string) *data.Value {
	lexeme = strings.TrimPrefix(lexeme, "+")
	switch digits, isNegative := strings.CutPrefix(lexeme, "-"); {
	case digits == "NaN":
		return &data.Value{Kind: data.Float, Text: "nan"}
	case digits == "Infinity" && isNegative:
		return &data.Value{Kind: data.Float, Text: "-inf"}
	case digits == "Infinity":
		return &data.Value{Kind: data.Float, Text: "inf"}
	case strings.ContainsAny(digits, "xX"):
		n, _ := new(big.Int).SetString(lexeme, 0) // the tree has no errors
		return &data.Value{Kind: data.Int, Text: n.String()}
	default:
		return data.NewNumber(lexeme)
	}
}
