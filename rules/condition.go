package rules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/lang/yaml"
	"github.com/holly-syntax/holly/rewrite"
	"github.com/holly-syntax/holly/syntax"
)

// This file reads rule objects.

func (r *ruleReader) readUtilities(f field) {
	r.utilities, r.inUtility = map[string]*condition{}, true
	members := f.members()
	for _, member := range members {
		r.utilities[member.name] = new(condition)
	}
	for _, member := range members {
		*r.utilities[member.name] = *r.readObject(member)
	}
	for _, member := range members {
		if c := r.utilities[member.name]; c.reaches(c, map[*condition]bool{}) {
			member.failAt(member.key, "the utility %s needs itself to decide on one node", member.name)
			c.parts = nil
		}
	}
	r.inUtility = false
}

// reaches reports whether c asks a utility about the node that it is asked about itself.
func (c *condition) reaches(utility *condition, seen map[*condition]bool) bool {
	if seen[c] || c.isRelation() {
		return false
	}
	seen[c] = true
	return slices.ContainsFunc(c.parts, func(part *condition) bool { return part == utility || part.reaches(utility, seen) })
}

func (c *condition) isRelation() bool {
	return c.operator == opInside || c.operator == opHas || c.operator == opPrecedes || c.operator == opFollows
}

func (r *ruleReader) readConstraints(f field) {
	for _, member := range f.members() {
		c := constraint{variable: strings.TrimLeft(member.name, "$")}
		if len(f.mistakes) == 0 && r.captures[c.variable] == 0 {
			member.failAt(member.key, "the rule has no variable $%s%s", c.variable, suggestion(c.variable, r.variables))
		}
		c.condition, c.isRun = r.readObject(member), r.runs[c.variable]
		if c.isRun && !c.condition.suitsRun() {
			member.fail("$$$%s stands for any number of nodes, so it can be constrained only by regex and uses", c.variable)
		}
		r.constraints = append(r.constraints, c)
	}
}

func (c *condition) suitsRun() bool {
	if c.operator == opAll || c.operator == opAny || c.operator == opNot {
		return !slices.ContainsFunc(c.parts, func(part *condition) bool { return !part.suitsRun() })
	}
	return c.operator == opRegex || c.operator == opUses
}

func operatorNames() (names []string) {
	for _, op := range operators {
		names = append(names, string(op))
	}
	return names
}

func (r *ruleReader) readObject(f field) *condition { return r.readParts(f.object(operatorNames()...)) }

// readParts returns the condition that all of an object's operators hold.
func (r *ruleReader) readParts(o object) *condition {
	all := &condition{operator: opAll}
	for _, op := range operators {
		if f := o.get(string(op)); f.exists() {
			all.add(r.readOperator(op, f))
		}
	}
	if o.exists() && all.parts == nil && len(o.mistakes) == 0 {
		o.fail("%s says nothing to test", o.name)
	}
	// A variable means the same in a "not" as elsewhere, so that must wait until the others have captured it.
	slices.SortStableFunc(all.parts, func(a, b *condition) int { return a.stage() - b.stage() })
	return all
}

// add takes the parts of a nested "all" as its own.
func (c *condition) add(part *condition) {
	if part.operator == opAll {
		c.parts = append(c.parts, part.parts...)
	} else {
		c.parts = append(c.parts, part)
	}
}

func (c *condition) stage() int {
	return max(slices.Index(operators, c.operator)-slices.Index(operators, opFollows), 0)
}

func (r *ruleReader) readOperator(op operator, f field) *condition {
	c := &condition{operator: op}
	switch op {
	case opPattern:
		c.pattern = r.readPattern(f)
	case opKind:
		c.kind = r.readKind(f)
	case opRegex:
		c.regexp = readRegexp(f)
	case opNthChild:
		r.readNth(c, f)
	case opAll:
		for _, each := range f.list() {
			c.add(r.readObject(each))
		}
	case opAny:
		for _, each := range f.list() {
			c.parts = append(c.parts, r.readObject(each))
		}
	case opNot:
		c.parts = []*condition{r.readObject(f)}
	case opMatches:
		r.readMatches(c, f)
	case opInside, opHas, opPrecedes, opFollows:
		r.readRelation(c, f)
	case opUses:
		c.text = f.text()
		r.checkUses(f)
	case opType, opImplements:
		c.text, r.needsTypes = f.text(), true
		if r.Language.NewTypes == nil {
			f.failAt(f.key, "%s is not supported for %s, whose types holly does not know", op, r.Language.Name())
		}
	}
	return c
}

func (r *ruleReader) checkUses(f field) {
	if !r.Language.Editing().Description().HasNames() {
		f.failAt(f.key, "uses is not supported for %s, whose names holly does not know", r.Language.Name())
	}
	if strings.HasPrefix(f.text(), "$") {
		r.uses = append(r.uses, f)
	}
}

func (r *ruleReader) readMatches(c *condition, f field) {
	if f.Kind == data.Map {
		f.fail("a utility with arguments is not supported")
		return
	}
	c.text = f.text()
	if utility := r.utilities[c.text]; utility != nil {
		c.parts = []*condition{utility}
	} else {
		f.fail("the rule's utils have no %q%s", c.text, suggestion(c.text, slices.Sorted(maps.Keys(r.utilities))))
	}
}

func readRegexp(f field) *regexp.Regexp {
	re, err := regexp.Compile(f.text())
	if err != nil {
		f.fail("%v", err)
	}
	return re
}

func (r *ruleReader) readKind(f field) syntax.Kind {
	desc, name := r.Language.Editing().Description(), f.text()
	if names := kindNames(desc); f.exists() && !slices.Contains(names, name) {
		f.fail(`%s has no kind %q%s ("holly parse" shows the kinds, which are not tree-sitter's)`,
			r.Language.Name(), name, suggestion(name, names))
		return syntax.None
	}
	return desc.Lookup(name)
}

func (r *ruleReader) readPattern(f field) *pattern {
	selector := syntax.None
	if f.Kind == data.Map && (f.Node.Kind() != yaml.KindFlowMapping || f.Own("context") != nil) { // or it is code that lacks its quotes
		o := f.object("context", "selector", "strictness")
		if s := o.get("strictness"); s.exists() && s.text() != "smart" && s.text() != "relaxed" {
			s.fail("the strictness %q is not supported: a pattern compares all but comments and separators", s.text())
		}
		selector, f = r.readKind(o.get("selector")), o.need("context")
	}
	before, text := len(f.mistakes), f.text()
	if !f.exists() || len(f.mistakes) > before {
		return nil
	}
	parsed, err := r.Language.Pattern(f.path, text, r.imports)
	if err == nil && selector != syntax.None {
		parsed, err = parsed.Select(selector)
	}
	if err != nil {
		f.fail("%v", err)
		return nil
	}
	p := &pattern{Pattern: parsed, name: fmt.Sprint("pattern ", len(r.patterns)), variables: parsed.Variables()}
	p.isVariable = variable.FindString(text) == strings.TrimSpace(text)
	r.patterns = append(r.patterns, p)
	r.noteVariables(p, text)
	return p
}

func (r *ruleReader) noteVariables(p *pattern, text string) {
	for _, name := range p.variables {
		if r.captures[name] == 0 {
			r.variables = append(r.variables, name)
		}
		r.captures[name]++
		if r.inUtility { // it may be used twice
			r.captures[name]++
		}
	}
	for _, span := range rewrite.VariablesIn(r.Language.Editing(), text) {
		if name, isRun := strings.CutPrefix(text[span.Start:span.End], "$$$"); isRun {
			r.runs[name] = true
		}
	}
}

func (r *ruleReader) readRelation(c *condition, f field) {
	keys := append(operatorNames(), "stopBy")
	if c.operator == opInside || c.operator == opHas {
		keys = append(keys, "field")
	}
	o := f.object(keys...)
	c.parts = []*condition{r.readParts(o)}
	if stop := o.get("stopBy"); stop.exists() && stop.Kind == data.Map {
		c.toEnd, c.stopBy = true, r.readObject(stop)
	} else {
		c.toEnd = stop.word("neighbor", "end") == "end"
	}
	var fields []string
	for _, info := range r.Language.Editing().Description().Kinds {
		fields = append(fields, info.Slots...)
	}
	c.text = o.get("field").word(fields...)
}

var formula = regexp.MustCompile(`^(?:([-+]?\d{0,9})n)?([-+]?\d{1,9})?$`)

func (r *ruleReader) readNth(c *condition, f field) {
	if f.Kind == data.Map {
		o := f.object("position", "reverse", "ofRule")
		if of := o.get("ofRule"); of.exists() {
			c.parts = []*condition{r.readObject(of)}
		}
		c.nth.reverse, f = o.get("reverse").flag(), o.need("position")
	}
	text := strings.ReplaceAll(f.text(), " ", "")
	parts := formula.FindStringSubmatch(text)
	if parts == nil || text == "" {
		f.fail("a position is a number, or a formula such as 2n+1")
		return
	}
	if strings.Contains(text, "n") && strings.Trim(parts[1], "+-") == "" {
		parts[1] += "1"
	}
	c.nth.step, _ = strconv.Atoi(parts[1]) // what is left out is 0
	c.nth.first, _ = strconv.Atoi(parts[2])
}
