package flat

import (
	"slices"

	"github.com/holly-syntax/holly/rewrite/internal/flatlist"
)

// checkRemoval judges an empty template, which removes only whole statements.
func (m *match) checkRemoval() string {
	if m.isWholeDirective() {
		return ""
	}
	first := m.first()
	switch {
	case first.InDirective:
		return "the match is in a directive"
	case !first.StartsStatement || first.IsContinuation():
		return notStatement
	case first.IsBody:
		return onlyBody
	case slices.ContainsFunc(m.items(), func(it flatlist.Item) bool { return it.InDirective }):
		return "the match has a directive in it"
	}
	if skip := m.checkEnd(run{}); skip != "" {
		return skip
	}
	all := m.run
	if m.after().Role == flatlist.Semicolon && m.last().Role != flatlist.Semicolon {
		m.Semicolon = m.after().Node
		all.to++
	}
	if start, ok := m.removed[first]; ok {
		all.from = start
	}
	if skip := checkGap(all); skip != "" {
		return skip
	}
	if m.removed == nil {
		m.removed = map[*flatlist.Item]int{}
	}
	m.removed[all.after()] = all.from
	return ""
}

// isWholeDirective reports whether the match is one line for the preprocessor.
func (m *match) isWholeDirective() bool {
	_, right := m.pulls()
	return m.first().Role == flatlist.Directive && m.last().InDirective && right == flatlist.None &&
		m.after().Role != flatlist.Comma && m.after().Role != flatlist.Semicolon
}

// checkGap reports why the statements around r would not stay as they are without it.
func checkGap(r run) string {
	first, after := r.first(), r.after()
	atEnd := r.to == len(r.Items)
	if first.AfterLabel && (atEnd || after.IsLabel() || after.Role == flatlist.Directive) {
		return onlyBody
	}
	return ""
}
