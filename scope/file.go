package scope

import (
	"cmp"
	"iter"
	"slices"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A File answers questions about the names in one tree. It keeps what it has worked
// out, and so is not safe for concurrent use.
type File struct {
	// Hooks are at first those of the language. A tool that knows more, such as the real
	// names of imported packages, may change them before its first question.
	Hooks parser.NameHooks

	lang *parser.Language
	root red.Node
	desc *syntax.Description

	top   *topLevel     // nil until it is needed
	units map[int]*unit // by the start of their full span
	last  *unit         // the one that was asked about last

	byDeclaration map[*Declaration][]*Name
	stretches     map[*Declaration][]syntax.Span
	firstUses     map[*Declaration]int    // nil until it is needed
	holders       map[*scope]*Declaration // by function
	spelledUses   map[string]spelledUses  // by name
}

// New returns the File for a root, and does no work yet. It finds no names in a language
// that describes none, nor in a tree of another language.
func New(lang *parser.Language, root red.Node) *File {
	if !lang.Description().SameKinds(root.Description()) {
		root = red.Node{}
	}
	return &File{Hooks: lang.Config().Names, lang: lang, root: root, desc: lang.Description(), units: map[int]*unit{}}
}

// A Name is one token that declares or refers, and what it means.
type Name struct {
	Token     red.Node
	Text      string // the token's own, unless that only implies the name, as an import's path does
	Namespace string
	Meaning   Meaning

	// Declaration is set if the meaning is Declared. If it is Unknown, it is what the
	// name would mean if it were no member, or nil.
	Declaration *Declaration

	Declares bool // it is that declaration
	Assigns  bool // it only gives that a value, which the language does not count as a use

	Binds bool // it gives a Merged declaration a value, as each "a = 1" does in Python
	Early bool // it stands before the declaration has a value, in the same function

	isFixed, isDynamic bool
	mayBeTopLevel      bool        // it is a shallow scope's, which may have given it no value
	isDeferred         bool        // it is in a function within that of its declaration
	function           *scope      // the innermost around it, if it refers to a declaration
	holds              syntax.Span // as in parser.Binding
}

// A Meaning says where a name is declared.
type Meaning uint8

// The meanings.
const (
	NoName     Meaning = iota // the token is none
	Declared                  // in this file
	Builtin                   // by the language, unless another file hides it
	Undeclared                // in another file, or nowhere
	Unknown                   // syntax cannot tell, as for a field or a method
)

// String returns the meaning in words.
func (m Meaning) String() string {
	return [...]string{"no name", "declared", "builtin", "undeclared", "unknown"}[m]
}

// A Declaration gives a name its meaning. A File has one value for each, so two are the
// same if their pointers are.
type Declaration struct {
	Name, Namespace string

	// Token is the one that declares. If it is implicit, it is the first of the construct.
	Token red.Node

	// Scope is the node that it belongs to, which at the top level is the root.
	Scope red.Node

	Duplicate bool // its scope has an earlier one of the same name
	Unused    bool // nothing uses it, and the language rejects that
	Implicit  bool // a construct declares it with no token, as a loop does "break"
	Constant  bool // nothing may assign to it

	// Merged is set if several tokens may declare it, as each assignment does in Python.
	// Token is the first of them, and Sorts has those of all, as in parser.Binding.
	Merged bool
	Sorts  uint8

	valueFrom int
	function  *scope // the innermost around it, or the root
}

// IsImport reports whether an import declares d.
func (d *Declaration) IsImport() bool {
	const deepest = 6 // that a name lies within its import
	n := d.Token
	for range deepest {
		n = n.Parent()
		if n.Info().IsImport() {
			return true
		}
	}
	return false
}

// IsTopLevel reports whether d belongs to the whole file.
func (d *Declaration) IsTopLevel() bool { return !d.Scope.Parent().Exists() }

// Resolve returns what a token means.
func (f *File) Resolve(token red.Node) Name {
	if !token.IsToken() {
		return Name{}
	}
	return f.At(token.Span().Start)
}

// At returns the name that starts at an offset, or the zero Name.
func (f *File) At(offset int) Name {
	if u := f.unitAt(offset); u != nil {
		if i, ok := slices.BinarySearch(u.offsets, int32(offset)); ok {
			return u.names[i]
		}
	}
	return Name{}
}

// Around yields, in order, all names of the top-level declarations that touch any of the
// spans, which must be in order too.
func (f *File) Around(spans ...syntax.Span) iter.Seq[Name] {
	return func(yield func(Name) bool) {
		done := 0
		for _, span := range spans {
			if span.End < done {
				continue
			}
			for u := range f.unitsIn(span) {
				if u.span.Start < done {
					continue
				}
				done = u.span.End
				for _, name := range u.names {
					if !yield(name) {
						return
					}
				}
			}
		}
	}
}

// In yields the names that start within a span, in order.
func (f *File) In(span syntax.Span) iter.Seq[Name] {
	return func(yield func(Name) bool) {
		for u := range f.unitsIn(span) {
			i, _ := slices.BinarySearch(u.offsets, int32(span.Start))
			for ; i < len(u.names) && int(u.offsets[i]) < span.End; i++ {
				if !yield(u.names[i]) {
					return
				}
			}
		}
	}
}

// Spelled yields, in order, the names within a node that have a given text. It resolves
// only the top-level declarations that have one.
func (f *File) Spelled(within red.Node, text string) iter.Seq[Name] {
	return func(yield func(Name) bool) {
		for c := within.Cursor(); c.Next(); {
			if !c.Green().IsToken() {
				continue
			}
			lexeme := c.Green().Lexeme()
			if lexeme != text && !f.isRespelled(c.Kind(), lexeme) {
				continue
			}
			name := f.At(c.Span().Start)
			if name.Meaning != NoName && (lexeme == text || name.Text == text) && !yield(name) {
				return
			}
		}
	}
}

func (f *File) isRespelled(kind syntax.Kind, text string) bool {
	return f.Hooks.IsRespelled != nil && f.desc.Info(kind).Role.Has(syntax.Identifier) && f.Hooks.IsRespelled(text)
}

// References yields, in order, the tokens that surely refer to d, without its own.
func (f *File) References(d *Declaration) iter.Seq[red.Node] {
	return func(yield func(red.Node) bool) {
		if d == nil {
			return
		}
		for name := range f.Spelled(d.Scope, d.Name) {
			if name.Declaration == d && name.Meaning == Declared && !name.Declares && !yield(name.Token) {
				return
			}
		}
	}
}

// Hider returns a declaration that hides one which a name uses without spelling it, or nil.
// In Go, that is a variable with the name of a result, at a bare return. For a token that
// declares in an outer scope, as "var" does, it is one of the same name in a scope between.
// For a label that merges, it is an outer one of the same name.
func (f *File) Hider(name Name) *Declaration {
	if u := f.unitAt(name.Token.Span().Start); u != nil && name.Meaning != NoName {
		return u.hiders[name.Token.Span().Start]
	}
	return nil
}

// TopLevel returns the declarations that belong to the whole file, in order.
func (f *File) TopLevel() []*Declaration { return slices.Clone(f.topLevel().inOrder) }

// Lookup returns the first declaration of a name that belongs to the whole file, or nil.
func (f *File) Lookup(namespace, name string) *Declaration {
	top := f.topLevel()
	if entries := top.byKey[key{cmp.Or(top.sharedWith[namespace], namespace), name}]; entries != nil {
		return entries[0].Declaration
	}
	return nil
}

// InSight returns the declarations that a name at an offset could refer to, the
// innermost first. It leaves out those that others hide, and the builtins.
func (f *File) InSight(offset int) (visible []*Declaration) {
	var entries []*entry
	function := f.topLevel().scope
	if before := tokenBefore(f.root, offset); before.Exists() {
		// A scope lasts up to the next token, unless a bracket has closed it.
		end, closes := before.FullSpan().End, before.Info().Role.Has(syntax.Close)
		isOpen := func(s *scope) bool { return s.start < offset && (s.end > end || s.end == end && !closes) }
		u := f.unitAt(before.Span().Start)
		for _, e := range u.entries {
			if isOpen(e.scope) {
				entries = append(entries, e)
			}
		}
		for _, s := range u.functions {
			if isOpen(s) {
				function = s
			}
		}
	}
	entries = append(entries, f.top.entries...)
	slices.SortStableFunc(entries, func(a, b *entry) int { return cmp.Or(b.scope.depth-a.scope.depth, b.from-a.from) })
	seen, global := map[key]bool{}, map[key]bool{}
	for _, e := range entries {
		switch k := e.key; {
		case e.from > offset || seen[k] || e.isOutOfReach(function):
		case e.scope.Shallow && e.scope.function != function || global[k] && e.scope.parent != nil:
		case e.Declaration == nil:
			global[k] = true
		default:
			visible, seen[k] = append(visible, e.Declaration), true
		}
	}
	return visible
}

// tokenBefore returns the last token with any text that ends at or before offset.
func tokenBefore(root red.Node, offset int) red.Node {
	token := root.TokenAt(min(max(offset, 0), root.FullSpan().End))
	for token.Exists() && (token.Span().End > offset || token.Span().Len() == 0) {
		token = token.PrevToken()
	}
	return token
}

// unitAt returns the unit that has an offset, or nil.
func (f *File) unitAt(offset int) *unit {
	if f.last != nil && f.last.has(offset) {
		return f.last
	}
	for u := range f.unitsIn(syntax.Span{Start: offset + 1, End: offset}) {
		f.last = u
		return u
	}
	return nil
}

// unitsIn yields the units whose full spans end at or after the start of span, and start
// at or before its end.
func (f *File) unitsIn(span syntax.Span) iter.Seq[*unit] {
	return func(yield func(*unit) bool) {
		for c := f.root.CursorIn(span); c.Next(); {
			if c.Depth() == 0 || c.Depth() == 1 && f.desc.Info(c.Kind()).Role.Has(syntax.List) {
				continue
			}
			c.SkipChildren()
			full := c.FullSpan()
			if full.Len() == 0 {
				continue
			}
			if f.units[full.Start] == nil {
				f.units[full.Start] = f.resolveUnit(c.Node())
			}
			if !yield(f.units[full.Start]) {
				return
			}
		}
	}
}
