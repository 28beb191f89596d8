package rewrite_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A refTree is a node as a reference parser has it, without parentheses. A list has the kind "[]".
type refTree struct {
	Kind  string     `json:"K"`
	Parts []*refTree `json:"P"`
}

var refVariable = regexp.MustCompile(`\$[A-Z_]+`)

// withNames returns a pattern as plain code, in which $X is ONE_X and $$$X is RUN_X.
func withNames(pattern string) string {
	return refVariable.ReplaceAllStringFunc(strings.ReplaceAll(pattern, "$$$", "RUN_"), func(v string) string {
		return "ONE_" + v[1:]
	})
}

// run returns the name of the run that is all of n, or "".
func (n *refTree) run() string {
	for len(n.Parts) == 1 {
		n = n.Parts[0]
	}
	if !strings.HasPrefix(n.Kind, "name RUN_") {
		return ""
	}
	return n.Kind
}

// A refBinding holds what each variable took, each time that it stands in a pattern.
type refBinding map[string][][]*refTree

// fit reports whether terms stand for just the nodes. A list has one run at most.
func (b refBinding) fit(terms, nodes []*refTree, isList bool) bool {
	for i, term := range terms {
		name, size := term.Kind, 1
		if isList && term.run() != "" {
			name, size = term.run(), len(nodes)-len(terms[i+1:])
		}
		switch {
		case size < 0 || size > len(nodes):
			return false
		case strings.HasPrefix(name, "name ONE_") || strings.HasPrefix(name, "name RUN_"):
			b[name] = append(b[name], nodes[:size])
		case name != nodes[0].Kind || !b.fit(term.Parts, nodes[0].Parts, name == "[]"):
			return false
		}
		nodes = nodes[size:]
	}
	return len(nodes) == 0
}

// A refRule is a pattern and a template as a reference parser has them.
type refRule struct{ pattern, template []*refTree }

func newRefRule(pattern, template *refTree, isStatement bool) refRule {
	isExpression := func(n *refTree) bool { return len(n.Parts) == 1 && n.Parts[0].Kind == "statement" }
	if isExpression(pattern) && isExpression(template) && !isStatement {
		pattern, template = pattern.Parts[0], template.Parts[0]
	}
	return refRule{pattern.Parts, template.Parts}
}

// leadsTo reports whether the rule makes now of old, at some of its matches, and at how many.
func (r refRule) leadsTo(old, now []*refTree) (count int, ok bool) {
	if len(old) == 0 {
		return 0, len(now) == 0
	}
	if from := (refBinding{}); from.fit(r.pattern, old[:1], false) {
		for size := range len(now) + 1 {
			if within, ok := r.rewrites(from, now[:size]); ok {
				if after, ok := r.leadsTo(old[1:], now[size:]); ok {
					return 1 + within + after, true
				}
			}
		}
	}
	if len(now) == 0 || old[0].Kind != now[0].Kind {
		return 0, false
	}
	within, ok := r.leadsTo(old[0].Parts, now[0].Parts)
	if !ok {
		return 0, false
	}
	after, ok := r.leadsTo(old[1:], now[1:])
	return within + after, ok
}

// rewrites reports whether now is the template, with what the pattern took.
func (r refRule) rewrites(from refBinding, now []*refTree) (count int, ok bool) {
	to := refBinding{}
	if len(r.template) != 1 && len(now) == 1 && now[0].Kind == "Block" {
		now = now[0].Parts[0].Parts // a body of none or several needs braces
	}
	if !to.fit(r.template, now, true) {
		return 0, false
	}
	for _, name := range slices.Sorted(maps.Keys(to)) {
		within := 0
		for _, nodes := range to[name] {
			within, ok = r.leadsTo(from[name][0], nodes)
			if !ok {
				return 0, false
			}
		}
		count += within
	}
	return count, true
}
