package tomledit

import (
	"cmp"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// A form is a way to write a table, or an array of tables.
type form uint8

const (
	noForm form = iota
	inline
	dotted
	underHeader
)

// formOf returns the form of an old value, if it is a table or an array of tables.
func formOf(v *data.Value) form {
	switch {
	case v == nil || v.Kind != data.Map && !holdsOnlyTables(v):
		return noForm
	case isInline(v):
		return inline
	case isOnlyNamed(v) && keyOwner(v.Node).Kind() == toml.KindPair:
		return dotted
	default:
		return underHeader
	}
}

func keyOwner(part red.Node) red.Node {
	if part.Parent().IsList() {
		return part.Parent().Parent()
	}
	return part.Parent()
}

// habits are how a file is written, for where no neighbour shows it. Each node is the first of its sort.
type habits struct {
	pair        red.Node
	section     red.Node // with a pair, if there is such a one
	inlineTable red.Node // with a pair
	shortArray  red.Node // on one line, with an element
	tallArray   red.Node // with a line for each element
	longString  red.Node

	literals   int // how many more strings have single quotes than double, where either would do
	tightTotal int // how many more sections have no blank line above them than have one
}

func habitsOf(root red.Node) (h habits) {
	note := func(habit *red.Node, c *red.Cursor, test func(red.Node) bool) {
		if !habit.Exists() && test(c.Node()) {
			*habit = c.Node()
		}
	}
	hasPair := func(n red.Node) bool { return n.Field("pairs").FirstChild().Exists() }
	for c := root.Cursor(); c.Next(); {
		switch c.Kind() {
		case toml.KindPair:
			note(&h.pair, c, red.Node.Exists)
		case toml.KindTable, toml.KindArrayTable:
			note(&h.section, c, hasPair)
			h.tightTotal += tightness(c.Node())
		case toml.KindInlineTable:
			note(&h.inlineTable, c, hasPair)
		case toml.KindArray:
			note(&h.tallArray, c, isTall)
			note(&h.shortArray, c, func(n red.Node) bool { return firstElement(n).Exists() && !isTall(n) })
		case toml.KindLongString:
			note(&h.longString, c, red.Node.Exists)
		case toml.KindString:
			h.literals += literalness(c.Green().Lexeme())
		}
	}
	return h
}

// literalness is 1 for a string in single quotes and -1 for one in double quotes, but 0 if its text decided that.
func literalness(lexeme string) int {
	switch {
	case lexeme[0] == '\'' && !strings.ContainsAny(lexeme, `"\`):
		return 1
	case lexeme[0] == '"' && !strings.ContainsAny(lexeme, `'\`):
		return -1
	default:
		return 0
	}
}

// tightness is 1 for a section with no blank line above it, -1 for one with, and 0 if it starts the file.
func tightness(section red.Node) int {
	switch {
	case !section.PrevToken().Exists():
		return 0
	case blankLinesAbove(section) > 0:
		return -1
	default:
		return 1
	}
}

// blankLinesAbove returns the most that follow each other between a node and the token before it.
func blankLinesAbove(n red.Node) (most int) {
	breaks := 0
	for piece := range n.LeadingTrivia() {
		breaks += strings.Count(piece.Text, "\n")
		if piece.Kind == toml.KindComment {
			breaks = 0
		}
		most = max(most, breaks-1)
	}
	return most
}

// breaksLike returns how many line breaks go before a new section beside an old one, which may be absent.
func (h *habits) breaksLike(section red.Node) int {
	if next := section.NextSibling(); !section.PrevToken().Exists() {
		section = next
	}
	if blank := blankLinesAbove(section); blank > 0 || h.tightTotal > 0 {
		return min(blank, 2) + 1
	}
	return 2
}

func firstElement(array red.Node) red.Node { return array.Field("elements").FirstChild() }

func isTall(array red.Node) bool { return firstElement(array).StartsLine() }

// between returns the text between two nodes, if that is only blanks.
func between(left, right red.Node) (blanks string, ok bool) {
	if !left.Exists() || !right.Exists() {
		return "", false
	}
	blanks = left.Root().Slice(syntax.Span{Start: left.Span().End, End: right.Span().Start})
	return blanks, strings.Trim(blanks, " \t") == ""
}

// spaceLike returns the blanks between two old nodes, but no more than one, or else a default.
func spaceLike(left, right red.Node, otherwise string) string {
	if blanks, ok := between(left, right); ok {
		return strings.Repeat(" ", min(len(blanks), 1))
	}
	return otherwise
}

// equalLike returns what goes between a key and its value, to look as in an old pair.
func equalLike(pair red.Node) string {
	equal := pair.Field("equal")
	return spaceLike(pair.Field("key"), equal, " ") + "=" + spaceLike(equal, pair.Field("value"), " ")
}

// paddedWidth returns that to which the keys around an old pair are padded, so that their "=" line up, or 0.
func paddedWidth(pair red.Node) int {
	widths := func(n red.Node) (key, padded int) {
		blanks, _ := between(n.Field("key"), n.Field("equal"))
		key = syntax.UTF32.Len(n.Field("key").Text())
		return key, key + max(strings.Count(blanks, " ")-1, 0)
	}
	if !pair.StartsLine() {
		return 0
	}
	key, padded := widths(pair)
	for _, n := range []red.Node{pair, pair.PrevSibling(), pair.NextSibling()} {
		if k, p := widths(n); p == padded && min(k, key) < padded {
			return padded
		}
	}
	return 0
}

// commaLike returns what parts the elements of a list on one line.
func commaLike(list red.Node) string {
	comma := list.FirstChild().NextSibling()
	return "," + spaceLike(comma, comma.NextSibling(), " ")
}

// indentWithin returns how much further in than a node its first pair or element stands.
func indentWithin(outer, inner red.Node) string {
	if !inner.Exists() {
		return ""
	}
	more, _ := strings.CutPrefix(rewrite.Indentation(inner), rewrite.Indentation(outer))
	return more
}

// pairIndentLike returns how much further in than its header a pair stands, by an old section.
func (h *habits) pairIndentLike(section red.Node) string {
	if !section.Field("pairs").FirstChild().Exists() {
		section = h.section
	}
	return indentWithin(section, section.Field("pairs").FirstChild())
}

func elementIndentLike(array red.Node) string {
	return cmp.Or(indentWithin(array, firstElement(array)), "    ")
}

// neighbours are the entries of an old table or array, as the models for new ones.
type neighbours struct {
	byKey  map[string]*data.Value
	bySort map[sort]*data.Value
}

// A sort is a kind of value, among which an array of tables counts as one.
type sort struct {
	kind     data.Kind
	ofTables bool
}

func sortOf(v *data.Value) sort { return sort{v.Kind, holdsOnlyTables(v)} }

// neighboursIn takes of each sort the last value that has the commonest form. An old value may be nil.
func neighboursIn(old *data.Value) neighbours {
	if old == nil {
		return neighbours{}
	}
	type variant struct {
		sort
		form form
	}
	n, counts := neighbours{map[string]*data.Value{}, map[sort]*data.Value{}}, map[variant]int{}
	most := map[sort]int{}
	for _, e := range old.Entries() {
		v := e.Value
		if old.Kind == data.Map {
			n.byKey[e.Key] = v
		}
		if showsNothing(v) {
			continue
		}
		s := variant{sortOf(v), formOf(v)}
		counts[s]++
		if counts[s] >= most[s.sort] {
			most[s.sort], n.bySort[s.sort] = counts[s], v
		}
	}
	return n
}

// showsNothing reports whether a value is no model for those with other keys.
func showsNothing(v *data.Value) bool {
	if v.Kind == data.String {
		return v.Node.Kind() == toml.KindLongString || literalness(v.Node.Text()) == 0
	}
	return !v.Kind.HasEntries() || isInline(v) && len(v.Entries()) == 0
}

// modelFor returns the old value that a new entry should look like, or nil.
func (n neighbours) modelFor(e *data.Entry) *data.Value {
	s := sortOf(e.Value)
	if old := n.byKey[e.Key]; old != nil && sortOf(old) == s && (s.kind != data.String || !showsNothing(old)) {
		return old
	}
	return n.bySort[s]
}

// nodeOf returns that of a model, if it has the given kind.
func nodeOf(model *data.Value, kind syntax.Kind) red.Node {
	if model == nil || model.Node.Kind() != kind {
		return red.Node{}
	}
	return model.Node
}
