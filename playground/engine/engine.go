// Package engine is all that the playground does but draw. It holds one document, and answers
// calls whose types src/protocol.ts repeats.
package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/holly-syntax/holly/format"
	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/parser/grammar"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
	"github.com/holly-syntax/holly/workspace"
)

// An Engine has no document until the first call of "open".
type Engine struct {
	language *workspace.Language
	doc      *incremental.Document
	last     lastChange
}

// A lastChange is what the tree shows of the latest edit.
type lastChange struct {
	old    red.Node
	before func(syntax.Span) syntax.Span // from the present text to that of old
	cost   *Cost
}

// Cost is that of a parse.
type Cost struct {
	Milliseconds float64 `json:"milliseconds"`
	Relexed      int     `json:"relexed"`
	Size         int     `json:"size"`
}

// A Range is two places, each as a line and a column in UTF-16, from 0.
type Range [4]int

func rangeIn(root red.Node, span syntax.Span) Range {
	from, to := root.Position(span.Start, syntax.UTF16), root.Position(span.End, syntax.UTF16)
	return Range{from.Line, from.Column, to.Line, to.Column}
}

func (e *Engine) span(r Range) syntax.Span {
	offset := func(line, column int) int {
		return e.doc.Root().Offset(syntax.Position{Line: line, Column: column}, syntax.UTF16)
	}
	return syntax.Span{Start: offset(r[0], r[1]), End: offset(r[2], r[3])}
}

// Call returns JSON with a "result", or with an "error" to show.
func (e *Engine) Call(method, params string) string {
	h := map[string]func(string) (json.RawMessage, error){
		"open": handler(e.open), "edit": handler(e.edit), "command": handler(e.command),
		"view": handler(e.view), "query": handler(e.query),
	}[method]
	var reply struct {
		Result json.RawMessage `json:"result,omitempty"`
		Error  string          `json:"error,omitempty"`
	}
	err := fmt.Errorf("cannot %s now", method)
	if h != nil && (e.doc != nil || method == "open") {
		reply.Result, err = h(params)
	}
	if err != nil {
		reply.Error = err.Error()
	}
	encoded, _ := json.Marshal(reply) // its parts are encoded already
	return string(encoded)
}

func handler[P, R any](f func(P) (R, error)) func(string) (json.RawMessage, error) {
	return func(text string) (json.RawMessage, error) {
		var params P
		if err := json.Unmarshal([]byte(text), &params); err != nil {
			return nil, err
		}
		result, err := f(params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

// Open chooses a language, by its name or else by its grammar, and starts a history.
type Open struct{ Language, Grammar, Text string }

// Opened has the colours and the mistakes of the grammar. If it has any, the language stays as it was.
type Opened struct {
	Languages []string `json:"languages"`
	Grammar   Marks    `json:"grammar"`
}

func (e *Engine) open(p Open) (Opened, error) {
	opened, language := Opened{Languages: lang.All().Names()}, lang.All().Named(p.Language)
	if language == nil {
		file := &workspace.File{Language: lang.Holly, Text: p.Grammar}
		loaded, err := grammar.Load(p.Grammar, grammar.Funcs{})
		var mistakes []syntax.Diagnostic
		if found, ok := errors.AsType[*grammar.Error](err); ok {
			language, mistakes = e.language, found.Diagnostics
		} else if err != nil {
			language, mistakes = e.language, []syntax.Diagnostic{{Message: err.Error()}}
		} else {
			language = lang.Of(loaded)
		}
		opened.Grammar = marksOf(file.Root(), file.Root().FullSpan(), mistakes)
	}
	if language == nil {
		language = lang.JSON
	}
	start := time.Now()
	doc, err := incremental.Open(language.Editing(), p.Text)
	if err != nil {
		return opened, err
	}
	doc.SetHistoryLimit(1000)
	*e = Engine{language, doc, lastChange{cost: &Cost{millisecondsSince(start), len(p.Text), len(p.Text)}}}
	return opened, nil
}

func millisecondsSince(start time.Time) float64 { return time.Since(start).Seconds() * 1000 }

// An Edit counts in the text before all edits of its list.
type Edit struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

func (e *Engine) edit(all []Edit) ([]Edit, error) {
	edits := make([]syntax.Edit, len(all))
	for i, each := range all {
		edits[i] = syntax.Edit{Span: e.span(each.Range), Text: each.Text}
	}
	_, err := e.change(func() (incremental.Change, error) {
		if len(edits) == 1 {
			return e.doc.Type(edits[0])
		}
		return e.doc.Edit(edits...)
	})
	return nil, err
}

// change notes what a change costs, and returns its edits.
func (e *Engine) change(do func() (incremental.Change, error)) ([]syntax.Edit, error) {
	old, start := e.doc.Root(), time.Now()
	c, err := do()
	if len(c.Edits) > 0 {
		cost := &Cost{millisecondsSince(start), c.Relexed, e.doc.Root().FullSpan().End}
		e.last = lastChange{old, textdiff.Before(c.Edits), cost}
	}
	return c.Edits, err
}

// A Command is "undo", "redo", "format", or "apply" with its query.
type Command struct {
	Name  string
	Query Query
}

// command returns the edits for the page to make too.
func (e *Engine) command(c Command) ([]Edit, error) {
	old := e.doc.Root()
	edits, err := e.change(func() (incremental.Change, error) {
		switch c.Name {
		case "undo":
			change, _ := e.doc.Undo()
			return change, nil
		case "redo":
			change, _ := e.doc.Redo()
			return change, nil
		}
		text, err := e.textAfter(c)
		if err != nil {
			return incremental.Change{}, err
		}
		return e.doc.SetText(text)
	})
	all := []Edit{}
	for _, each := range edits {
		all = append(all, Edit{rangeIn(old, each.Span), each.Text})
	}
	return all, err
}

func (e *Engine) textAfter(c Command) (string, error) {
	if c.Name == "apply" {
		_, result, err := e.run(c.Query)
		return result.Change.New, errors.Join(err, result.Err)
	}
	formatter, err := e.language.FormatterFor("")
	if err != nil {
		return "", err
	}
	root, err := formatter.Language.Parse(e.doc.Root().FullText())
	if err != nil {
		return "", err
	}
	edits, err := formatter.Edits(root, format.Options{})
	if err != nil {
		return "", err
	}
	return syntax.Apply(root.FullText(), edits...)
}
