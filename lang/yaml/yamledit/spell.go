package yamledit

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
)

// A speller writes new values, indented for their place. Each method goes by the neighbours that it is given,
// and for what is nested by theirs.
type speller struct {
	habits
	lineEnd string
	inFlow  bool

	// noBlockText is set where the text after the value would become part of a block scalar.
	noBlockText bool
}

// maxKey is the most characters in a key that has no "?".
const maxKey = 1024

// takesLines reports whether a value is written as a block mapping or sequence.
func (s speller) takesLines(v *data.Value, among neighbours) bool {
	return !s.inFlow && len(v.Entries()) > 0 && (!isFlow(among.like(v.Kind)) || !isShallow(v) && !hasNested(among, v.Kind))
}

// isShallow reports whether a list or a map holds only scalars of one line.
func isShallow(v *data.Value) bool {
	for _, e := range v.Entries() {
		if e.Value.Kind.HasEntries() || strings.Contains(e.Value.Text, "\n") {
			return false
		}
	}
	return true
}

func hasNested(among neighbours, kind data.Kind) bool {
	return !isShallow(data.NewMap(among.within(kind)...))
}

// inline returns a value that starts on the line of its key or dash, which is in the given column.
func (s speller) inline(v *data.Value, among neighbours, margin int) string {
	switch v.Kind {
	case data.List, data.Map:
		return s.flow(v, among.within(v.Kind))
	case data.String:
		if strings.Contains(v.Text, "\n") && !s.inFlow && !s.noBlockText {
			style := blockStyle{margin: margin, indent: max(margin, 0) + s.indent, lineEnd: s.lineEnd}
			if text, ok := style.spell(v.Text); ok {
				return text
			}
		}
		return s.string(v.Text, among.valueQuote())
	case data.Float:
		return float(v)
	case data.Bool:
		return inCaseOf(among.like(data.Bool).Text(), v.Text)
	case data.Null, data.Absent:
		return cmp.Or(among.like(data.Null).Text(), "null")
	default:
		return v.Text
	}
}

// string uses the given quote, or if that is 0 only those that it needs.
func (s speller) string(text string, quote byte) string {
	if quote == 0 && canBePlain(text, s.inFlow) {
		return text
	}
	return quoted(text, cmp.Or(quote, s.quote))
}

func (s speller) flow(v *data.Value, among neighbours) string {
	s.inFlow = true
	brackets, padding := "[]", *s.inBrackets
	if v.Kind == data.Map {
		brackets, padding = "{}", *s.inBraces
	}
	if len(v.Entries()) == 0 {
		return brackets
	}
	entries := make([]string, len(v.Entries()))
	for i, e := range v.Entries() {
		entries[i] = s.entry(v.Kind, e, among, 0)
	}
	return brackets[:1] + padding + strings.Join(entries, ", ") + padding + brackets[1:]
}

// block returns the entries of a list or a map, the first without its indentation.
func (s speller) block(v *data.Value, among neighbours, column int) string {
	entries := make([]string, len(v.Entries()))
	for i, e := range v.Entries() {
		entries[i] = s.entry(v.Kind, e, among, column)
	}
	return strings.Join(entries, "\n"+spaces(column))
}

// entry returns one of a list or a map in the given column.
func (s speller) entry(kind data.Kind, e *data.Entry, among neighbours, column int) string {
	switch {
	case kind == data.List && s.inFlow:
		return s.inline(e.Value, among, column)
	case kind == data.List:
		return "-" + s.afterItsDash(e.Value, among, column)
	}
	key := s.string(e.Key, among.keyQuote())
	if e.HasComplexKey() {
		key = s.flow(e.KeyValue, nil)
	}
	if utf8.RuneCountInString(key) > maxKey {
		key = "? " + key
		if !s.inFlow {
			key += "\n" + spaces(column)
		}
	}
	return key + ":" + s.afterKey(e.Value, among.withKey(e.Key), column)
}

// afterKey returns what follows the colon of a key in the given column.
func (s speller) afterKey(v *data.Value, among neighbours, column int) string {
	if !s.takesLines(v, among) {
		return " " + s.inline(v, among, column)
	}
	step := s.indent
	if v.Kind == data.List {
		step = *s.dashes
	}
	if model := among.like(v.Kind); isBlock(model) && indentOf(model) != nil {
		step = *indentOf(model)
	}
	return "\n" + spaces(column+step) + s.block(v, among.within(v.Kind), column+step)
}

// afterItsDash returns what follows a dash in the given column.
func (s speller) afterItsDash(v *data.Value, among neighbours, column int) string {
	gap := spaces(s.afterDash - 1)
	if !s.takesLines(v, among) {
		return gap + s.inline(v, among, column)
	}
	inner := column + s.afterDash
	if model := among.like(v.Kind); model.Parent().Kind() == yaml.KindItem && isBlock(model) && model.StartsLine() {
		inner = column + yaml.Column(model) - yaml.Column(model.Parent())
		gap = "\n" + spaces(inner)
	}
	return gap + s.block(v, among.within(v.Kind), inner)
}
