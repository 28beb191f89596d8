package rewrite

import (
	"maps"
	"slices"
	"sync"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite/internal/edit"
	"github.com/holly-syntax/holly/rewrite/internal/meaning"
	"github.com/holly-syntax/holly/rewrite/internal/template"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// NameRules add to the check of names what a tool knows beyond one file. The zero
// value adds nothing.
type NameRules struct {
	// Hooks, if set, take the place of the language's own.
	Hooks *parser.NameHooks

	// Check, if set, is given each name of the result that is new or has another
	// declaration, and whether it is the template's own and not from a capture. It
	// returns the reason to skip the match, or nil.
	Check func(file *scope.File, name scope.Name, isTemplates bool) *Error

	// Context, if set, says what a name depends on besides its declaration, as a Go
	// constant does on its place in a group, or "". A match must not change the answer.
	Context func(name scope.Name) string

	// Obstacle, if set, says why the language rejects a jump that has a target, and gives
	// the token to blame. It returns "" for a jump that is allowed.
	Obstacle func(file *scope.File, jump scope.Name) (why string, token red.Node)
}

func (b *Batch) scopesOf(root red.Node) *scope.File {
	file := scope.New(b.lang, root)
	if b.Names.Hooks != nil {
		file.Hooks = *b.Names.Hooks
	}
	return file
}

// commit makes the edits that it can, without the matches that would change the meaning
// of a name or the effect of a capture, or add a mistake.
//
// To skip one match can put another at fault, so it goes in rounds. At the end it tries
// again some that it was not sure of, since the fault may have been a neighbour's.
func (b *Batch) commit() edit.Result {
	const rounds, retries = 12, 8
	hasNames := b.lang.Description().HasNames()
	isChecked := func(c change) bool { return hasNames && c.match != nil && !c.match.IsUnsafe() }
	isMatch := func(c change) bool { return c.match != nil }
	rules, isUnchecked := b.lang.Config().Edits, !slices.ContainsFunc(b.changes, isChecked)
	hasRules := b.source.Rules.ChecksResults() && slices.ContainsFunc(b.changes, isMatch)
	if isUnchecked && !hasRules {
		return b.commitWithout(nil)
	}
	old, refused := b.scopesOf(b.root), map[int]*edit.Refusal{}
	renames, index := meaning.Renames{}, &template.NameIndex{Scopes: old}
	for i, c := range b.changes {
		if !isChecked(c) {
			continue
		}
		renames.Note(old, b.edits[i].Span, c.match.Word())
		if how := c.match.EffectChanged(old, index); how != "" {
			refused[i] = &edit.Refusal{Reason: ErrEffect, Detail: how}
		} else if name := c.match.HiddenBuiltin(old); name != "" {
			refused[i] = &edit.Refusal{Reason: ErrName, Detail: name + " is not the builtin here"}
		}
	}
	base := meaning.Change{
		Description: b.lang.Description(), Rules: rules, Old: old, OldRoot: b.root, IsUnchecked: isUnchecked,
		OldMistakes: sync.OnceValue(func() []syntax.Diagnostic { return rules.Mistakes(b.root) }),
		Captures:    func(i int) []syntax.Span { return b.changes[i].match.Captures() },
		Context:     b.Names.Context, Obstacle: b.Names.Obstacle, Renames: renames,
	}
	var unsure []int
	done, faults := b.commitAndCheck(base, refused)
	for round := 1; len(faults) > 0; round++ {
		for _, f := range faults {
			if refused[f.Edit] == nil {
				refused[f.Edit] = &f.Refusal
				if f.Unsure {
					unsure = append(unsure, f.Edit)
				}
			}
		}
		for i, c := range b.changes {
			if round == rounds && isMatch(c) && refused[i] == nil {
				refused[i] = &edit.Refusal{Reason: ErrName, Detail: "too many matches here depend on each other's names"}
			}
		}
		done, faults = b.commitAndCheck(base, refused)
	}
	for _, i := range unsure[:min(len(unsure), retries)] {
		fewer := maps.Clone(refused)
		delete(fewer, i)
		if again, faults := b.commitAndCheck(base, fewer); faults == nil {
			done, refused = again, fewer
		}
	}
	return done
}

func (b *Batch) commitAndCheck(change meaning.Change, refused map[int]*edit.Refusal) (edit.Result, []meaning.Fault) {
	done := b.commitWithout(refused)
	change.New, change.NewRoot, change.Origins = b.scopesOf(done.Root), done.Root, done.Origins()
	made := 0
	for i, c := range b.changes {
		if done.Outcomes[i].Made && c.match != nil {
			made++
		} else if done.Outcomes[i].Made {
			change.HasOthers = true
		}
	}
	if made == 0 {
		return done, nil
	}
	change.Matches = func() []meaning.Match {
		matches := make([]meaning.Match, 0, made)
		for i, c := range b.changes {
			if done.Outcomes[i].Made && c.match != nil {
				matches = append(matches, meaning.Match{Edit: i, Span: b.edits[i].Span, Unchecked: c.match.IsUnsafe()})
			}
		}
		return matches
	}
	if check := b.Names.Check; check != nil {
		change.Check = func(name scope.Name, isTemplates bool) *edit.Refusal {
			if e := check(change.New, name, isTemplates); e != nil {
				return &edit.Refusal{Reason: e.Reason, Detail: e.Detail}
			}
			return nil
		}
	}
	return done, change.Faults()
}
