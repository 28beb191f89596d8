package config

import (
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

// A Format says how a language's trees hold values, and how a new value is spelled.
// The first three fields are required.
type Format struct {
	Language *parser.Language

	// Read returns the value of each document in a tree, and at least one. Each call returns new
	// values. Its error is the first mistake in the text, which is a syntax.Diagnostic.
	Read func(root red.Node) ([]*data.Value, error)

	// NewWriter returns the Writer for one edit.
	NewWriter func(b *rewrite.Batch, root red.Node) Writer

	// Text returns a value as it is written. Without it, that is the text of its node.
	Text func(*data.Value) string

	// Whole reports whether a new list or map replaces an old one as a whole, and not entry by entry.
	Whole func(old, now *data.Value) bool

	// MovesApart reports whether the elements of an old list must change their order in a commit of its own,
	// after all other changes. That is for those whose text lies in several places.
	MovesApart func(old *data.Value) bool

	// Time returns a string as a time like old, or nil if it is none. JSON and Go's values have
	// only strings for times, so without it a new one would lose the type. In a format that
	// lacks it, a new time is written as a string.
	Time func(old *data.Value, text string) *data.Value

	// Adapt returns what to write when the scalar now replaces old. That is usually now itself, but
	// a tag of YAML on old may call for another spelling.
	Adapt func(old, now *data.Value) *data.Value

	// Respell reports whether a scalar is written anew even if it is set to the value that it has.
	Respell func(old *data.Value) bool

	// Ending returns what must be added to the end of an edited text, if anything.
	Ending func(old, now red.Node) string

	// Seed returns what to append to a file that holds no value, so that it has one for the Writer
	// to replace. Without it, the Writer is given the value of kind Absent.
	Seed func(root red.Node) string

	NoAnchors      bool // so what an edit removes need not be read
	LoneSurrogates bool // a string may have half of a surrogate pair

	// KeepsSpelling says that the Writer copies the text of a scalar that was read from the same
	// language. Only then is 0x10 in the place of 16 a change.
	KeepsSpelling bool

	NoNull    bool // a Go value's members that are nil are left out
	FillsNull bool // a null becomes a map or a list when something is set in it
}

// A Writer adds to a batch the edits that change a document. It is called for the outer
// values first, and never for what lies in a value that is replaced or removed. If it has a
// method Finish() error, that is called last.
//
// The new values that it is given have no alias or merge. Their nodes, if they have any, are those
// of the text that they were read from, in any language. A list or a map that was changed since has none.
type Writer interface {
	// Replace puts a value in the place of an old one. The anchor, and the comments around it, stay.
	Replace(at *Place, now *data.Value) error

	// Rearrange removes, adds and moves the entries of a list or a map.
	Rearrange(in *Place, r *Rearrangement) error

	// CanMove reports whether the entries of a list or a map can change their order. If not, an
	// element is removed and added again, and a member stays where it is.
	CanMove(in *Place) bool
}

// A Place is a value of the old document, with the way to it.
type Place struct {
	Value  *data.Value
	Entry  *data.Entry // that holds it; nil for the whole document
	Parent *Place

	Document int // which of the file's it is, for the whole document
}

// A Rearrangement is how the entries of one list or map change.
type Rearrangement struct {
	Removed []*data.Entry
	Added   []Addition // in their new order

	// Kept counts the old entries that stay or move. If there is none, a Writer may as well replace
	// the list or map with Now.
	Kept int
	Now  *data.Value

	// Origins holds for each entry of Now the old one that it continues, or nil.
	Origins []*data.Entry
}

// An Addition is an entry at a new place.
type Addition struct {
	After *data.Entry // the nearest old entry before it that stays in its place, or nil
	Entry *data.Entry
	Moved bool // Entry is an old one, and not new
}

// Apply makes the rearrangement in a list whose elements are the nodes of the entries. It
// calls spell for each new one.
func (r *Rearrangement) Apply(b *rewrite.Batch, list red.Node, spell func(Addition) rewrite.Code) {
	for _, a := range r.Added {
		place := rewrite.StartOf(list)
		if a.After != nil {
			place = rewrite.After(a.After.Node)
		}
		if a.Moved {
			b.Move(a.Entry.Node, place)
		} else {
			b.Insert(place, spell(a))
		}
	}
	for _, e := range r.Removed {
		b.Remove(e.Node)
	}
}
