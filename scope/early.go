package scope

import (
	"cmp"
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// MayBeEarly reports whether a name is Early, or lies in a function that may run before the
// name's declaration has a value. A function that a declaration holds may run from the first
// use of that on, and any other, such as an argument, from where it stands.
func (f *File) MayBeEarly(name Name) bool {
	d := name.Declaration
	if !name.isDeferred || d == nil || d.valueFrom == 0 || name.Binds {
		return name.Early
	}
	if f.firstUses == nil {
		f.findFirstUses()
	}
	holder, offset := f.usedFrom(&name)
	if holder == nil { // not counting a callback in its own value, as in: t = later(() => stop(t))
		return offset < d.Token.Span().Start
	}
	offset, isUsed := f.firstUses[holder]
	return isUsed && offset < d.valueFrom
}

// findFirstUses works out, for each declaration, the first offset of its own function at which it may be used.
func (f *File) findFirstUses() {
	type use struct {
		declaration *Declaration
		offset      int
	}
	var direct []use
	usedBy := map[*Declaration][]*Declaration{}
	f.firstUses, f.holders = map[*Declaration]int{}, map[*scope]*Declaration{}
	for name := range f.Around(syntax.Span{End: syntax.MaxSize}) {
		if name.Declaration == nil || name.Declares || name.Assigns {
			continue
		}
		if holder, offset := f.usedFrom(&name); holder != nil {
			usedBy[holder] = append(usedBy[holder], name.Declaration)
		} else {
			direct = append(direct, use{name.Declaration, offset})
		}
	}
	slices.SortFunc(direct, func(a, b use) int { return cmp.Compare(a.offset, b.offset) })
	for _, first := range direct {
		for reached := []*Declaration{first.declaration}; len(reached) > 0; {
			d := reached[len(reached)-1]
			reached = reached[:len(reached)-1]
			if _, isKnown := f.firstUses[d]; !isKnown {
				f.firstUses[d], reached = first.offset, append(reached, usedBy[d]...)
			}
		}
	}
}

// usedFrom returns the declaration through which the function of a name's own declaration
// reaches that name. If there is none, it returns the offset at which it does so directly.
func (f *File) usedFrom(name *Name) (holder *Declaration, offset int) {
	if !name.isDeferred {
		return nil, name.Token.Span().Start
	}
	outermost := name.function
	for outermost.parent != nil && outermost.parent.function != name.Declaration.function {
		outermost = outermost.parent.function
	}
	holder, isKnown := f.holders[outermost]
	if !isKnown {
		holder = f.holderOf(outermost)
		f.holders[outermost] = holder
	}
	return holder, outermost.start
}

// holderOf returns the declaration of a function, or of the variable, object or class that has it.
// It returns nil if the function runs at once, or is handed to code that may run it.
func (f *File) holderOf(function *scope) *Declaration {
	const levels = 8 // so that each link of a long chain does not cost the chain's length
	n := function.node
	for i := 0; i < levels && function.parent != nil && n.Exists(); i, n = i+1, n.Parent() {
		if f.mayRunCode(n) {
			return nil
		}
		if n.IsList() {
			continue
		}
		for child := range n.Children() {
			if name := f.Resolve(child); name.Declares || name.Binds {
				if d := name.Declaration; d != nil && d.function == function.parent.function && d.isSeenAfter(n) {
					return d
				}
			}
		}
	}
	return nil
}

// isSeenAfter reports whether d outlasts a node that declares it, which the name of a class expression does not.
func (d *Declaration) isSeenAfter(n red.Node) bool {
	return !d.Scope.Is(n) && d.Namespace != syntax.Jumps && d.Token.Info().Role.Has(syntax.Identifier)
}

func (f *File) mayRunCode(n red.Node) bool {
	naming := n.Info().Naming
	return naming != nil && naming.Effect &&
		(f.Hooks.IsPure == nil || !f.Hooks.IsPure(n, func(red.Node) bool { return false }))
}
