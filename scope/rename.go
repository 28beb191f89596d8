package scope

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/syntax"
)

// The reasons for which a rename is refused.
var (
	ErrNotAName = errors.New("not a name")                      // the new one, or what was to be renamed
	ErrClash    = errors.New("the name is taken")               // by another declaration of the same scope
	ErrCapture  = errors.New("a name would change its meaning") // one would hide the other
	ErrUnsure   = errors.New("syntax cannot tell what a name means")
)

// Rename returns the edits, in order, that give a declaration and its references in this
// file another name. Other files may refer to one at the top level, and are the caller's.
//
// It resolves the edited text, and refuses unless every name of either spelling means
// what it did.
func (f *File) Rename(d *Declaration, to string) ([]syntax.Edit, error) {
	if d == nil || d.Token.Text() != d.Name || !f.Resolve(d.Token).Declares {
		return nil, fmt.Errorf("%w: no token of its own declares it", ErrNotAName)
	}
	if to == d.Name {
		return nil, nil
	}
	var edits []syntax.Edit
	for name := range f.Spelled(f.root, d.Name) {
		switch mayBe := name.Declaration == d || name.isDynamic && name.Namespace == d.Namespace; {
		case !mayBe:
		case name.Meaning == Unknown:
			return nil, f.refusal(ErrUnsure, name, "may or may not be this one")
		case name.isFixed:
			return nil, f.refusal(ErrUnsure, name, "also names something else")
		default:
			edits = append(edits, syntax.Edit{Span: name.Token.Span(), Text: to})
		}
	}
	text, err := syntax.Apply(f.root.FullText(), edits...)
	if err != nil {
		return nil, err
	}
	root, err := f.lang.Parse(text)
	if err != nil {
		return nil, err
	}
	renamed := New(f.lang, root)
	renamed.Hooks = f.Hooks
	if err := f.compare(renamed, d, to, edits); err != nil {
		return nil, err
	}
	return edits, nil
}

// compare returns an error if a name means something else in the renamed file.
func (f *File) compare(renamed *File, d *Declaration, to string, edits []syntax.Edit) error {
	moved := func(span syntax.Span) int {
		before, _ := slices.BinarySearchFunc(edits, span.Start, func(e syntax.Edit, at int) int { return e.Span.Start - at })
		return span.Start + before*(len(to)-len(d.Name))
	}
	own := renamed.At(moved(d.Token.Span()))
	if own.Meaning == NoName || own.Token.Text() != to || len(renamed.root.Diagnostics()) > len(f.root.Diagnostics()) {
		return fmt.Errorf("%w: %q", ErrNotAName, to)
	}
	for _, old := range slices.Concat(slices.Collect(f.Spelled(f.root, d.Name)), slices.Collect(f.Spelled(f.root, to))) {
		now := renamed.At(moved(old.Token.Span()))
		was, is := old.Declaration, now.Declaration
		switch {
		case old.Declares && (!now.Declares || is.Duplicate && !was.Duplicate):
			return fmt.Errorf("%w: the same scope has %s already", ErrClash, to)
		case old.isDynamic && old.Text == to && old.Namespace == d.Namespace:
			return f.refusal(ErrUnsure, old, "may come to be this one")
		case (was == nil) != (is == nil) || was != nil && moved(was.Token.Span()) != is.Token.Span().Start:
			return f.refusal(ErrCapture, old, "would refer to something else")
		}
	}
	for name := range renamed.Around(own.Token.Span()) {
		if hider := renamed.Hider(name); hider != nil && hider.Name == to {
			return renamed.refusal(ErrCapture, name, "would not see the outer "+to)
		}
	}
	for _, other := range renamed.TopLevel() { // one such as an import has no token with its name
		if other.Name == to && other.Duplicate && own.Declaration.IsTopLevel() && other.Namespace == d.Namespace {
			return fmt.Errorf("%w: the same scope has %s already", ErrClash, to)
		}
	}
	return nil
}

func (f *File) refusal(reason error, name Name, what string) error {
	return fmt.Errorf("%w: %s at %v %s", reason, name.Text, f.root.Location(name.Token.Span().Start), what)
}
