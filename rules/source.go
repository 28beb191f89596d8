package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A Location is a place in a rule file.
type Location struct {
	Path string
	syntax.Position
}

// String returns "path:line:column".
func (l Location) String() string { return l.Path + ":" + l.Position.String() }

// A Mistake is what is wrong at a place in a rule file.
type Mistake struct {
	Where   Location
	Message string
}

// Error returns "path:line:column: message".
func (m *Mistake) Error() string { return m.Where.String() + ": " + m.Message }

// A source is a document of a rule file that is being read. It gathers its mistakes, so that one run shows them all.
type source struct {
	path     string
	mistakes []error
}

// A field is a value of a rule file. Its methods report a value of the wrong sort, and then return
// a zero value. One that is absent gives that with no report.
type field struct {
	*source
	*data.Value // nil if it is absent
	name        string
	key         red.Node // where it is named, or else where what holds it is
}

func (s *source) locate(n red.Node) Location { return Location{s.path, n.Location(n.Span().Start)} }

func (s *source) failAt(n red.Node, format string, args ...any) {
	s.mistakes = append(s.mistakes, &Mistake{s.locate(n), fmt.Sprintf(format, args...)})
}

func (f field) exists() bool { return f.Value != nil }

// node returns where the value is written, or its key if it is empty.
func (f field) node() red.Node {
	if f.exists() && f.Node.Exists() {
		return f.Node
	}
	return f.key
}

func (f field) fail(format string, args ...any) { f.failAt(f.node(), format, args...) }

func (f field) is(kind data.Kind) bool {
	if f.exists() && f.Kind != kind {
		f.fail("%s must be %v, and not %v", f.name, kind, f.Kind)
	}
	return f.exists() && f.Kind == kind
}

// text takes any scalar as it is written, so that `pattern: 1.10` needs no quotes.
func (f field) text() string {
	if f.exists() && f.Kind != data.String && !f.Kind.HasEntries() && f.Node.Exists() {
		return yaml.Content(yaml.Bare(f.Node))
	}
	if f.is(data.String) {
		return f.Text
	}
	return ""
}

func (f field) flag() bool { return f.is(data.Bool) && f.Text == "true" }

func (f field) number() int {
	if !f.is(data.Int) {
		return 0
	}
	n, err := strconv.Atoi(f.Text)
	if err != nil {
		f.fail("%s is too large", f.name)
	}
	return n
}

// word returns one of some choices.
func (f field) word(choices ...string) string {
	before, text := len(f.mistakes), f.text()
	if f.exists() && len(f.mistakes) == before && !slices.Contains(choices, text) {
		f.fail("unknown %s %q%s", f.name, text, suggestion(text, choices))
	}
	return text
}

func (f field) list() (elements []field) {
	if !f.is(data.List) {
		return nil
	}
	for _, e := range f.Entries() {
		elements = append(elements, field{f.source, e.Value, "an element of " + f.name, e.Node})
	}
	return elements
}

// members returns those of a map whose keys are the user's own.
func (f field) members() (members []field) {
	if !f.is(data.Map) {
		return nil
	}
	for _, e := range f.Entries() {
		members = append(members, field{f.source, e.Value, e.Key, e.Node})
	}
	return members
}

// An object is a map with known keys.
type object struct{ field }

// unsupported holds the keys of ast-grep's that holly refuses, with the reason.
var unsupported = map[string]string{
	"range":       "a rule cannot name a line and a column",
	"rewriters":   "nested fixes of several rules do that work",
	"rewrite":     "nested fixes of several rules do that work",
	"expandStart": "a fix mends the separators around it by itself",
	"expandEnd":   "a fix mends the separators around it by itself",
	"arguments":   "a utility takes none",
}

// object reports each key that is not among those given.
func (f field) object(keys ...string) object {
	if !f.is(data.Map) {
		f.Value = nil
	}
	for _, member := range f.members() {
		switch why := unsupported[member.name]; {
		case slices.Contains(keys, member.name):
		case why != "":
			f.failAt(member.key, "%s is not supported: %s", member.name, why)
		default:
			f.failAt(member.key, "unknown key %q%s", member.name, suggestion(member.name, keys))
		}
	}
	return object{f}
}

func (o object) get(key string) field {
	if o.exists() && o.Own(key) != nil {
		return field{o.source, o.Own(key).Value, key, o.Own(key).Node}
	}
	return field{o.source, nil, key, o.node()}
}

// optional is get for a key that may also be empty.
func (o object) optional(key string) field {
	f := o.get(key)
	if f.exists() && f.Kind == data.Null {
		f.Value = nil
	}
	return f
}

// need is get for a key that must be there.
func (o object) need(key string) field {
	f := o.get(key)
	if o.exists() && !f.exists() {
		o.fail("%s needs the key %q", o.name, key)
	}
	return f
}

// suggestion names the nearest of some words. Case and underscores do not count.
func suggestion(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	fold := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, "_", "")) }
	word = fold(word[:min(len(word), 100)])
	distance := func(choice string) int {
		if strings.HasPrefix(word, fold(choice)) { // as call_expression starts with CallExpr
			return (len(word) - len(fold(choice))) / 2
		}
		return levenshtein.ComputeDistance(word, fold(choice))
	}
	nearest := slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
	return fmt.Sprintf("; did you mean %q?", nearest)
}

// rejectDuplicates reports a key that a map has twice, since one of the two would be ignored.
func (s *source) rejectDuplicates(v *data.Value) {
	for _, e := range v.Entries() {
		if v.Kind == data.Map && !e.IsMerge && !e.HasComplexKey() && v.Own(e.Key) != e {
			s.failAt(v.Own(e.Key).Node, "the key %q is given twice; \"all\" takes a list of several", e.Key)
		}
		s.rejectDuplicates(e.Value)
	}
}
