package blocks

import (
	"strings"

	"github.com/holly-syntax/holly/lexer"
)

// addIdleBranches makes brackets and lone apostrophes mere punctuation in a branch
// of an #if that does not count. The rules for characters must be there already.
func addIdleBranches(spec *lexer.Spec) {
	for i := range spec.Rules {
		if r := &spec.Rules[i]; r.Kind == KindCharacter && r.Error != "" {
			r.Unless = idleBranch
		}
	}
	spec.Rules = append(spec.Rules,
		lexer.Rule{Kind: KindPunctuation, Starts: "()[]{}", Match: outsideTemplates, If: idleBranch, Unless: inDirective})
}

// outsideTemplates is anyByte, except in an interpolation, which must find its end.
func outsideTemplates(c *lexer.Cursor) bool { return c.Mode() == lexer.Main && anyByte(c) }

// conditional keeps the flags of a branch, after the name of a directive. Never is
// how the language spells a false condition.
func conditional(c *lexer.Cursor, name, never string) {
	switch name {
	case "if", "ifdef", "ifndef":
		firstBranch(c, never)
	case "else", "elif", "elifdef", "elifndef":
		if c.Flags()&unevenBranch != 0 {
			c.Set(idleBranch)
		}
	case "endif":
		c.Clear(unevenBranch | idleBranch)
	}
}

// shortBranch is the size in bytes of the longest branch that is looked into.
const shortBranch = 512

// firstBranch looks into the first branch of an #if. Branches often open or close
// the same block, each in its own way, and then only the first one counts. An
// "#if 0" with no other branch does not count if it is uneven, or prose.
func firstBranch(c *lexer.Cursor, never string) {
	next, ok := nextDirective(c)
	if !ok {
		return
	}
	end := len(c.Lexeme()) + next
	c.Advance(next + 1)
	name := eatName(c)
	rewind(c, end-next)

	var flag uint8
	switch eatBlanks(c); {
	case strings.HasPrefix(name, "el"):
		flag = unevenBranch
	case name == "endif" && c.Eat(never) && eatBlanks(c) && atLineEnd(c):
		flag = idleBranch
	default:
		return
	}
	var b balance
	for eatLine(c, new(balance)); eatNewline(c); eatLine(c, &b) {
		if c.EatWhile(" \t"); len(c.Lexeme()) >= end {
			if !b.isEven() || b.prose && flag == idleBranch {
				c.Set(flag)
			}
			return
		}
	}
}

// nextDirective returns the distance to the next "#" that starts a line, if that
// ends a short branch. No line that eatLine reads goes past it.
func nextDirective(c *lexer.Cursor) (distance int, ok bool) {
	const stride = 64 // at a time, so as not to look much further than needed
	start := len(c.Lexeme())
	defer rewind(c, start)
	for range shortBranch / stride {
		c.Advance(stride)
		for text := c.Lexeme()[start:]; distance < len(text); distance++ {
			i := strings.IndexByte(text[distance:], '#')
			if i < 0 {
				distance = len(text)
				break
			}
			if distance += i; endsLine(strings.TrimRight(text[:distance], " \t")) {
				return distance, true
			}
		}
	}
	return 0, false
}

// endsLine reports whether text ends with a line break that is no splice.
func endsLine(text string) bool {
	line := strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r")
	return len(line) < len(text) && !strings.HasSuffix(line, `\`)
}
