package syntax

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Description says, as plain data, what the kinds of a language are. A tree
// carries it, so that dumps, highlighting and edits need no parser. It must
// not change once a language uses it.
type Description struct {
	Name string

	// Kinds is indexed by Kind. Entries below FirstKind are ignored.
	Kinds []KindInfo

	// Grouping is for a language whose lists are Flat, and may be nil.
	Grouping *Grouping

	// Builtins holds, by namespace, the names that the language itself declares.
	Builtins map[string][]string

	// DialectOf, if set, is the description whose kinds this one keeps, though
	// it may change their details and add others after them. SameKinds then
	// answers for that one.
	DialectOf *Description
}

// KindInfo describes one kind. Only Name is required.
type KindInfo struct {
	Name  string // in dumps and queries, such as "LBrace"
	Text  string // a token's spelling, if it has only one
	Label string // in diagnostics, such as "string"; by default the quoted Text, or else Name
	Role  Role

	// Pair is the other half of a bracket pair.
	Pair Kind

	// Slots names the parts of a node that is not a list. The parser holds
	// every such node to that many slots. Nil leaves the node's shape free.
	Slots []string

	// Separator is the token between the elements of a list, if any, and
	// Trailing says whether one may also follow the last element.
	Separator Kind
	Trailing  bool

	// Infix, Prefix and Postfix are how tightly a token binds as an operator
	// in that place: higher is tighter, and zero means it is none.
	Infix, Prefix, Postfix int
	RightAssociative       bool

	// Hint is how the kind is laid out, and SlotHints, if any slot has one, is
	// how each of its slots is.
	Hint      Hint
	SlotHints []Hint

	// Symbol, if set, lists nodes of this kind in an outline, under the text
	// of the slot that NameSlot names.
	Symbol   Symbol
	NameSlot string

	// Naming is nil unless the kind has to do with names.
	Naming *Naming
}

// A Role is a set of facts about a kind that hold across languages.
type Role uint32

// The roles. A kind may have several.
const (
	Whitespace  Role = 1 << iota // trivia that is only layout, line breaks included
	Comment                      // trivia that people wrote
	LineComment                  // with Comment: it runs to the end of its line
	Keyword                      // a word of the language, such as "if"
	Identifier                   // a name that people chose
	String                       // a literal of text or of one character
	Number                       // a literal of a number
	Constant                     // a literal such as true or null
	Operator                     // a sign that works on operands
	Punctuation                  // any other sign
	Open                         // the first half of a bracket pair
	Close                        // the second half of a bracket pair
	List                         // a node of any number of elements

	// Statement is for the parts of a program that can be removed whole:
	// statements, declarations, members and fields. On a List it says that the
	// elements are such parts, and on any other kind that it can be one.
	Statement

	// Flat, with List, is for a language that has only brackets. The elements
	// are tokens and bracketed blocks, commas and semicolons among them, and the
	// tree does not say how they group.
	Flat
)

// Has reports whether r includes any of the given roles.
func (r Role) Has(roles Role) bool { return r&roles != 0 }

var roleNames = [...]string{
	"Whitespace", "Comment", "LineComment", "Keyword", "Identifier", "String", "Number",
	"Constant", "Operator", "Punctuation", "Open", "Close", "List", "Statement", "Flat",
}

// String returns the names of the roles, such as "Comment|LineComment".
func (r Role) String() string {
	var names []string
	for i, name := range roleNames {
		if r.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}

var builtin = [FirstKind]KindInfo{
	None:     {Name: "None"},
	EOF:      {Name: "EOF", Label: "end of input"},
	Unknown:  {Name: "Unknown", Label: "character"},
	BOM:      {Name: "BOM", Label: "byte order mark"},
	Skipped:  {Name: "Skipped", Role: List},
	Fragment: {Name: "Fragment"},
	Hole:     {Name: "Hole", Label: "variable"},
}

var undescribed KindInfo

// IsImport reports whether the kind is that of an import, which its name says by starting with "Import".
func (k *KindInfo) IsImport() bool { return strings.HasPrefix(k.Name, "Import") }

// Info returns what is known of k, which is nothing for a kind that the
// language does not describe. The result must not be changed.
func (d *Description) Info(k Kind) *KindInfo {
	switch {
	case k < FirstKind:
		return &builtin[k]
	case d != nil && int(k) < len(d.Kinds):
		return &d.Kinds[k]
	default:
		return &undescribed
	}
}

// KindName returns the name of k, or its number if it has none.
func (d *Description) KindName(k Kind) string {
	if name := d.Info(k).Name; name != "" {
		return name
	}
	return fmt.Sprintf("Kind(%d)", k)
}

// Label returns the words for k in a diagnostic.
func (d *Description) Label(k Kind) string {
	switch info := d.Info(k); {
	case info.Label != "":
		return info.Label
	case info.Text != "":
		return strconv.Quote(info.Text)
	default:
		return d.KindName(k)
	}
}

// Lookup returns the kind with the given name, or None. A language's own kind
// hides one that every language has.
func (d *Description) Lookup(name string) Kind {
	for k := max(FirstKind, Kind(len(d.Kinds))) - 1; k > None; k-- {
		if name != "" && d.Info(k).Name == name {
			return k
		}
	}
	return None
}

// SlotIndex returns the index of the named slot in nodes of kind k, or -1.
func (d *Description) SlotIndex(k Kind, name string) int {
	return slices.Index(d.Info(k).Slots, name)
}
