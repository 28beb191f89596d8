package flatlist

// OperandStarts returns, for each item, where the left operand would start of an
// operator that follows it and binds with the given level.
func (l *List) OperandStarts(level Level) []int {
	starts := make([]int, len(l.Items))
	for i := range l.Items {
		it, before := l.At(i), l.At(i-1)
		continues := it.Role == Suffix || it.Role == Member || it.Role == Infix
		isTaken := (before.Role == Member || before.Role == Prefix || before.Role == Infix) && before.TakesRight >= level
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

// OperandEnd returns the end of the operand that starts at i, after an operator.
// If there is none, it returns the index after i.
func (l *List) OperandEnd(i int) int {
	operator := l.At(i - 1)
	if operator.Role != Prefix && operator.Role != Infix && operator.Role != Assignment || operator.TakesRight == Attached {
		return i + 1
	}
	end := i + 1
	for j, wantsOperand := i, true; !l.At(j).StartsStatement; j++ {
		it := l.At(j)
		switch {
		case it.Role == Operand || it.Role == Prefix:
			if !wantsOperand {
				return end
			}
		case it.Role != Suffix && it.Role != Member && it.Role != Infix || it.TakesLeft <= operator.TakesRight:
			return end
		}
		wantsOperand = !it.endsOperand()
		if !wantsOperand {
			end = j + 1
		}
	}
	return end
}

// SegmentEnd returns the index of the first item from i on that is surely a
// separator, or the length of the list.
func (l *List) SegmentEnd(i int) int {
	for i < len(l.Items) && !l.Items[i].Separates() {
		i++
	}
	return i
}
