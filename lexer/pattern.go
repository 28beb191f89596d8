package lexer

import (
	"errors"
	"fmt"
	resyntax "regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxPattern is the length of the longest pattern, with its names expanded.
const maxPattern = 1 << 20

// regexps returns what each rule matches, which is nil for a matcher.
func (p *resolvedSpec) regexps() ([]*resyntax.Regexp, error) {
	all := make([]*resyntax.Regexp, len(p.Rules))
	for i := range p.Rules {
		var err error
		switch r := &p.Rules[i]; {
		case !r.regular():
		case r.Pattern != "":
			all[i], err = parsePattern(r.Pattern, r.Fold, p.Patterns)
		default:
			all[i] = literalRegexp(r.text(), r.Fold)
		}
		if err != nil {
			return nil, p.ruleError(i, "%v", err)
		}
	}
	return all, nil
}

// literalRegexp returns the expression for an exact text. Folding never
// crosses the edge of ASCII: the Kelvin sign does not spell a keyword's K.
func literalRegexp(text string, fold bool) *resyntax.Regexp {
	if !fold {
		return &resyntax.Regexp{Op: resyntax.OpLiteral, Rune: []rune(text)}
	}
	re := &resyntax.Regexp{Op: resyntax.OpConcat}
	for _, r := range text {
		cases := []rune{r, r}
		for f := unicode.SimpleFold(r); f != r; f = unicode.SimpleFold(f) {
			if (f < utf8.RuneSelf) == (r < utf8.RuneSelf) {
				cases = append(cases, f, f)
			}
		}
		slices.Sort(cases)
		re.Sub = append(re.Sub, &resyntax.Regexp{Op: resyntax.OpCharClass, Rune: cases})
	}
	return re
}

func parsePattern(pattern string, fold bool, named map[string]string) (*resyntax.Regexp, error) {
	var expanded strings.Builder
	if err := expand(&expanded, pattern, named, nil); err != nil {
		return nil, err
	}
	flags := resyntax.Perl
	if fold {
		flags |= resyntax.FoldCase
	}
	re, err := resyntax.Parse(expanded.String(), flags)
	if err != nil {
		return nil, err
	}
	if err := checkOperators(re); err != nil {
		return nil, err
	}
	return re.Simplify(), nil
}

func checkOperators(re *resyntax.Regexp) error {
	switch re.Op {
	case resyntax.OpBeginLine, resyntax.OpEndLine, resyntax.OpBeginText, resyntax.OpEndText,
		resyntax.OpWordBoundary, resyntax.OpNoWordBoundary:
		return errors.New(`a pattern cannot have an anchor such as ^, $ or \b: escape it, or use a flag or a matcher`)
	case resyntax.OpStar, resyntax.OpPlus, resyntax.OpQuest, resyntax.OpRepeat:
		if re.Flags&resyntax.NonGreedy != 0 {
			return errors.New(`the longest match wins, so repetition cannot be lazy: ` +
				`say what the body excludes, as in "[^"]*"`)
		}
	}
	for _, sub := range re.Sub {
		if err := checkOperators(sub); err != nil {
			return err
		}
	}
	return nil
}

func matchesEmpty(re *resyntax.Regexp) bool {
	switch re.Op {
	case resyntax.OpEmptyMatch, resyntax.OpStar, resyntax.OpQuest:
		return true
	case resyntax.OpAlternate, resyntax.OpCapture, resyntax.OpPlus:
		return slices.ContainsFunc(re.Sub, matchesEmpty)
	case resyntax.OpConcat:
		return !slices.ContainsFunc(re.Sub, func(sub *resyntax.Regexp) bool { return !matchesEmpty(sub) })
	default:
		return false
	}
}

// expand writes pattern with each {name} replaced by its definition. The names
// in open are those being expanded.
func expand(out *strings.Builder, pattern string, named map[string]string, open []string) error {
	for inClass := false; pattern != ""; {
		size := elementSize(pattern, inClass)
		element := pattern[:size]
		pattern = pattern[size:]
		if element[0] != '{' || size == 1 {
			inClass = inClass && element != "]" || !inClass && element[0] == '['
			out.WriteString(element)
			continue
		}
		name := element[1 : size-1]
		definition, ok := named[name]
		switch {
		case !ok:
			return fmt.Errorf(`no pattern is named %s (write \{ for a brace)`, name)
		case slices.Contains(open, name):
			return fmt.Errorf("pattern %s is defined by itself", name)
		case out.Len() > maxPattern:
			return fmt.Errorf("the pattern expands to more than %d bytes", maxPattern)
		}
		out.WriteString("(?:")
		if err := expand(out, definition, named, append(open, name)); err != nil {
			return err
		}
		out.WriteString(")")
	}
	return nil
}

// elementSize returns the length of what starts s: an escape, the opening of a
// class, a POSIX class, a {name}, or else one byte.
func elementSize(s string, inClass bool) int {
	through := func(end string) int {
		if i := strings.Index(s, end); i >= 0 {
			return i + len(end)
		}
		return len(s)
	}
	switch {
	case strings.HasPrefix(s, `\Q`):
		return through(`\E`)
	case strings.HasPrefix(s, `\p{`), strings.HasPrefix(s, `\P{`), strings.HasPrefix(s, `\x{`):
		return through("}")
	case s[0] == '\\':
		return min(2, len(s))
	case inClass && strings.HasPrefix(s, "[:") && strings.Contains(s[2:], ":]"):
		return through(":]")
	case inClass:
		return 1
	case s[0] == '[':
		return len(s) - len(strings.TrimPrefix(strings.TrimPrefix(s[1:], "^"), "]"))
	case s[0] == '{':
		name, _, closed := strings.Cut(s[1:], "}")
		if closed && isName(name) {
			return len(name) + 2
		}
	}
	return 1
}

func isName(s string) bool {
	for i, r := range s {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return s != ""
}
