package flat

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
)

// checkCommas refuses a match that rests on a comma which may separate no
// arguments, as that in "f(new Map<K, V>())" does not.
func (m *match) checkCommas() string {
	const reason = `a comma may lie within "<…>", "|…|" or the like, so it is not known where an argument ends`
	for _, list := range m.old.lists {
		for _, p := range list.parts {
			if p.IsRun() || p.Hole == nil && (p.Text != "," || p.item.Enclosed) {
				continue
			}
			r := m.taken(p)
			if r.isEmpty() || p.Hole != nil && !p.isAlone() && r.HoldsStatements {
				continue // an operand in a statement has no arguments beside it
			}
			if slices.ContainsFunc(r.items(), isEnclosed) {
				return reason
			}
		}
	}
	return ""
}

func isEnclosed(it flatlist.Item) bool { return it.Enclosed }

// segments yields the parts of r between its separators.
func segments(r run) iter.Seq[run] {
	return func(yield func(run) bool) {
		for from, i := r.from, r.from; i <= r.to; i++ {
			if i < r.to && !r.At(i).Separates() {
				continue
			}
			if i > from && !yield(run{r.List, from, i}) {
				return
			}
			from = i + 1
		}
	}
}

// checkArguments judges each list between brackets that the template changes.
func (m *match) checkArguments() string {
	for _, list := range m.old.lists[1:] {
		if !m.keptList[list.owner] && m.mistakesTuple(list) {
			return `the pattern does not tell "(a,)" from "(a)"`
		}
	}
	for _, list := range m.next.lists[1:] {
		if m.stays[list.parts[0]] && !slices.ContainsFunc(list.parts, func(p *part) bool { return !m.stays[p] }) {
			continue
		}
		if skip := m.checkList(list); skip != "" {
			return skip
		}
	}
	return ""
}

// mistakesTuple reports whether a list of the pattern matched one element, with a
// comma that it lacks or without one that it has, where that makes a tuple.
func (m *match) mistakesTuple(list *sequence) bool {
	brackets := m.taken(list.owner).first()
	if !m.Tuples || !mayBeTuple(brackets) || !brackets.Node.Slot(1).FirstChild().Exists() {
		return false
	}
	inner := m.reader.Read(brackets.Node.Slot(1))
	all := run{inner, 0, len(inner.Items)}
	return len(slices.Collect(segments(all))) == 1 && all.shape().HasComma != list.hasComma()
}

func mayBeTuple(brackets *flatlist.Item) bool {
	return brackets.Is("(") && !brackets.IsCall() || brackets.Is("[") && brackets.Role == flatlist.Suffix
}

// An argumentList follows the arguments that a list of the template will have.
type argumentList struct {
	*sequence
	count int
	names map[string]bool
}

func (m *match) checkList(list *sequence) string {
	args := argumentList{sequence: list}
	for segment := range segments(runOf(list.parts)) {
		hole := list.parts[segment.from]
		if hole.Hole == nil || !hole.isAlone() {
			if skip := args.add(segment); skip != "" {
				return skip
			}
			continue
		}
		taken := m.taken(m.origin[hole])
		if taken.isEmpty() || isStatements(taken, taken.shape()) {
			continue
		}
		for argument := range segments(taken) {
			if skip := cmp.Or(m.checkMove(argument, hole, &args), args.add(argument)); skip != "" {
				return skip
			}
		}
	}
	losesComma := args.count == 1 && list.hasComma() && list.At(len(list.parts)-1).Role != flatlist.Comma
	if m.Tuples && mayBeTuple(list.Owner) && losesComma {
		return `one element would be left, and "(a)" is no tuple`
	}
	return ""
}

// checkMove judges an argument of the text in a list of the template.
func (m *match) checkMove(argument run, hole *part, args *argumentList) string {
	shape := m.capturedShape(argument)
	same := argument.Owner != nil && sameBrackets(argument.Owner, args.Owner)
	switch {
	case argument.IsNamedArgument(argument.from) && !args.IsArguments():
		return fmt.Sprintf("%v has a named argument, and the template puts it in no call", hole.Hole)
	case shape.Level != flatlist.None || argument.IsNamedArgument(argument.from) || argument.last().Is("{"):
	case !same || shape.HasStatement || argument.first().Role == flatlist.Unknown:
		return fmt.Sprintf("%v has something other than a plain argument, which starts with %s",
			hole.Hole, describe(argument.first()))
	}
	return ""
}

// add notes the next argument, and reports why it cannot follow the others.
func (a *argumentList) add(argument run) string {
	a.count++
	first := argument.first()
	switch {
	case !a.IsArguments() || a.Named == "":
	case argument.IsNamedArgument(argument.from):
		if a.names[first.Text] {
			return fmt.Sprintf("the argument %s would be given twice", describe(first))
		}
		a.addName(first.Text)
	case a.names != nil:
		return positionalAfterNamed
	}
	return ""
}

const positionalAfterNamed = "an argument with no name would follow a named one"

func (a *argumentList) addName(name string) {
	if a.names == nil {
		a.names = map[string]bool{}
	}
	a.names[name] = true
}
