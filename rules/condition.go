package rules

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/holly-syntax/holly/config/data"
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
		if c := r.utilities[member.name]; c.mayLoop(c, 0, map[step]bool{}) {
			member.failAt(member.key, "the utility %s may need itself to decide on one node", member.name)
			c.parts = nil
		}
	}
	sizes := map[*condition]int{}
	for _, member := range members {
		if c := r.utilities[member.name]; c.size(sizes) > maxTests {
			member.failAt(member.key, "with those that it uses, the utility %s has over %d tests", member.name, maxTests)
			c.parts = nil
		}
	}
	r.inUtility = false
}

func (r *ruleReader) readConstraints(f field) {
	for _, member := range f.members() {
		c := constraint{variable: strings.TrimLeft(member.name, "$")}
		if len(f.mistakes) == 0 && r.captures[c.variable] == 0 {
			member.failAt(member.key, "the rule has no variable $%s%s", c.variable, suggestion(c.variable, r.variables))
		}
		c.condition = r.readObject(member)
		if r.isText(c.variable) && !c.condition.suitsText() {
			member.fail("%s is not one node, so it can be constrained only by regex and uses", r.written(c.variable))
		}
		r.constraints = append(r.constraints, c)
	}
}

// isText reports whether a variable stands for several nodes, or for a part of one.
func (r *Rule) isText(name string) bool { return r.runs[name] || r.inStrings[name] }

func (c *condition) suitsText() bool {
	if c.operator == opAll || c.operator == opAny || c.operator == opNot {
		return !slices.ContainsFunc(c.parts, func(part *condition) bool { return !part.suitsText() })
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

func (r *ruleReader) readRelation(c *condition, f field) {
	o := f.object(append(operatorNames(), "stopBy", "field")...)
	if field := o.get("field"); field.exists() && c.operator != opInside && c.operator != opHas {
		field.failAt(field.key, "field is only for inside and has")
	}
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
	for _, part := range c.parts[0].parts {
		info := r.Language.Editing().Description().Info(part.kind)
		isOthers := c.text != "" && slices.Contains(fields, c.text) && !slices.Contains(info.Slots, c.text)
		if c.operator == opInside && part.kind != syntax.None && isOthers {
			o.get("field").fail("%s has no field %q%s", info.Name, c.text, suggestion(c.text, info.Slots))
		}
	}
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
