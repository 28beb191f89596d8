package yamledit

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
)

// olderTypes matches the plain scalars that are no strings in YAML 1.1, or to its common readers.
var olderTypes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:` + strings.Join([]string{
		`y|n|yes|no|on|off|true|false|null|<<|=|[-+]?\.(inf|nan)`,
		`[-+]?_*(0[bo][-+]?[\d_]+|0x[[:xdigit:]_]+)`,
		`[-+]?(_*\d[\d_]*(\.[\d_]*)?|\.[\d_]+)(e[-+]?[\d_]+)?`,
		`[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?`,
		`[-+]?\d[\d_]*(,[\d_]+)+(\.\d*)?`, // Ruby's takes 80,443 for one number
		`\d{4}-\d\d?-\d\d?((t|[ \t]+)\d\d?:\d.*)?`,
	}, "|") + `)$`)
})

// isDate reports whether a plain scalar is a timestamp in YAML 1.1.
func isDate(text string) bool { return date().MatchString(text) }

var date = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`^\d{4}-\d\d?-\d\d?(([Tt]| +)\d\d?:\d\d:\d\d(\.\d*)?( *(Z|[-+]\d\d?(:\d\d)?))?)?$`)
})

// isOtherType reports whether some reader would take a plain scalar for anything but a string.
func isOtherType(text string) bool {
	return yaml.Resolve(text).Kind != data.String || olderTypes().MatchString(text)
}

// needsEscape reports whether only double quotes can hold a character on one line. Some are line
// breaks to YAML 1.1.
func needsEscape(r rune) bool {
	return r < ' ' || 0x7f <= r && r <= 0x9f || strings.ContainsRune("\u2028\u2029\ufeff\ufffe\uffff", r)
}

// canBePlain reports whether a string needs no quotes. The lexer knows what ends a plain scalar.
func canBePlain(text string, inFlow bool) bool {
	if isOtherType(text) || strings.ContainsFunc(text, needsEscape) ||
		strings.HasPrefix(text, "---") || strings.HasPrefix(text, "...") {
		return false
	}
	if inFlow && (strings.ContainsAny(text, "?,[]{}") || text[0] == ':') { // older readers stop at more
		return false
	}
	tokens := yaml.Language.Tokenizer(text)
	_, isBroken := tokens.Diagnostic()
	return !isBroken && tokens.Peek().Kind == yaml.KindPlain && tokens.Peek().Text == text
}

// quoted returns a string on one line, in the given quotes if they can hold it.
func quoted(text string, quote byte) string {
	if quote == '\'' && !strings.ContainsFunc(text, needsEscape) {
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case strings.ContainsRune("\"\\\n\r\t", r):
			out.WriteString(strconv.Quote(string(r))[1:3])
		case needsEscape(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// float gives an exponent the point and the sign that YAML 1.1 wants.
func float(v *data.Value) string {
	if !v.IsFinite() {
		return strings.NewReplacer("inf", ".inf", "nan", ".nan").Replace(v.Text)
	}
	i := strings.IndexAny(v.Text, "eE")
	if i < 0 {
		return v.Text
	}
	mantissa, exponent := v.Text[:i], v.Text[i+1:]
	if !strings.Contains(mantissa, ".") {
		mantissa += ".0"
	}
	if exponent[0] != '-' && exponent[0] != '+' {
		exponent = "+" + exponent
	}
	return mantissa + v.Text[i:i+1] + exponent
}

// inCaseOf returns a word such as "true" in the capitals that another has.
func inCaseOf(model, word string) string {
	switch model {
	case "TRUE", "FALSE":
		return strings.ToUpper(word)
	case "True", "False":
		return strings.ToUpper(word[:1]) + word[1:]
	default:
		return word
	}
}

// A blockStyle is how a block scalar is written.
type blockStyle struct {
	header         string // of the old one that it replaces, if any
	comment        string // after the header, with the space before it
	margin, indent int    // of what holds it, and of its lines
	lineEnd        string
}

// spell returns a string as a block scalar, and reports false if none in this style can hold it. Only
// an old scalar's place is known to be right for a digit in the header, or a "+".
func (s blockStyle) spell(text string) (string, bool) {
	body := strings.TrimRight(text, "\n")
	breaks, first := len(text)-len(body), strings.TrimLeft(body, "\n")
	isBad := func(r rune) bool { return needsEscape(r) && r != '\n' && r != '\t' }
	if strings.Trim(body, " \t\n") == "" || strings.ContainsFunc(body, isBad) {
		return "", false
	}
	header := (s.header + "|")[:1]
	if digit := s.indent - max(s.margin, 0); first[0] == ' ' || first[0] == '\t' || strings.ContainsAny(s.header, "123456789") {
		if s.header == "" || digit > 9 {
			return "", false
		}
		header += strconv.Itoa(digit)
	}
	switch keeps := strings.Contains(s.header, "+"); {
	case breaks == 0:
		header += "-"
	case keeps:
		header += "+"
	case breaks > 1:
		return "", false
	}
	if len(s.header) == 3 && len(header) == 3 && s.header[2] == header[1] {
		header = header[:1] + header[2:] + header[1:2]
	}
	if breaks == 1 {
		breaks = 0 // that of the last line is there already; after empty lines it shows where they end
	}
	return header + s.comment + s.lines(body, header[0] == '>') + strings.Repeat(s.lineEnd, breaks), true
}

// lines starts each line with a line break. In a folded scalar, one between two lines of words must be doubled.
func (s blockStyle) lines(body string, folded bool) string {
	var out strings.Builder
	lastFolds := false
	for line := range strings.SplitSeq(body, "\n") {
		out.WriteString(s.lineEnd)
		if line == "" {
			continue
		}
		folds := folded && line[0] != ' ' && line[0] != '\t'
		if folds && lastFolds {
			out.WriteString(s.lineEnd)
		}
		out.WriteString(spaces(s.indent) + line)
		lastFolds = folds
	}
	return out.String()
}

func spaces(count int) string { return strings.Repeat(" ", count) }
