package javascript

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// A regexChecker reads the pattern of a regular expression, up to its first mistake. Without the
// flag u or v, it takes all that Annex B of ECMA-262 does.
type regexChecker struct {
	rest    string
	mistake string

	isUnicode, hasSets bool // the flags u or v; the flag v
	hasNames           bool // some group has a name, so \k is a reference
	lowSurrogate       rune // the second half of the last character, if that is still to be read

	groups, highestReference int
	names                    map[string]bool
	references               []string
}

// checkRegex returns what is wrong with a regular expression, or "". It does not know the names
// of Unicode's properties, nor the rules for the operators of sets.
func checkRegex(pattern, flags string) string {
	r := regexChecker{isUnicode: strings.ContainsAny(flags, "uv"), hasSets: strings.Contains(flags, "v")}
	if r.hasSets && strings.Contains(flags, "u") {
		return "the flags u and v exclude each other"
	}
	r.read(pattern)
	if r.names != nil && !r.isUnicode && r.mistake == "" {
		r = regexChecker{hasNames: true}
		r.read(pattern)
	}
	r.require(!r.isUnicode || r.highestReference <= r.groups, "a reference has no group of that number")
	for _, name := range r.references {
		r.require(r.names[name], "a reference has no group of that name")
	}
	return r.mistake
}

func (r *regexChecker) require(holds bool, mistake string) {
	if !holds {
		r.mistake = cmp.Or(r.mistake, mistake)
	}
}

func (r *regexChecker) eat(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// match advances over what re matches, and returns its groups, or nil.
func (r *regexChecker) match(re *regexp.Regexp) []string {
	groups := re.FindStringSubmatch(r.rest)
	if groups != nil {
		r.rest = r.rest[len(groups[0]):]
	}
	return groups
}

// form compiles a regular expression at its first use, since most runs of a program need none of these.
func form(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	countForm     = form(`^\{0*(\d+)(?:,(?:0*(\d+))?)?\}`)
	modifiersForm = form(`^([ims]*)(-[ims]*)?:`)
	groupNameForm = form(`^<((?:[$A-Za-z_[:^ascii:]]|\\u[\w{])(?:[$\w[:^ascii:]]|\\u\{\w+\}|\\u|\})*)>`)
	propertyForm  = form(`^\{[A-Za-z]\w*(=\w+)?\}`)
	stringsForm   = form(`^\{([^\\}]|\\u\{\w*\}|\\.)*\}`)
)

func (r *regexChecker) read(pattern string) {
	var open []bool // for each group that is, whether it may be repeated
	mayRepeat := false
	for r.rest = pattern; r.rest != "" && r.mistake == ""; {
		switch {
		case r.quantifier():
			r.require(mayRepeat, "nothing to repeat")
			mayRepeat = false
		case r.eat("("):
			open, mayRepeat = append(open, r.group()), false
		case r.eat(")"):
			r.require(len(open) > 0, `")" closes no group`)
			if len(open) > 0 {
				open, mayRepeat = open[:len(open)-1], open[len(open)-1]
			}
		case r.eat("|") || r.eat("^") || r.eat("$") || r.eat(`\b`) || r.eat(`\B`):
			mayRepeat = false
		default:
			r.atom()
			mayRepeat = true
		}
	}
	r.require(len(open) == 0, "unclosed group")
}

func (r *regexChecker) quantifier() bool {
	if r.rest[0] == '{' {
		count := r.match(countForm())
		if count == nil {
			return false
		}
		least, most := count[1], cmp.Or(count[2], count[1])
		isInOrder := len(least) < len(most) || len(least) == len(most) && least <= most
		r.require(isInOrder, "the numbers in {…} are out of order")
	} else if !r.eat("*") && !r.eat("+") && !r.eat("?") {
		return false
	}
	r.eat("?")
	return true
}

// group reads what follows a "(", and reports whether the group may be repeated.
func (r *regexChecker) group() bool {
	switch {
	case !r.eat("?"):
		r.groups++
	case r.eat(":"):
	case r.eat("=") || r.eat("!"):
		return !r.isUnicode
	case r.eat("<=") || r.eat("<!"):
		return false
	case strings.HasPrefix(r.rest, "<"):
		if r.names == nil {
			r.names = map[string]bool{}
		}
		r.names[r.groupName()] = true
		r.groups++
	default:
		flags := r.match(modifiersForm())
		r.require(flags != nil && flags[0] != "-:", "unknown sort of group")
		for _, flag := range [...]string{"i", "m", "s"} {
			r.require(flags == nil || strings.Count(flags[0], flag) < 2, "a group repeats a flag")
		}
	}
	return true
}

func (r *regexChecker) groupName() string {
	name := r.match(groupNameForm())
	r.require(name != nil, "expected the name of a group in <…>")
	if name == nil {
		return ""
	}
	return unescape(name[1])
}

func (r *regexChecker) atom() {
	switch {
	case r.eat("["):
		r.class()
	case (r.isUnicode || r.hasNames) && r.eat(`\k`):
		r.references = append(r.references, r.groupName())
	case len(r.rest) > 1 && r.rest[0] == '\\' && isDigit(r.rest[1]) && r.rest[1] != '0':
		digits := r.rest[1:]
		r.rest = strings.TrimLeft(digits, "0123456789")
		number, _ := strconv.Atoi(digits[:len(digits)-len(r.rest)]) // too large a number gives the largest
		r.highestReference = max(r.highestReference, number)
	default:
		r.require(!r.isUnicode || !strings.ContainsAny(r.rest[:1], "]{}"), "a lone bracket needs a backslash")
		r.character(false)
		r.lowSurrogate = 0
	}
}

// manyCharacters stands for an escape such as \d, in the place of one character.
const manyCharacters rune = -1

// class reads what follows a "[".
func (r *regexChecker) class() {
	r.eat("^")
	for depth := 1; depth > 0 && r.mistake == ""; {
		switch {
		case r.lowSurrogate != 0:
			r.classRange()
		case r.rest == "":
			r.require(false, `unclosed "["`)
		case r.eat("]"):
			depth--
		case r.hasSets && r.eat("["):
			r.eat("^")
			depth++
		case r.hasSets && (r.eat("--") || r.eat("&&")):
		case r.hasSets && r.eat(`\q`):
			r.require(r.match(stringsForm()) != nil, `expected {…} after \q`)
		default:
			r.classRange()
		}
	}
}

func (r *regexChecker) classRange() {
	first := r.character(true)
	isRange := r.lowSurrogate == 0 && len(r.rest) > 1 && r.rest[0] == '-' && r.rest[1] != ']'
	if !isRange || r.hasSets && r.rest[1] == '-' {
		return
	}
	r.eat("-")
	if last := r.character(true); first == manyCharacters || last == manyCharacters {
		r.require(!r.isUnicode, "a range needs one character at each end")
	} else {
		r.require(first <= last, "a range is out of order")
	}
}

// character reads a character or an escape.
func (r *regexChecker) character(inClass bool) rune {
	if low := r.lowSurrogate; low != 0 {
		r.lowSurrogate = 0
		return low
	}
	if r.eat(`\`) {
		return r.escape(inClass)
	}
	return r.plainCharacter()
}

func (r *regexChecker) plainCharacter() rune {
	c, size := utf8.DecodeRuneInString(r.rest)
	r.rest = r.rest[size:]
	if !r.isUnicode && utf16.RuneLen(c) == 2 {
		c, r.lowSurrogate = utf16.EncodeRune(c)
	}
	return c
}

// escape reads what follows a backslash.
func (r *regexChecker) escape(inClass bool) rune {
	const invalid = "invalid escape"
	text := r.rest
	c := r.plainCharacter()
	switch {
	case strings.ContainsRune("dDsSwW", c):
		return manyCharacters
	case r.isUnicode && (c == 'p' || c == 'P'):
		r.require(r.match(propertyForm()) != nil, `expected a property in {…} after \p`)
		return manyCharacters
	case c == 'c':
		return r.controlLetter(text, inClass)
	case '0' <= c && c <= '7' && !r.isUnicode:
		c, r.rest = cutOctal(text)
	case c == '0':
		r.require(r.rest == "" || !isDigit(r.rest[0]), invalid)
		return 0
	case c == 'x' || c == 'u':
		code, rest, ok := cutCodeUnit(text)
		if r.isUnicode {
			code, rest, ok = cutCodePoint(text)
		}
		r.require(ok || !r.isUnicode, invalid)
		if ok && (r.isUnicode || text[1] != '{') {
			c, r.rest = code, rest
		}
	case strings.ContainsRune(controlLetters, c):
		return rune(controlCharacters[strings.IndexRune(controlLetters, c)])
	case r.isUnicode:
		r.require(strings.ContainsRune(`^$\.*+?()[]{}|/`, c) || inClass && c == '-' ||
			inClass && r.hasSets && strings.ContainsRune("&!#%,:;<=>@`~", c), invalid)
	}
	return c
}

// controlLetter reads the letter of \cA. Without one, the backslash stands for itself.
func (r *regexChecker) controlLetter(fromC string, inClass bool) rune {
	if r.rest != "" {
		c := r.rest[0]
		if 'a' <= c|0x20 && c|0x20 <= 'z' || inClass && !r.isUnicode && (isDigit(c) || c == '_') {
			return r.plainCharacter() % 32
		}
	}
	r.require(!r.isUnicode, `expected a letter after \c`)
	r.rest = fromC
	return '\\'
}
