package toml

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var editRules = parser.EditRules{
	Indent:   "    ",
	Sections: []syntax.Kind{KindTable, KindArrayTable},
	OneLine:  []syntax.Kind{KindMemberList},
	Mistakes: Check,
	Content:  contentOf,
}

// contentOf makes a key or a string the same in any quotes, and a key also in none.
func contentOf(token red.Node) (content string, ok bool) {
	if token.Kind() != KindBare && token.Kind() != KindString {
		return "", false
	}
	content = KeyName(token)
	return content, !token.HasErrors() && strings.Contains(token.Text(), content)
}

// Decode returns the root table of a file. Its error is the first that [Check] reports.
//
// The Node of an entry is its pair, its section, or itself as an element of an array. A table that is
// only named as a part of longer keys has no such node, nor has an array of tables. The Node of
// their value is the token that first names them.
func Decode(root red.Node) (*data.Value, error) {
	v, mistakes := read(root)
	if len(mistakes) > 0 {
		return nil, mistakes[0]
	}
	return v, nil
}

// Check returns the mistakes in a file in source order: the tree's diagnostics, and each key or table
// that is defined a second time, or extended where that is not allowed.
func Check(root red.Node) []syntax.Diagnostic {
	_, mistakes := read(root)
	return mistakes
}

// KeyParts returns the tokens of a key, without its dots.
func KeyParts(key red.Node) []red.Node {
	if key.IsToken() {
		return []red.Node{key}
	}
	return slices.Collect(key.Elements())
}

// KeyName returns what a token of a key means, or "" for one with a mistake.
func KeyName(part red.Node) string {
	switch {
	case part.HasErrors():
		return ""
	case part.Kind() == KindString:
		return unquote(part.Text())
	default:
		return part.Text()
	}
}

// A definition says how a value came to be, which decides what may still be added to it.
type definition uint8

const (
	byValue       definition = iota // after "=", where a table or an array is complete
	byLongerKey                     // as a is by [a.b]; it may still be defined
	byHeader                        // only headers may go on with it
	byDottedKey                     // dotted keys may go on with it, and headers of tables within it
	byArrayHeader                   // as byHeader, for its last element
)

// A definedValue is a value with the entry that holds it.
type definedValue struct {
	value data.Value
	entry data.Entry
	how   definition
	depth int
	last  *definedValue // the last element of an array of tables
}

type memberName struct {
	table *definedValue
	key   string
}

type decoder struct {
	members  map[memberName]*definedValue
	mistakes []syntax.Diagnostic
}

func read(root red.Node) (*data.Value, []syntax.Diagnostic) {
	d := decoder{members: map[memberName]*definedValue{}, mistakes: root.Diagnostics()}
	top := &definedValue{value: data.Value{Kind: data.Map, Node: root}}
	d.pairs(top, root.Field("pairs"))
	for section := range root.Field("sections").Elements() {
		t := d.header(top, section)
		if t == nil {
			t = new(definedValue) // its pairs are still checked against each other
		}
		d.pairs(t, section.Field("pairs"))
	}
	slices.SortStableFunc(d.mistakes, func(a, b syntax.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return &top.value, d.mistakes
}

// add makes an entry in a table or an array.
func (v *definedValue) add(key string, kind data.Kind, how definition, n red.Node) *definedValue {
	added := &definedValue{value: data.Value{Kind: kind, Node: n}, how: how, depth: v.depth + 1}
	added.entry = data.Entry{Key: key, Value: &added.value}
	v.value.Append(&added.entry)
	return added
}

// member returns that of a table, and makes it if it is new.
func (d *decoder) member(t *definedValue, part red.Node, kind data.Kind, how definition) (*definedValue, bool) {
	name := memberName{t, KeyName(part)}
	if old := d.members[name]; old != nil {
		return old, false
	}
	v := t.add(name.key, kind, how, part)
	d.members[name] = v
	return v, true
}

// parent returns the table that holds the last part of a key, and that part. After a mistake, the table is nil.
func (d *decoder) parent(t *definedValue, key red.Node, how definition) (*definedValue, red.Node) {
	switch {
	case !key.Exists() || key.HasErrors() || key.LastToken().Kind() == KindDot:
		return nil, key
	case key.IsToken():
		return t, key
	}
	parts := KeyParts(key)
	for _, part := range parts[:len(parts)-1] {
		t, _ = d.member(t, part, data.Map, how)
		switch {
		case t.depth >= syntax.MaxDepth:
			d.report(part, "tables are nested deeper than the limit of %d", syntax.MaxDepth)
			return nil, key
		case t.how == byValue || how == byDottedKey && (t.how == byHeader || t.how == byArrayHeader):
			d.conflict(key, part, t, "cannot be extended here: it is")
			return nil, key
		case t.how == byArrayHeader:
			t = t.last
		case how == byDottedKey:
			t.how = byDottedKey
		}
	}
	return t, parts[len(parts)-1]
}

// header returns the table that a section fills, or nil after a mistake.
func (d *decoder) header(top *definedValue, section red.Node) *definedValue {
	key := section.Field("key")
	parent, part := d.parent(top, key, byLongerKey)
	if parent == nil || !section.Field("close").Exists() {
		return nil
	}
	kind, how := data.Map, byLongerKey
	if section.Kind() == KindArrayTable {
		kind, how = data.List, byArrayHeader
	}
	t, _ := d.member(parent, part, kind, how)
	if t.how != how {
		d.conflict(key, part, t, "is already")
		return nil
	}
	if how == byArrayHeader {
		t.last = t.add("", data.Map, byHeader, section)
		t = t.last
	}
	t.how, t.value.Node, t.entry.Node = byHeader, section, section
	return t
}

func (d *decoder) pairs(t *definedValue, list red.Node) {
	for n := range list.Elements() {
		key, value := n.Field("key"), n.Field("value")
		if !n.Field("equal").Exists() {
			continue
		}
		parent, part := d.parent(t, key, byDottedKey)
		if parent == nil {
			continue
		}
		v, isNew := d.member(parent, part, data.Absent, byValue)
		if !isNew {
			d.conflict(key, part, v, "is already")
			v = new(definedValue)
		}
		v.entry.Node = n
		if value.Exists() {
			d.fill(v, value)
		}
	}
}

// fill recurses no deeper than the tree.
func (d *decoder) fill(v *definedValue, n red.Node) {
	v.value.Node = n
	switch {
	case n.Kind() == KindInlineTable:
		v.value.Kind = data.Map
		d.pairs(v, n.Field("pairs"))
	case n.Kind() == KindArray:
		v.value.Kind = data.List
		for each := range n.Field("elements").Elements() {
			e := v.add("", data.Absent, byValue, each)
			e.entry.Node = each
			d.fill(e, each)
		}
	case !n.HasErrors():
		v.value.Kind, v.value.Text = scalar(n.Kind(), n.Text())
	}
}

func scalar(kind syntax.Kind, text string) (data.Kind, string) {
	switch kind {
	case KindString, KindLongString:
		return data.String, unquote(text)
	case KindInteger:
		n, _ := strconv.ParseInt(text, 0, 64)
		return data.Int, strconv.FormatInt(n, 10)
	case KindFloat:
		switch {
		case strings.HasSuffix(text, "nan"):
			return data.Float, "nan"
		case strings.HasSuffix(text, "inf"):
			return data.Float, strings.TrimPrefix(text, "+")
		default:
			return data.Float, data.NewFloat(strings.ReplaceAll(text, "_", "")).Text
		}
	case KindTime:
		return data.Time, normalTime(text)
	default:
		return data.Bool, text
	}
}

func (d *decoder) report(at red.Node, format string, args ...any) {
	d.mistakes = append(d.mistakes, syntax.Diagnostic{Span: at.Span(), Message: fmt.Sprintf(format, args...)})
}

// conflict reports that a key, up to one of its parts, names an old value.
func (d *decoder) conflict(key, part red.Node, old *definedValue, verb string) {
	span := syntax.Span{Start: key.Span().Start, End: part.Span().End}
	message := key.Slice(span) + " " + verb + " defined " + old.describe()
	d.mistakes = append(d.mistakes, syntax.Diagnostic{Span: span, Message: message})
}

func (v *definedValue) describe() string {
	switch {
	case v.how == byHeader:
		return "as a table, by a header"
	case v.how == byDottedKey:
		return "as a table, by a dotted key"
	case v.how == byLongerKey:
		return "as a table, by the header of one within it"
	case v.how == byArrayHeader:
		return "as an array of tables"
	case v.value.Kind == data.Map:
		return "as an inline table"
	case v.value.Kind == data.List:
		return "as an array"
	case v.value.Kind == data.Absent:
		return "as a value"
	default:
		return "as " + v.value.Kind.String()
	}
}
