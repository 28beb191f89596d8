package tomledit

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/toml/internal/chars"
	"github.com/holly-syntax/holly/red"
)

// checkForm returns an error if TOML cannot hold a new value.
func checkForm(v *data.Value) error {
	switch v.Kind {
	case data.Absent, data.Null, data.Alias:
		return fmt.Errorf("%w: TOML has no null", config.ErrNoForm)
	case data.Int:
		if _, err := strconv.ParseInt(v.Text, 10, 64); err != nil {
			return fmt.Errorf("%w: an integer of TOML has 64 bits, and %s needs more", config.ErrNoForm, v.Text)
		}
	case data.Float:
		if math.IsInf(v.Float(), 0) && !strings.HasSuffix(v.Text, "inf") {
			return fmt.Errorf("%w: a float of TOML has 64 bits, and %.40s needs more", config.ErrNoForm, v.Text)
		}
	}
	return checkEntries(v.Entries()...)
}

func checkEntries(entries ...*data.Entry) error {
	for _, e := range entries {
		if e.HasComplexKey() {
			return fmt.Errorf("%w: a key of TOML cannot be %v", config.ErrNoForm, e.KeyValue.Kind)
		}
		if err := checkForm(e.Value); err != nil {
			return err
		}
	}
	return nil
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// key returns a key with quotes if it needs them, or if that of an old pair has them without need.
func (s *speller) key(name string, pair red.Node) string {
	old := pair.Field("key").LastToken()
	isLiteral := s.habits().literals > 0
	if old.Kind() == toml.KindString {
		isLiteral = old.Text()[0] == '\''
	}
	if bareKey.MatchString(name) && (old.Kind() != toml.KindString || !bareKey.MatchString(toml.KeyName(old))) {
		return name
	}
	return quote(name, isLiteral)
}

// scalar returns one that looks like its model, which may be nil.
func (s *speller) scalar(v, model *data.Value, at position) string {
	switch {
	case v.Node.IsToken() && v.Node.Root().Is(s.root): // it only moves
		return v.Node.Text()
	case v.Kind == data.String:
		return s.text(v.Text, model, at)
	case v.Kind == data.Int:
		return integer(v.Text, nodeOf(model, toml.KindInteger).Text())
	case v.Kind == data.Time && strings.Contains(nodeOf(model, toml.KindTime).Text(), " "):
		return strings.Replace(v.Text, "T", " ", 1)
	default:
		return v.Text
	}
}

func (s *speller) text(text string, model *data.Value, at position) string {
	long, short := nodeOf(model, toml.KindLongString), nodeOf(model, toml.KindString)
	if !long.Exists() && at.mayBreakString && strings.Contains(text, "\n") {
		long = s.habits().longString
	}
	switch old := long.Text(); {
	case s.lineEnd != "\n" && strings.Contains(text, "\n"): // readers differ on whether a CR in a string counts
		return quote(text, false)
	case long.Exists() && (at.mayBreakString || strings.Contains(old, "\n") || !strings.Contains(text, "\n")):
		startsBelow := old[3] == '\n' || old[3] == '\r' || strings.Contains(text, "\n") && !strings.Contains(old, "\n")
		return strings.Replace(longQuote(text, old[0] == '\'', startsBelow), "\n", s.lineEnd, 1)
	case short.Exists():
		return quote(text, short.Text()[0] == '\'')
	default:
		return quote(text, s.habits().literals > 0)
	}
}

// quote returns a string on one line, in single quotes if it is to be literal and can be.
func quote(text string, isLiteral bool) string {
	if isLiteral && !strings.ContainsAny(text, "'\t") && !strings.ContainsFunc(text, chars.IsControl) {
		return "'" + text + "'"
	}
	return `"` + escape(text, "") + `"`
}

func longQuote(text string, isLiteral, startsBelow bool) string {
	start := ""
	if startsBelow || strings.HasPrefix(text, "\n") {
		start = "\n"
	}
	needsEscape := func(r rune) bool { return chars.IsControl(r) && r != '\n' }
	if isLiteral && !strings.Contains(text, "'''") && !strings.ContainsFunc(text, needsEscape) {
		return "'''" + start + text + "'''"
	}
	return `"""` + start + strings.ReplaceAll(escape(text, "\n\t\""), `"""`, `""\"`) + `"""`
}

// escape uses the escapes of TOML 1.0, for all characters that need one but those in plain.
func escape(text, plain string) string {
	const meanings, letters = "\"\\\b\t\n\f\r", `"\btnfr`
	var out strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune(meanings, r); {
		case i < 0 && !chars.IsControl(r) || strings.ContainsRune(plain, r):
			out.WriteRune(r)
		case i < 0:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteString(`\` + letters[i:i+1])
		}
	}
	return out.String()
}

var thousands = regexp.MustCompile(`^[+-]?\d{1,3}(_\d{3})+$`)

// integer keeps the base of an old one, and the underscores between its thousands.
func integer(decimal, old string) string {
	n, _ := strconv.ParseInt(decimal, 10, 64)
	prefix := old[:min(2, len(old))]
	switch base := map[string]int{"0x": 16, "0o": 8, "0b": 2}[prefix]; {
	case base > 0 && n >= 0:
		digits := strconv.FormatInt(n, base)
		if strings.ContainsAny(old, "ABCDEF") {
			digits = strings.ToUpper(digits)
		}
		return prefix + digits
	case thousands.MatchString(old):
		for i := len(decimal) - 3; i > 0 && decimal[i-1] != '-'; i -= 3 {
			decimal = decimal[:i] + "_" + decimal[i:]
		}
	}
	return decimal
}
