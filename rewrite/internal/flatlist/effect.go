package flatlist

import (
	"slices"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// An Effect is code that may do more than give a value. The zero value is none.
type Effect struct {
	List red.Node // the one that it lies in
	Span syntax.Span

	IsParameter bool // of the macro that it is in, and so it may stand for any code
}

// Effect returns the first effect in some items in a row. The body of a lambda has none.
func (r *Reader) Effect(nodes []red.Node) Effect {
	if len(nodes) == 0 || !nodes[0].Parent().IsList() {
		return Effect{}
	}
	l, from := r.Locate(nodes[0])
	return r.effectIn(l, from, from+len(nodes))
}

func (r *Reader) effectIn(l *List, from, to int) Effect {
	for i := from; i < to; i++ {
		switch it := &l.Items[i]; {
		case l.startsLambda(i):
			i = l.endOfLambda(i)
		case l.hasEffect(i):
			return Effect{List: it.Node.Parent(), Span: l.spanAround(i, from, to)}
		case l.parametersAt(i)[it.Text]:
			return Effect{List: it.Node.Parent(), Span: it.Node.Span(), IsParameter: true}
		case !it.Node.IsToken() && !it.isEmpty():
			if effect := r.effectOf(r.Read(it.Node.Slot(1))); effect.List.Exists() {
				return effect
			}
		}
	}
	return Effect{}
}

// effectOf remembers its answers, since captures may nest deeply.
func (r *Reader) effectOf(l *List) Effect {
	if l.effect == nil {
		effect := r.effectIn(l, 0, len(l.Items))
		l.effect = &effect
	}
	return *l.effect
}

func (l *List) hasEffect(i int) bool {
	switch it := &l.Items[i]; {
	case l.isMacroArguments(i):
		return !l.isPure(i - 2)
	case it.IsCall():
		return !l.isPure(i - 1)
	case it.Role == Assignment:
		isDesignator := l.At(i-2).Role == Member && l.StartsSegment(i-2) // "{.a = 1}"
		return !isDesignator
	default:
		return l.effects[it.Text]
	}
}

// isPure reports whether the item at i names a function that has no effect. A
// method may have any name.
func (l *List) isPure(i int) bool { return l.pure[l.At(i).Text] && l.At(i-1).Role != Member }

// startsLambda reports whether the item at i is the "|" of "|a| b" or the arrow of
// "a -> b". Directly within braces, an arrow may as well be that of a switch.
func (l *List) startsLambda(i int) bool {
	it := &l.Items[i]
	if it.Role == Prefix {
		return it.entry.is(opensLambda)
	}
	mayBeArm := l.BareHeaders != "" || l.Owner != nil && l.Owner.Is("{") && l.At(i-2).Role != Assignment
	return it.IsArrow() && !it.entry.is(named) && !mayBeArm
}

// endOfLambda returns the index of the last item that surely belongs to the lambda at i.
func (l *List) endOfLambda(i int) int {
	for ; i+1 < len(l.Items); i++ {
		if it := &l.Items[i]; it.Role == Prefix {
			i = max(i, int(it.partner)) // past the parameters
		}
		if next := l.At(i + 1); next.Role == Comma || next.Role == Semicolon || next.Text == ":" {
			break
		}
	}
	return i
}

// spanAround returns the span of the item at i with the operands that it adjoins,
// between two indices.
func (l *List) spanAround(i, from, to int) syntax.Span {
	continues := func(i int) bool {
		it, before := l.At(i), l.At(i-1)
		return it.Role == Suffix || it.Role == Member || it.Role == Assignment ||
			before.Role == Member || before.Role == Prefix || before.Role == Assignment
	}
	first, last := i, i
	for first > from && continues(first) {
		first--
	}
	for last+1 < to && continues(last+1) {
		last++
	}
	return syntax.Span{Start: l.Items[first].Node.Span().Start, End: l.Items[last].Node.Span().End}
}

// IsRepeated reports whether n lies in the condition or the step of a loop.
func (r *Reader) IsRepeated(n red.Node) bool {
	for ; n.Parent().IsList(); n = n.Parent().Parent() {
		l, i := r.Locate(n)
		inHeader := l.Owner != nil && l.Owner.Role == Clause
		if inHeader && slices.ContainsFunc(l.Items[:i], func(it Item) bool { return it.Role == Semicolon }) {
			return true
		}
		word := i - 1
		for l.BareHeaders != "" && word >= 0 && !l.Items[word].IsHeader() && l.Items[word].Role != Block {
			word--
		}
		if l.At(word).IsHeader() && isOneOf(l.At(word).Text, l.Repeats) && l.Items[i].Role != Block {
			return true
		}
	}
	return false
}

// AreAlternatives reports whether two tokens lie in different branches of an "if" or
// of "a ? b : c", so that only one of them runs. The first comes before the second.
func (r *Reader) AreAlternatives(first, second red.Node) bool {
	for !first.Parent().Span().Contains(second.Span()) {
		first = first.Parent().Parent()
	}
	for !second.Parent().Is(first.Parent()) {
		second = second.Parent().Parent()
	}
	l, from := r.Locate(first)
	_, to := r.Locate(second)
	at := from
	for ; at < to && !l.startsOtherBranch(at); at++ {
		if it := &l.Items[at]; at > from && (it.IsBody || it.Role == Block || it.entry.is(opensTernary)) {
			return false // the first is in the condition
		}
	}
	endsChoice := func(it Item) bool {
		return it.Role == Comma || it.StartsStatement && !it.IsBody && !it.IsContinuation()
	}
	return at < to && !slices.ContainsFunc(l.Items[from+1:to+1], endsChoice)
}

func (l *List) startsOtherBranch(i int) bool {
	it := &l.Items[i]
	return it.IsContinuation() && it.Text == "else" || it.Role == Infix && it.Text == ":"
}
