package tomledit

import (
	"slices"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// width is that of the longest array or inline table that is written on one line by choice.
const width = 80

// A speller writes new values for one file. Its texts are fully indented. It is given a model for
// each value: an old one to look like, or nil.
type speller struct {
	root    red.Node
	lineEnd string
	habits  func() *habits
	known   map[*data.Value]neighbours
}

func newSpeller(root red.Node) *speller {
	habits := sync.OnceValue(func() *habits { return new(habitsOf(root)) })
	return &speller{root, rewrite.LineEnd(root), habits, map[*data.Value]neighbours{}}
}

func (s *speller) neighboursIn(old *data.Value) neighbours {
	n, isKnown := s.known[old]
	if !isKnown {
		n = neighboursIn(old)
		s.known[old] = n
	}
	return n
}

// A position is where a value goes.
type position struct {
	indent         string // of its line
	mayBreakArray  bool
	mayBreakString bool
}

// value returns one as it stands after "=" or in an array.
func (s *speller) value(v, model *data.Value, at position) string {
	var out strings.Builder
	old := nodeOf(model, toml.KindArray)
	if at.mayBreakArray && v.Kind == data.List && len(v.Entries()) > 0 && (isTall(old) || isLong(v)) {
		return s.tallArray(v, model, at.indent, nil)
	}
	s.writeShort(&out, v, model, at)
	return out.String()
}

// isLong reports whether a value would take more than the width on one line, by a rough count.
func isLong(v *data.Value) bool {
	var room func(v *data.Value, left int) int
	room = func(v *data.Value, left int) int {
		left -= len(v.Text) + len(`"", `)
		for _, e := range v.Entries() {
			if left >= 0 {
				left = room(e.Value, left-len(e.Key))
			}
		}
		return left
	}
	return room(v, width) < 0
}

// tallArray puts each element on a line of its own, below any comments that it is given.
func (s *speller) tallArray(v, model *data.Value, indent string, comments map[*data.Entry][]string) string {
	old := s.habits().tallArray
	if own := nodeOf(model, toml.KindArray); isTall(own) {
		old = own
	}
	inner, lines := indent+elementIndentLike(old), []string(nil)
	for _, e := range v.Entries() {
		lines = append(lines, comments[e]...)
		lines = append(lines, s.value(e.Value, s.neighboursIn(model).modelFor(e), position{indent: inner})+",")
	}
	text := strings.Join(lines, "\n"+inner)
	if old.Exists() && old.Field("elements").LastChild().Kind() != toml.KindComma {
		text = strings.TrimSuffix(text, ",")
	}
	return "[\n" + inner + text + "\n" + indent + "]"
}

func (s *speller) writeShort(out *strings.Builder, v, model *data.Value, at position) {
	if !v.Kind.HasEntries() {
		out.WriteString(s.scalar(v, model, at))
		return
	}
	brackets, old, pad := "[]", nodeOf(model, toml.KindArray), ""
	if !firstElement(old).Exists() || isTall(old) {
		old = s.habits().shortArray
	}
	if v.Kind == data.Map {
		brackets, old, pad = "{}", nodeOf(model, toml.KindInlineTable), " "
		if !old.Field("pairs").FirstChild().Exists() {
			old = s.habits().inlineTable
		}
	}
	list := old.Slot(1)
	pad = spaceLike(old.FirstChild(), list.FirstChild(), pad)
	out.WriteByte(brackets[0])
	for i, e := range v.Entries() {
		if i == 0 {
			out.WriteString(pad)
		} else {
			out.WriteString(commaLike(list))
		}
		if v.Kind == data.Map {
			pair := or(list.FirstChild(), s.habits().pair)
			out.WriteString(s.key(e.Key, pair) + equalLike(pair))
		}
		s.writeShort(out, e.Value, s.neighboursIn(model).modelFor(e), position{})
	}
	if len(v.Entries()) > 0 {
		out.WriteString(pad)
	}
	out.WriteByte(brackets[1])
}

// A pairStyle is how the pairs of one list are written.
type pairStyle struct {
	like   red.Node // an old pair, if there is any
	padded int      // the width to which keys are padded
	position
}

// pairs appends the pair for an entry, or in the dotted form those for all that it holds.
func (s *speller) pairs(all []string, prefix string, e *data.Entry, model *data.Value, f form, st pairStyle) []string {
	key := prefix + s.key(e.Key, st.like)
	if f != dotted || e.Value.Kind != data.Map || len(e.Value.Entries()) == 0 {
		padding := strings.Repeat(" ", max(st.padded-len([]rune(key)), 0))
		return append(all, key+padding+equalLike(st.like)+s.value(e.Value, model, st.position))
	}
	for _, each := range e.Value.Entries() {
		all = s.pairs(all, key+".", each, s.neighboursIn(model).modelFor(each), dotted, st)
	}
	return all
}

// A sectionStyle is how new sections are written.
type sectionStyle struct {
	like   red.Node // an old section, if there is any
	indent string   // of their headers
}

// A newSection is the text of one, from its header on.
type newSection struct {
	text string
	sectionStyle
}

// section returns one with a header and pairs.
func (s *speller) section(header string, isElement bool, pairs []string, st sectionStyle) newSection {
	pad := spaceLike(st.like.Field("key").PrevToken(), st.like.Field("key"), "")
	header = "[" + pad + header + pad + "]"
	if isElement {
		header = "[" + header + "]"
	}
	return newSection{strings.Join(append([]string{header}, pairs...), "\n"+s.pairStyleIn(st).indent), st}
}

func (s *speller) pairStyleIn(st sectionStyle) pairStyle {
	indent, like := st.indent+s.habits().pairIndentLike(st.like), st.like.Field("pairs").FirstChild()
	return pairStyle{or(like, s.habits().pair), paddedWidth(like), position{indent, true, true}}
}

// sections appends those for a table or an array of tables.
func (s *speller) sections(all []newSection, header string, v, model *data.Value, st sectionStyle) []newSection {
	if v.Kind == data.Map {
		return s.tableSections(all, header, false, v, model, st)
	}
	for _, e := range v.Entries() {
		all = s.tableSections(all, header, true, e.Value, s.neighboursIn(model).modelFor(e), st)
	}
	return all
}

func (s *speller) tableSections(
	all []newSection, header string, isElement bool, v, model *data.Value, st sectionStyle,
) []newSection {
	if model != nil && isSection(model.Node) {
		st = sectionStyle{model.Node, rewrite.Indentation(model.Node)}
	}
	var (
		models, style = s.neighboursIn(model), s.pairStyleIn(st)
		pairs         []string
		tables        []*data.Entry
	)
	for _, e := range v.Entries() {
		if f := s.formFor(e.Value, models.modelFor(e), underHeader); f == underHeader {
			tables = append(tables, e)
		} else {
			pairs = s.pairs(pairs, "", e, models.modelFor(e), f, style)
		}
	}
	if isElement || len(pairs) > 0 || len(tables) == 0 {
		all = append(all, s.section(header, isElement, pairs, st))
	}
	for _, e := range tables {
		all = s.sections(all, join(header, s.key(e.Key, red.Node{})), e.Value, models.modelFor(e), st)
	}
	return all
}

// formFor returns the form of a new value: that of its model, or else the one that is usual there.
func (s *speller) formFor(v, model *data.Value, usual form) form {
	switch {
	case v.Kind != data.Map && !holdsOnlyTables(v):
		return inline
	case formOf(model) != noForm:
		return formOf(model)
	default:
		return usual
	}
}

// usualForm returns the form for a table that has no model in t.
func (s *speller) usualForm(t *table, v *data.Value) form {
	isTable := func(e *data.Entry) bool { return e.Value.Kind == data.Map }
	switch {
	case t.prefix != "":
		return dotted
	case t.isInline():
		return inline
	case t.holder.Exists() && len(t.pairs) > 0 && s.habits().inlineTable.Exists() &&
		!isLong(v) && !slices.ContainsFunc(v.Entries(), isTable):
		return inline
	default:
		return underHeader
	}
}
