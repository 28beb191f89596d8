package model

import (
	"maps"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/parser/grammar/internal/notation"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

// A place is a set of the things that an attribute may follow.
type place uint8

const (
	onLanguage place = 1 << iota
	onMode
	onToken // after the name of a token or of trivia
	onForm
	onRule // after the name of a rule
	onPart

	onTokens = onToken | onForm
)

var placeNames = map[place]string{
	onLanguage: "the language", onMode: "a mode", onToken: "a token's name", onForm: "a form of a token",
	onRule: "a rule's name", onPart: "a part of a rule",
}

// A meaning is an entry in the table of attributes.
type meaning struct {
	places place

	// params lists the arguments, each of which is a name, string, pattern, token or
	// rule. The last may end in "...", for one or more, or in "*", for any number.
	params string

	// apply runs only if the place and the arguments are right, and after every
	// kind and slot has its number.
	apply func(attribute)
}

// A target is what an attribute is written on.
type target struct {
	place  place
	symbol *Symbol // the token or the rule; for a part, the rule that has it
	token  *Token
	forms  []*Form
	rule   *Rule
	part   *Expr // in a node, it fills part.Width slots from part.Slot on
	mode   int
}

// An attribute is one use of an attribute.
type attribute struct {
	*reader
	target

	name string
	span syntax.Span
	args []red.Node
}

// postpone keeps the attributes of a node for applyAttributes.
func (r *reader) postpone(owner red.Node, t target) {
	for n := range owner.Field("attributes").Elements() {
		name := strings.Trim(n.FirstToken().Text(), "@(")
		r.pending = append(r.pending, attribute{r, t, name, n.Span(), slices.Collect(n.Field("arguments").Elements())})
	}
}

// hasAttribute is for one that is needed before attributes are applied.
func hasAttribute(owner red.Node, text string) bool {
	return slices.ContainsFunc(slices.Collect(owner.Field("attributes").Elements()),
		func(n red.Node) bool { return n.Text() == text })
}

// applyAttributes takes those of a whole token first, so that a form's own
// override them.
func (r *reader) applyAttributes(red.Node) {
	slices.SortStableFunc(r.pending, func(a, b attribute) int { return int(a.place) - int(b.place) })
	for _, a := range r.pending {
		switch m, known := attributes[a.name]; {
		case !known:
			r.Addf(a.span, "unknown attribute @%s: %s takes %s", a.name, placeNames[a.place], Listed(namesAt(a.place), "and"))
		case m.places&a.place == 0:
			r.Addf(a.span, "@%s does not belong to %s, but to %s", a.name, placeNames[a.place], m.places)
		case a.fits(strings.Fields(m.params)):
			m.apply(a)
		}
	}
}

// namesAt returns the attributes that may stand at a place.
func namesAt(p place) (names []string) {
	for _, name := range AttributeNames() {
		if attributes[name].places&p != 0 {
			names = append(names, "@"+name)
		}
	}
	return names
}

// String returns the places in words.
func (p place) String() string {
	var names []string
	for each := onLanguage; each <= onPart; each <<= 1 {
		if p&each != 0 {
			names = append(names, placeNames[each])
		}
	}
	return Listed(names, "or")
}

// Listed joins words with commas, and the last two with a conjunction.
func Listed(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// AttributeNames returns the names of all attributes.
func AttributeNames() []string { return slices.Sorted(maps.Keys(attributes)) }

// fits reports whether the arguments are right, and if not, says why.
func (a attribute) fits(params []string) bool {
	before := len(a.Mistakes)
	all := strings.Join(params, ", ")
	ok := len(a.args) == len(params) || strings.HasSuffix(all, "...") && len(a.args) > len(params) ||
		strings.HasSuffix(all, "*")
	for i := 0; ok && i < len(a.args); i++ {
		switch arg := a.args[i]; strings.TrimRight(params[min(i, len(params)-1)], ".*") {
		case "name":
			ok = arg.Kind() == notation.KindName
		case "string":
			ok = arg.Kind() == notation.KindLiteral
		case "pattern":
			ok = arg.Kind() == notation.KindPattern
		case "token":
			ok = a.knownToken(arg) != nil
		case "rule":
			if ok = a.ruleNamed(arg) != nil; !ok {
				a.Addf(arg.Span(), "no rule is named %s", arg.Text())
			}
		}
	}
	switch {
	case ok || len(a.Mistakes) > before:
	case len(params) == 0:
		a.Addf(a.span, "@%s takes no arguments", a.name)
	default:
		a.Addf(a.span, "@%s is written @%[1]s(%s)", a.name, strings.Replace(all, "*", "...", 1))
	}
	return ok
}

// ruleNamed returns the rule that an argument names, or nil. The root is none
// that an attribute can name.
func (a attribute) ruleNamed(arg red.Node) *Rule {
	if rule := a.rules[arg.Text()]; rule != nil && !rule.Implicit && rule != a.Root() {
		return rule
	}
	return nil
}

func (a attribute) names() []string { return Map(a.args, red.Node.Text) }

func (a attribute) kinds() syntax.KindSet {
	return syntax.SetOf(Map(a.args, func(arg red.Node) syntax.Kind { return a.knownToken(arg).Kind })...)
}

// within applies an attribute to each expression of a sort in its part.
func (a attribute) within(fits func(*Expr) bool, what string, apply func(*Expr)) {
	found := false
	a.part.Walk(func(e *Expr) {
		if fits(e) {
			found = true
			apply(e)
		}
	})
	if !found {
		a.Addf(a.span, "@%s belongs to %s", a.name, what)
	}
}

// Map returns what f makes of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
