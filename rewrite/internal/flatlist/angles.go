package flatlist

// pairAngles finds each "<" and ">" that may be brackets, because all that stands
// between them could be types, and marks the commas there.
func (l *List) pairAngles() {
	if !l.Generics {
		return
	}
	var open []int
	for i := range l.Items {
		switch it, before := &l.Items[i], l.At(i-1); {
		case it.Text == "<" && !before.isLiteral() && !before.Is("(") && !before.Is("["):
			open = append(open, i)
		case isClosingAngle(it.Text) && len(it.Text) <= len(open):
			for range len(it.Text) {
				opener := open[len(open)-1]
				open = open[:len(open)-1]
				l.Items[opener].partner, it.partner = int32(i), int32(opener)+1
			}
		case len(open) > 0 && !l.mayBeInType(i):
			open = open[:0]
		}
	}
	end := 0
	for i := range l.Items {
		it := &l.Items[i]
		it.Enclosed = it.Text == "," && i < end
		if it.Text == "<" {
			end = max(end, int(it.partner))
		}
	}
}

func isClosingAngle(text string) bool { return text == ">" || text == ">>" || text == ">>>" }

// openingAngle returns the index of the outermost "<" that an item closes, or -1.
// A closer holds that index plus one, since it may be zero.
func (l *List) openingAngle(i int) int {
	if it := l.At(i); isClosingAngle(it.Text) {
		return int(it.partner) - 1
	}
	return -1
}

func (l *List) mayBeInType(i int) bool {
	it, before, after := l.At(i), l.At(i-1), l.At(i+1)
	switch it.Text {
	case ",", ".", "::", ":", "&", "*", "+", "-", "=", "->", "...", "(", "[", "", "!":
		return true
	case "?", "&&", "{": // only at either end of a type, as in "List<? extends A>"
		return before.Text == "<" || before.Text == "," || after.Text == "," || isClosingAngle(after.Text) ||
			it.Text == "?" && (after.Is("[") || before.Text == ":" || before.Text == "+") // or "T: ?Sized"
	default:
		return it.IsWord && !it.entry.is(clause|header|bareHeader) && !it.isDirective()
	}
}

// CutsAngles reports whether the items from one index up to another have only one
// end of what may be "<…>".
func (l *List) CutsAngles(from, to int) bool {
	for i := from; i < to; i++ {
		opener := l.openingAngle(i)
		if opener >= 0 && opener < from || l.Items[i].Text == "<" && int(l.Items[i].partner) >= to {
			return true
		}
	}
	return false
}
