package template

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/pattern"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// ErrEffect is the reason to skip a match after which a call would be made twice, say.
var ErrEffect = errors.New("an effect would change")

// A risk is a variable whose code the template runs more or less often than the pattern.
type risk struct {
	leaf int    // of the pattern's reading
	what string // what the template does to it
}

// risksOf returns those of the named variables.
func risksOf(old, template *pattern.Reading) (risks []risk) {
	var seen []string
	for i, leaf := range old.Leaves {
		if leaf.Hole == nil || leaf.Hole.Name == "" || leaf.Hole.Name[0] == '_' || slices.Contains(seen, leaf.Hole.Name) {
			continue
		}
		seen = append(seen, leaf.Hole.Name)
		had, hadInLoops := countUses(old, leaf.Hole.Name)
		switch has, hasInLoops := countUses(template, leaf.Hole.Name); {
		case has == 0:
			risks = append(risks, risk{i, "drops it"})
		case has != had:
			risks = append(risks, risk{i, fmt.Sprintf("writes it %s and not %s", times(has), times(had))})
		case hasInLoops > hadInLoops:
			risks = append(risks, risk{i, "moves it into a loop's condition"})
		case hasInLoops < hadInLoops:
			risks = append(risks, risk{i, "moves it out of a loop's condition"})
		}
	}
	return risks
}

func times(count int) string {
	if count <= 2 {
		return [...]string{1: "once", 2: "twice"}[count]
	}
	return fmt.Sprintf("%d times", count)
}

// countUses returns how often a reading has a variable, and how often that is in a slot
// which a loop runs for each turn.
func countUses(r *pattern.Reading, name string) (all, inLoops int) {
	for _, leaf := range r.Leaves {
		if leaf.Hole == nil || leaf.Hole.Name != name {
			continue
		}
		all++
		if r.Grouping != nil && r.Grouping.NewReader().IsRepeated(r.Tree.TokenAt(leaf.Span.Start)) {
			inLoops++
		}
		for t := leaf; t.Parent != nil; t = t.Parent {
			naming := r.Tree.Description().Info(t.Parent.Kind).Naming
			if naming != nil && naming.Slots != nil && naming.Slots[slices.Index(t.Parent.Parts, t)].Repeats {
				inLoops++
				break
			}
		}
	}
	return all, inLoops
}

// EffectChanged says how the match would change the effect of a capture, or returns "".
func (m Match) EffectChanged(file *scope.File, index *NameIndex) string {
	return m.effectChanged(index, func(nodes []red.Node) string {
		if effect := file.Effect(pattern.Span(nodes)); effect.Exists() {
			return excerpt(effect, effect.Span())
		}
		return ""
	})
}

// flatEffect describes an effect in a capture, in a language that has only brackets, or returns "".
func (p *Planner) flatEffect(nodes []red.Node) string {
	if p.reader == nil {
		p.reader = p.rewriter.Reading.Grouping.NewReader()
	}
	switch effect := p.reader.Effect(nodes); {
	case !effect.List.Exists():
		return ""
	case effect.IsParameter:
		return "the macro's parameter " + excerpt(effect.List, effect.Span)
	default:
		return excerpt(effect.List, effect.Span)
	}
}

// effectChanged is EffectChanged, given a function that describes an effect in a capture.
func (m Match) effectChanged(index *NameIndex, describe func([]red.Node) string) string {
	risks := m.with.risks[m.Reading]
	if risks == nil && m.with.swaps[m.Reading] == nil || m.with.Unsafe {
		return ""
	}
	taken := m.Leaves()
	for _, r := range risks {
		if nodes := taken[r.leaf]; len(nodes) > 0 {
			if effect := describe(nodes); effect != "" {
				return fmt.Sprintf("%v holds %s, and the template %s", m.Reading.Leaves[r.leaf].Hole, effect, r.what)
			}
		}
	}
	return m.orderChanged(taken, index, describe)
}

// HiddenBuiltin returns a builtin of the pattern that is a local name in the match, as
// "any" is after "any := 0", or else "". A pattern may declare such a name itself.
func (m Match) HiddenBuiltin(file *scope.File) string {
	builtins := m.with.builtins[m.Reading]
	if builtins == nil {
		return ""
	}
	taken := m.Leaves()
	for _, i := range builtins {
		for _, token := range taken[i] {
			name := file.Resolve(token)
			if name.Meaning != scope.Declared || name.Declaration.IsTopLevel() ||
				!token.Description().IsBuiltin(name.Namespace, name.Text) {
				continue
			}
			declares := func(nodes []red.Node) bool { return slices.ContainsFunc(nodes, name.Declaration.Token.Is) }
			if len(taken) == 1 || !slices.ContainsFunc(taken, declares) {
				return name.Text
			}
		}
	}
	return ""
}

// builtinsOf returns the leaves of a pattern that are spelled like builtins.
func builtinsOf(r *pattern.Reading) (leaves []int) {
	for i, leaf := range r.Leaves {
		for _, names := range r.Tree.Description().Builtins {
			if leaf.Hole == nil && slices.Contains(names, leaf.Text) {
				leaves = append(leaves, i)
			}
		}
	}
	return leaves
}

// excerpt returns the start of the first line of a span within n.
func excerpt(n red.Node, span syntax.Span) string {
	const most = 40
	text := n.Slice(syntax.Span{Start: span.Start, End: min(span.End, span.Start+most)})
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	if len(text) < span.Len() {
		return strings.ToValidUTF8(text, "") + "…"
	}
	return text
}

// Captures returns the spans of what the variables took.
func (m Match) Captures() (spans []syntax.Span) {
	for i, nodes := range m.Leaves() {
		if m.Reading.Leaves[i].Hole != nil {
			spans = append(spans, pattern.Span(nodes))
		}
	}
	return spans
}

// IsUnsafe reports whether the match is made whatever becomes of names and effects.
func (m Match) IsUnsafe() bool { return m.with.Unsafe }
