package tomledit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// This file finds where an old table is written.

// isInline reports whether an old value is one node, after "=" or in an array.
func isInline(v *data.Value) bool {
	return !v.Kind.HasEntries() || v.Node.Kind() == toml.KindArray || v.Node.Kind() == toml.KindInlineTable
}

// isOnlyNamed reports whether an old table has no node of its own, as a has none in a.b = 1 and in [a.b].
func isOnlyNamed(v *data.Value) bool { return v.Kind == data.Map && v.Node.IsToken() }

func isArrayOfTables(old *data.Value) bool { return old.Kind == data.List && old.Node.IsToken() }

func isSection(n red.Node) bool { return toml.Section{}.Accepts(n.Kind()) }

// holdsOnlyTables reports whether a value can be written as an array of tables.
func holdsOnlyTables(v *data.Value) bool {
	isOther := func(e *data.Entry) bool { return e.Value.Kind != data.Map }
	return v.Kind == data.List && len(v.Entries()) > 0 && !slices.ContainsFunc(v.Entries(), isOther)
}

// statements are the pairs and the sections that define something, each in source order. The
// pairs all lie in one list, and in none of the sections.
type statements struct{ pairs, sections []red.Node }

func statementsOf(v *data.Value) statements {
	if isSection(v.Node) {
		return statementsOfEntries(&data.Entry{Value: v, Node: v.Node})
	}
	return statementsOfEntries(v.Entries()...)
}

func statementsOfEntries(entries ...*data.Entry) (all statements) {
	var add func(entries []*data.Entry, inSection bool)
	add = func(entries []*data.Entry, inSection bool) {
		for _, e := range entries {
			switch {
			case isSection(e.Node):
				all.sections = append(all.sections, e.Node)
				add(e.Value.Entries(), true)
			case !e.Node.Exists():
				add(e.Value.Entries(), inSection)
			case !inSection:
				all.pairs = append(all.pairs, e.Node)
			}
		}
	}
	add(entries, false)
	byStart := func(a, b red.Node) int { return cmp.Compare(a.Span().Start, b.Span().Start) }
	slices.SortFunc(all.pairs, byStart)
	slices.SortFunc(all.sections, byStart)
	return all
}

func first(nodes []red.Node) red.Node {
	if len(nodes) == 0 {
		return red.Node{}
	}
	return nodes[0]
}

func last(nodes []red.Node) red.Node { return first(nodes[max(len(nodes)-1, 0):]) }

// or returns the first of the nodes that exists.
func or(nodes ...red.Node) red.Node {
	if i := slices.IndexFunc(nodes, red.Node.Exists); i >= 0 {
		return nodes[i]
	}
	return red.Node{}
}

// A table is an old one, with the places where it can be added to.
type table struct {
	*config.Place
	statements // those of its entries

	list   red.Node // that holds its pairs; absent if it is only named in headers
	prefix string   // what their keys start with there, such as "a.b."
	header string   // its key in a header, which is empty for the root
	holder red.Node // the section that list lies in, if any
}

func tableAt(at *config.Place) *table {
	t := &table{Place: at, statements: statementsOfEntries(at.Value.Entries()...)}
	t.list = at.Value.Node.Field("pairs")
	if isOnlyNamed(at.Value) && len(t.pairs) > 0 {
		parts := 0
		for p := at; isOnlyNamed(p.Value); p = p.Parent {
			parts++
		}
		t.list, t.prefix = t.pairs[0].Parent(), keyStart(last(t.pairs), parts)+"."
	}
	if isSection(t.list.Parent()) {
		t.holder = t.list.Parent()
	}
	switch parts := keyCount(at); {
	case parts == 0 || t.isInline():
	case t.prefix == "":
		t.header = keyStart(or(t.holder, first(t.sections)), parts)
	case t.holder.Exists():
		t.header = join(t.holder.Field("key").Text(), strings.TrimSuffix(t.prefix, "."))
	default:
		t.header = strings.TrimSuffix(t.prefix, ".")
	}
	return t
}

func (t *table) isInline() bool { return t.list.Kind() == toml.KindMemberList }

// keyCount returns how many parts the key of a header for a place has.
func keyCount(at *config.Place) (count int) {
	for ; at.Parent != nil; at = at.Parent {
		if at.Parent.Value.Kind == data.Map {
			count++
		}
	}
	return count
}

// keyStart returns the first parts of the key of a pair or a section, as they are written.
func keyStart(n red.Node, count int) string {
	key := n.Field("key")
	return key.Slice(syntax.Span{Start: key.Span().Start, End: toml.KeyParts(key)[count-1].Span().End})
}

func join(header, key string) string {
	if header == "" {
		return key
	}
	return header + "." + key
}
