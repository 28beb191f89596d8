package scope

import (
	"errors"
	"fmt"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// The reasons for which a rename is refused.
var (
	ErrNotAName = errors.New("not a name")                      // the new one, or what was to be renamed
	ErrClash    = errors.New("the name is taken")               // by another declaration of the same scope
	ErrCapture  = errors.New("a name would change its meaning") // one would hide the other
	ErrUnsure   = errors.New("syntax cannot tell what a name means")
)

// IsShared reports whether other files may refer to a declaration.
func (f *File) IsShared(d *Declaration) bool {
	isDynamic := func(info syntax.KindInfo) bool {
		return info.Naming != nil && info.Naming.Scope != nil && slices.Contains(info.Naming.Scope.Dynamic, d.Namespace)
	}
	if slices.ContainsFunc(f.lang.Description().Kinds, isDynamic) {
		return true // as a fragment in another file may use a variable of GraphQL
	}
	if f.Hooks.IsShared == nil {
		return d.IsTopLevel()
	}
	for name := range f.Spelled(f.root, d.Name) { // a type and a value may be declared as one
		isPart := name.Declaration == d || d.IsTopLevel() && name.Declaration != nil && name.Declaration.IsTopLevel()
		if isPart && (name.Declares || name.Binds) && f.Hooks.IsShared(name.Token, d.IsTopLevel()) {
			return true
		}
	}
	return f.Hooks.IsShared(d.Token, d.IsTopLevel())
}

// Rename returns the edits, in order, that give a declaration and its references in this
// file another name. Other files are the caller's, if it [File.IsShared].
//
// It resolves the edited text, and refuses unless every name of either spelling means
// what it did.
func (f *File) Rename(d *Declaration, to string) ([]syntax.Edit, error) {
	if d == nil || !f.Resolve(d.Token).Declares ||
		d.Token.Text() != d.Name && !f.isRespelled(d.Token.Kind(), d.Token.Text()) {
		return nil, fmt.Errorf("%w: no token of its own declares it", ErrNotAName)
	}
	if to == d.Name {
		return nil, nil
	}
	if d.IsTopLevel() && f.topLevel().scope.wildcard == d.Namespace {
		return nil, fmt.Errorf("%w: a wildcard may declare %s too", ErrUnsure, d.Name)
	}
	var edits renaming
	for name := range f.Spelled(f.root, d.Name) {
		switch mayBe := name.Declaration == d || name.isDynamic && name.Namespace == d.Namespace; {
		case name.mayBeTopLevel && d.IsTopLevel():
			return nil, f.refusal(ErrUnsure, name, "may or may not be this one")
		case name.Binds && f.Hider(name) != nil && (mayBe || f.Hider(name) == d):
			return nil, f.refusal(ErrUnsure, name, "stands for two declarations")
		case name.Declares && name.Declaration.Duplicate && d.Merged && name.Declaration.Scope.Is(d.Scope):
			return nil, f.refusal(ErrUnsure, name, "is declared twice")
		case !mayBe:
		case name.Meaning == Unknown:
			return nil, f.refusal(ErrUnsure, name, "may or may not be this one")
		case name.isFixed:
			return nil, f.refusal(ErrUnsure, name, "also names something else")
		default:
			edits.add(name.Token.Span(), f.unitAt(name.Token.Span().Start).expansions[name.Token.Span().Start], to)
		}
	}
	text, err := syntax.Apply(f.root.FullText(), edits.all...)
	if err != nil {
		return nil, err
	}
	root, err := f.lang.Parse(text)
	if err != nil {
		return nil, err
	}
	renamed := New(f.lang, root)
	renamed.Hooks = f.Hooks
	if err := f.compare(renamed, d, to, edits.moved); err != nil {
		return nil, err
	}
	if why := f.SpelledUse(d); why != "" {
		return nil, fmt.Errorf("%w: %s", ErrUnsure, why)
	}
	if check := f.Hooks.CheckRename; check != nil {
		if why := check(d.Token, d.Scope, to); why != "" {
			return nil, fmt.Errorf("%w: %s", ErrUnsure, why)
		}
	}
	return edits.all, nil
}

// SpelledUse says which code may use a declaration by its spelling and with no reference to it, as
// eval("a") may, or returns "".
func (f *File) SpelledUse(d *Declaration) string {
	if f.Hooks.SpelledUse == nil {
		return ""
	}
	if f.spelledUses == nil {
		f.spelledUses = map[string]spelledUses{}
	}
	known, scope := f.spelledUses[d.Name], d.Scope.Span()
	if known.without.Contains(scope) {
		return ""
	}
	how := func(token red.Node) string { return f.Hooks.SpelledUse(token, d.Token, d.Scope) }
	report := func(use red.Node) string {
		f.spelledUses[d.Name] = spelledUses{use, known.without}
		return fmt.Sprintf("%s at %v %s", use.Text(), f.root.Location(use.Span().Start), how(use))
	}
	if known.use.Exists() && scope.Contains(known.use.Span()) && how(known.use) != "" {
		return report(known.use)
	}
	for token := range d.Scope.Tokens() {
		if how(token) != "" {
			return report(token)
		}
	}
	f.spelledUses[d.Name] = spelledUses{known.use, scope}
	return ""
}

// spelledUses is the last use by spelling that was found for a name, and the last scope that had none.
// They mostly answer for the scopes within too, so nested ones are not read again and again.
type spelledUses struct {
	use     red.Node
	without syntax.Span
}

// A renaming is the edits of one, in order.
type renaming struct {
	all    []syntax.Edit
	starts []int // by edit: where the name starts in the new text
	shifts []int // by edit: how far the text after it moves
}

func (r *renaming) add(span syntax.Span, around [2]string, to string) {
	shift, text := r.shiftBefore(len(r.all)), around[0]+to+around[1]
	r.all = append(r.all, syntax.Edit{Span: span, Text: text})
	r.starts, r.shifts = append(r.starts, span.Start+shift+len(around[0])), append(r.shifts, shift+len(text)-span.Len())
}

func (r *renaming) shiftBefore(edit int) int {
	if edit == 0 {
		return 0
	}
	return r.shifts[edit-1]
}

// moved returns where a token starts in the new text.
func (r *renaming) moved(span syntax.Span) int {
	compare := func(e syntax.Edit, at int) int { return e.Span.Start - at }
	i, isEdited := slices.BinarySearchFunc(r.all, span.Start, compare)
	if isEdited {
		return r.starts[i]
	}
	return span.Start + r.shiftBefore(i)
}

// compare returns an error if a name means something else in the renamed file.
func (f *File) compare(renamed *File, d *Declaration, to string, moved func(syntax.Span) int) error {
	own := renamed.At(moved(d.Token.Span()))
	if own.Meaning == NoName || own.Token.Text() != to || len(renamed.root.Diagnostics()) > len(f.root.Diagnostics()) {
		return fmt.Errorf("%w: %q", ErrNotAName, to)
	}
	for _, old := range f.spelledAny(d.Name, to, own.Text) {
		now := renamed.At(moved(old.Token.Span()))
		was, is := old.Declaration, now.Declaration
		switch {
		case old.Declares && (!now.Declares || is.Duplicate && !was.Duplicate),
			now.Binds && renamed.Hider(now) != nil && f.Hider(old) == nil:
			return fmt.Errorf("%w: the same scope has %s already", ErrClash, to)
		case now.mayBeTopLevel && now.Text == own.Text && d.IsTopLevel(),
			old.isDynamic && old.Text == to && old.Namespace == d.Namespace:
			return f.refusal(ErrUnsure, old, "may come to be this one")
		case (was == nil) != (is == nil) || was != nil && moved(was.Token.Span()) != is.Token.Span().Start:
			return f.refusal(ErrCapture, old, "would refer to something else")
		}
	}
	for name := range renamed.Around(own.Token.Span()) {
		if hider := renamed.Hider(name); hider != nil && hider.Name == to && !name.Binds {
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

func (f *File) spelledAny(texts ...string) (names []Name) {
	for _, text := range slices.Compact(texts) {
		names = slices.AppendSeq(names, f.Spelled(f.root, text))
	}
	return names
}

func (f *File) refusal(reason error, name Name, what string) error {
	return fmt.Errorf("%w: %s at %v %s", reason, name.Text, f.root.Location(name.Token.Span().Start), what)
}
