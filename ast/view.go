package ast

import (
	"iter"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A View is a type for the nodes of some kinds of one language. It embeds a
// red.Node, which is absent in the zero view.
//
// Every language numbers its kinds from the same start. So a view should also
// have the method below, as those of "holly gen" do, and then it finds nothing in
// a tree of another language. A view without it goes by the number alone.
//
//	func (Call) AcceptsLanguage(d *syntax.Description) bool { return Language.Description().SameKinds(d) }
type View interface {
	~struct{ red.Node }

	// Accepts reports whether nodes of the kind have this type. It is called
	// on the zero view.
	Accepts(syntax.Kind) bool
}

// bare is what every view converts to and from.
type bare = struct{ red.Node }

// languageView is the optional method of a View.
type languageView interface {
	AcceptsLanguage(*syntax.Description) bool
}

// acceptsLanguage reports whether T is a view for the language of n.
func acceptsLanguage[T View](n red.Node) bool {
	view, ok := any(T{}).(languageView)
	return !ok || view.AcceptsLanguage(n.Description())
}

// Is reports whether n has the type T.
func Is[T View](n red.Node) bool {
	var view T
	return n.Exists() && view.Accepts(n.Kind()) && acceptsLanguage[T](n)
}

// As returns n as a T, and reports whether it is one.
func As[T View](n red.Node) (T, bool) {
	if !Is[T](n) {
		return T{}, false
	}
	return T(bare{n}), true
}

// Cast returns n as a T, or the zero T if it is none.
func Cast[T View](n red.Node) T {
	view, _ := As[T](n)
	return view
}

// All yields every T in root, root included, in preorder. It allocates nothing
// for the nodes that it passes.
func All[T View](root red.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		if !acceptsLanguage[T](root) {
			return
		}
		var view T
		for c := root.Cursor(); c.Next(); {
			if view.Accepts(c.Kind()) && !yield(T(bare{c.Node()})) {
				return
			}
		}
	}
}

// First returns the first T that All would yield, or the zero T.
func First[T View](root red.Node) T {
	for view := range All[T](root) {
		return view
	}
	return T{}
}

// Enclosing returns the nearest ancestor of n that is a T, or the zero T.
func Enclosing[T View](n red.Node) T {
	for ancestor := range n.Ancestors() {
		if view, ok := As[T](ancestor); ok {
			return view
		}
	}
	return T{}
}

// A List is a list node whose elements have the type T. The zero List is empty.
type List[T View] struct{ red.Node }

// All yields the elements in order, without separators and skipped tokens.
func (l List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		if !acceptsLanguage[T](l.Node) {
			return
		}
		var view T
		for element := range l.Elements() {
			if view.Accepts(element.Kind()) && !yield(T(bare{element})) {
				return
			}
		}
	}
}

// Len returns the number of elements.
func (l List[T]) Len() int {
	_, count := l.at(-1)
	return count
}

// At returns the element with the given index, or the zero T if there is none. The
// first call for a long list reads all of it, and later ones take O(log n).
func (l List[T]) At(index int) T {
	element, _ := l.at(index)
	return T(bare{element})
}

func (l List[T]) at(index int) (element red.Node, count int) {
	if !acceptsLanguage[T](l.Node) {
		return red.Node{}, 0
	}
	return l.Element(index, T{}.Accepts)
}

// Any is the view that accepts every kind. Generated code uses it for the
// elements of a list of tokens.
type Any struct{ red.Node }

// Accepts reports true.
func (Any) Accepts(syntax.Kind) bool { return true }
