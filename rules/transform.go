package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
)

// A transform makes a new variable of the text of another.
type transform struct {
	name, source string
	change       func(string) (string, error)
	where        field
}

// applyTo adds the variable to a finding. As in ast-grep, a source that was not captured is empty.
func (t *transform) applyTo(f *Finding) {
	err := f.failures[t.source]
	if err == nil {
		f.Variables[t.name], err = t.change(f.Variables[t.source])
	}
	if err == nil {
		return
	}
	if f.failures == nil {
		f.failures = map[string]error{}
	}
	f.failures[t.name] = err
}

// readTransforms also puts each after the one that it uses.
func (r *ruleReader) readTransforms(f field) {
	var waiting []*transform
	for _, member := range f.members() {
		if slices.Contains(r.variables, member.name) {
			member.failAt(member.key, "a pattern has the variable $%s too", member.name)
		} else if t := r.readTransform(member); t != nil {
			waiting = append(waiting, t)
		}
	}
	for len(waiting) > 0 {
		known := r.names()
		i := slices.IndexFunc(waiting, func(t *transform) bool { return slices.Contains(known, t.source) })
		if i < 0 {
			r.explainWaiting(waiting)
			return
		}
		r.transforms = append(r.transforms, waiting[i])
		waiting = slices.Delete(waiting, i, i+1)
	}
}

// explainWaiting reports a source that does not exist, or else that transforms use each other.
func (r *ruleReader) explainWaiting(waiting []*transform) {
	for _, t := range waiting {
		if !slices.ContainsFunc(waiting, func(other *transform) bool { return other.name == t.source }) {
			r.variable(t.where, t.source, r.names())
			return
		}
	}
	waiting[0].where.fail("the transform %s depends on one that needs itself", waiting[0].name)
}

// sourceOf returns the captured variable that a name is, or is a transform of.
func (r *Rule) sourceOf(name string) string {
	for _, t := range slices.Backward(r.transforms) {
		if t.name == name {
			name = t.source
		}
	}
	return name
}

// names returns those of the variables and of the transforms.
func (r *Rule) names() []string {
	names := slices.Clone(r.variables)
	for _, t := range r.transforms {
		names = append(names, t.name)
	}
	return names
}

var transformKeys = map[string][]string{
	"replace":   {"source", "replace", "by"},
	"substring": {"source", "startChar", "endChar"},
	"convert":   {"source", "toCase", "separatedBy"},
	"unquote":   {"source"},
	"quote":     {"source", "prefix", "suffix"},
}

func (r *ruleReader) readTransform(f field) *transform {
	if f.Kind == data.String {
		f.Value = fromCall(f)
	}
	before := len(f.mistakes)
	operations := f.object(slices.Sorted(maps.Keys(transformKeys))...).members()
	if f.exists() && len(f.mistakes) == before && len(operations) != 1 {
		f.fail("a transform has one operation")
	}
	if len(operations) != 1 || len(f.mistakes) > before {
		return nil
	}
	o := operations[0].object(transformKeys[operations[0].name]...)
	t := &transform{name: f.name, where: o.need("source")}
	t.source, t.change = strings.TrimLeft(t.where.text(), "$"), r.readOperation(o)
	return t
}

func (r *ruleReader) readOperation(o object) func(string) (string, error) {
	switch o.name {
	case "replace":
		re, by := readRegexp(o.need("replace")), o.need("by").text()
		return func(text string) (string, error) { return re.ReplaceAllString(text, by), nil }
	case "substring":
		start, end := o.get("startChar").number(), math.MaxInt
		if last := o.get("endChar"); last.exists() {
			end = last.number()
		}
		return func(text string) (string, error) { return substring([]rune(text), start, end), nil }
	case "convert":
		return readConversion(o)
	case "unquote":
		return r.unquote
	default:
		prefix, suffix := o.get("prefix").text(), o.get("suffix").text()
		return func(text string) (string, error) { return r.quote(prefix + text + suffix) }
	}
}

var (
	call     = regexp.MustCompile(`(?s)^\s*(\w+)\(\s*(\$+\w+)\s*(.*)\)\s*$`)
	argument = regexp.MustCompile(`(?s)^,\s*(\w+)\s*=\s*('(?:[^']|'')*'|"(?:[^"\\]|\\.)*"|\[[^\]]*\]|[^,]*)\s*`)
)

// fromCall returns the object for a transform such as `substring($A, startChar=1)`, or nil. Its values are YAML's.
func fromCall(f field) *data.Value {
	parts := call.FindStringSubmatch(f.Text)
	if parts == nil {
		f.fail("a transform is an object, or a call such as substring($A, startChar=1)")
		return nil
	}
	entry := func(key string, v *data.Value) *data.Entry { return &data.Entry{Key: key, Value: v, Node: f.Node} }
	arguments := data.NewMap(entry("source", &data.Value{Kind: data.String, Text: parts[2]}))
	for rest := parts[3]; rest != "" && strings.TrimSpace(rest) != ","; {
		each := argument.FindStringSubmatch(rest)
		if each == nil {
			f.fail("expected an argument such as startChar=1, found %q", rest)
			return nil
		}
		arguments.Append(entry(each[1], argumentValue(each[1], strings.TrimSpace(each[2]), f)))
		rest = rest[len(each[0]):]
	}
	return data.NewMap(entry(parts[1], arguments))
}

// argumentValue takes what is no number, list or quoted string as it is written.
func argumentValue(key, text string, in field) *data.Value {
	root, _ := yaml.Language.Parse(text) // it is part of a text that was not too large
	values, err := yaml.Decode(root)
	isNumber := strings.HasSuffix(key, "Char")
	if err != nil || len(values) != 1 || !isNumber && !strings.ContainsAny(text[:1], `'"[`) {
		return &data.Value{Kind: data.String, Text: text}
	}
	v := &data.Value{Kind: values[0].Kind, Text: values[0].Text} // with no node, which would be of another text
	for _, e := range values[0].Entries() {
		v.Append(&data.Entry{Value: &data.Value{Kind: data.String, Text: e.Value.Text}, Node: in.Node})
	}
	return v
}

// substring counts a negative index from the end.
func substring(text []rune, start, end int) string {
	within := func(index int) int {
		if index < 0 {
			index += len(text)
		}
		return min(max(index, 0), len(text))
	}
	return string(text[within(start):max(within(start), within(end))])
}

// unquote returns the value of a string literal.
func (r *Rule) unquote(literal string) (string, error) {
	tokens := r.Language.Editing().Tokenizer(literal)
	value, err := tokens.Value()
	text, isText := value.Text()
	if err != nil || !isText || tokens.Peek().Text != literal {
		return "", fmt.Errorf("%.40s is no string literal", literal)
	}
	return text, nil
}

// quote returns a string literal, as JSON has them, if the language reads that back.
func (r *Rule) quote(text string) (string, error) {
	if back, err := r.unquote(data.Quote(text)); err != nil || back != text {
		return "", errors.New("the text cannot be written as a string literal")
	}
	return data.Quote(text), nil
}

// caseChange stands for the separator that is no character.
const caseChange = "^"

var separators = map[string]string{
	"dash": "-", "dot": ".", "space": " ", "slash": "/", "underscore": "_", "caseChange": caseChange,
}

func readConversion(o object) func(string) (string, error) {
	toCase := o.need("toCase").
		word("lowerCase", "upperCase", "capitalize", "camelCase", "snakeCase", "kebabCase", "pascalCase")
	by := "-. /_" + caseChange
	if list := o.get("separatedBy"); list.exists() {
		by = ""
		for _, each := range list.list() {
			by += separators[each.word(slices.Sorted(maps.Keys(separators))...)]
		}
	}
	return func(text string) (string, error) { return convert(text, toCase, by), nil }
}

func convert(text, toCase, separators string) string {
	switch toCase {
	case "lowerCase":
		return strings.ToLower(text)
	case "upperCase":
		return strings.ToUpper(text)
	case "capitalize":
		return capitalize(text)
	}
	words := splitWords(text, separators)
	for i, word := range words {
		if toCase == "pascalCase" || toCase == "camelCase" && i > 0 {
			words[i] = capitalize(word)
		} else {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.Join(words, map[string]string{"snakeCase": "_", "kebabCase": "-"}[toCase])
}

func capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// splitWords cuts XMLHttpRequest into XML, Http and Request.
func splitWords(text, separators string) (words []string) {
	characters, atCase := strings.ReplaceAll(separators, caseChange, ""), strings.Contains(separators, caseChange)
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(characters, r) }) {
		letters, start := []rune(part), 0
		for i := 1; atCase && i < len(letters); i++ {
			startsWord := unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if unicode.IsUpper(letters[i]) && startsWord {
				words, start = append(words, string(letters[start:i])), i
			}
		}
		words = append(words, string(letters[start:]))
	}
	return words
}
