package flatlist

import "iter"

// OperandStarts returns, for each item, where the left operand would start of an
// operator that follows it and binds with the given level.
func (l *List) OperandStarts(level Level) []int {
	starts := make([]int, len(l.Items))
	for i := range l.Items {
		it, before := l.At(i), l.At(i-1)
		continues := it.Role == Suffix || it.Role == Member || it.Role == Infix
		isTaken := (before.Role == Member || before.Role == Prefix || before.Role == Infix) &&
			before.TakesRight >= level
		starts[i] = i
		if i > 0 && !it.StartsStatement && !it.afterDirective && (continues || isTaken) {
			starts[i] = starts[i-1]
		}
	}
	return starts
}

// TakesOperandBefore reports whether the item at i is an operator after an operand.
func (l *List) TakesOperandBefore(i int) bool {
	it := l.At(i)
	isOperator := it.Role == Member || it.Role == Infix || it.Role == Assignment || it.Role == Suffix && !it.IsCall()
	return isOperator && it.TakesLeft < Attached && l.At(i-1).endsOperand()
}

// maxPrefixes bounds the prefix operators in a row that an operand is followed
// through, so that a search of "!!!!…" stays linear.
const maxPrefixes = 64

// OperandEnds yields each index at which an operand that starts at i may end, the
// nearest first. The first is always the index after i. At the others, neither
// neighbour takes a part of the operand.
func (l *List) OperandEnds(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		left, _ := l.Pulls(i, i+1)
		if !yield(i+1) || left == Attached {
			return
		}
		level, wantsOperand, prefixes := Primary, true, 0
		for j := i; (j == i || !l.At(j).StartsStatement) && prefixes < maxPrefixes; j++ {
			it := l.At(j)
			switch {
			case it.Role == Operand || it.Role == Prefix:
				if !wantsOperand {
					return
				}
			case j == i || it.Role != Suffix && it.Role != Member && it.Role != Infix:
				return
			case it.TakesLeft <= left:
				return
			}
			if it.Role == Prefix && int(it.partner) > j { // past the parameters of a lambda, or to "END"
				j = int(it.partner)
			}
			level, wantsOperand = min(level, it.Level), !l.At(j).endsOperand()
			prefixes++
			if it.Role != Prefix {
				prefixes = 0
			}
			_, right := l.Pulls(i, j+1)
			if j > i && !wantsOperand && (right <= level || l.At(j+1).Role == Operand) && !yield(j+1) {
				return
			}
		}
	}
}

// IsBareClause reports whether the item at i is a word such as "return" with nothing
// after it in its statement.
func (l *List) IsBareClause(i int) bool {
	it, next := l.At(i), l.At(i+1)
	return it.Role == Clause && it.entry.is(clause) && (next.Role == Semicolon || next.StartsStatement)
}

// SegmentEnd returns the index of the first item from i on that is surely a
// separator, or the length of the list.
func (l *List) SegmentEnd(i int) int {
	for i < len(l.Items) && !l.Items[i].Separates() {
		i++
	}
	return i
}
