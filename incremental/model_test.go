package incremental_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/incremental"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/json"
	"github.com/holly-syntax/holly/syntax"
)

// A model does on plain strings what a document promises, beside a document.
type model struct {
	*rand.Rand
	t       *testing.T
	doc     *incremental.Document
	text    string
	current *modelState
	states  []*modelState
	marks   []*modelMark

	freshParses, reparsedMoves int
}

type modelState struct {
	version      incremental.Version
	text         string
	parent, redo *modelState
	edits        []syntax.Edit // from the parent, one after another
}

type modelMark struct {
	*incremental.Mark
	bias   incremental.Bias
	offset int
	stood  map[*modelState]int // since it was last placed
}

func (m *modelMark) follow(at, removed, added int) {
	switch {
	case m.offset < at || m.offset == at && removed > 0:
	case m.offset > at+removed || m.offset == at+removed && removed > 0:
		m.offset += added - removed
	case m.bias == incremental.Left:
		m.offset = at
	default:
		m.offset = at + added
	}
}

// enter moves to the parent or a child of the current state.
func (m *model) enter(to *modelState) {
	for _, mark := range m.marks {
		mark.stood[m.current] = mark.offset
		if offset, ok := mark.stood[to]; ok {
			mark.offset = offset
		} else if to == m.current.parent {
			for _, e := range slices.Backward(m.current.edits) {
				mark.follow(e.Span.Start, len(e.Text), e.Span.Len())
			}
		} else {
			for _, e := range to.edits {
				mark.follow(e.Span.Start, e.Span.Len(), len(e.Text))
			}
		}
	}
	if to.parent == m.current {
		m.current.redo = to
	}
	m.current = to
}

func (m *model) goTo(target *modelState) {
	var path []*modelState
	for s := target; s != nil; s = s.parent {
		path = append(path, s)
	}
	for !slices.Contains(path, m.current) {
		m.enter(m.current.parent)
	}
	for _, s := range slices.Backward(path[:slices.Index(path, m.current)]) {
		m.enter(s)
	}
}

var fragments = []string{
	"\n", "\r", "\r\n", " ", `"`, "é", "🌵", "\u2028", "\xf0\x9f", "\x8c", "1", ",", "[", "]", "{", "}", ":", "/*", "*/", "//", `"k": [2, 3], `,
}

// edit makes random edits in one call, and returns them as they act on marks.
func (m *model) edit() []syntax.Edit {
	var edits []syntax.Edit
	for from := 0; len(edits) == 0 || m.IntN(4) == 0; {
		start := from + m.IntN(len(m.text)-from+1)
		e := syntax.Edit{Span: syntax.Span{Start: start, End: min(start+m.IntN(2)*m.IntN(8), len(m.text))}}
		if e.Span.Len() == 0 || m.IntN(2) == 0 {
			e.Text = fragments[m.IntN(len(fragments))]
		}
		edits, from = append(edits, e), e.Span.End
	}
	after, err := syntax.Apply(m.text, edits...)
	require.NoError(m.t, err)
	change, err := m.doc.Edit(edits...)
	require.NoError(m.t, err)
	m.changed(change, after)
	slices.Reverse(edits)
	return edits
}

func (m *model) changed(change incremental.Change, after string) {
	got, err := syntax.Apply(m.text, change.Edits...)
	require.NoError(m.t, err)
	require.Equal(m.t, after, got, "the edits of a change")
	m.text = after
	if change.Built > 0 && change.Reused == 0 {
		m.freshParses++
	}
}

func (m *model) add(edits []syntax.Edit) {
	s := &modelState{version: m.doc.Version(), text: m.text, parent: m.current, edits: edits}
	m.states = append(m.states, s)
	m.enter(s)
}

func (m *model) travel(target *modelState, move func() (incremental.Change, bool)) {
	change, ok := move()
	require.Equal(m.t, target != nil, ok)
	if ok {
		m.goTo(target)
		m.changed(change, target.text)
		if change.Built > 0 {
			m.reparsedMoves++
		}
	}
}

func (m *model) transact() {
	var edits []syntax.Edit
	before, failure := m.text, []error{nil, nil, errors.New("no")}[m.IntN(3)]
	change, err := m.doc.Transact(func() error {
		for range 1 + m.IntN(4) {
			edits = append(edits, m.edit()...)
		}
		return failure
	})
	require.Equal(m.t, failure, err)
	after := m.text
	m.text = before
	if err == nil {
		m.changed(change, after)
		m.add(edits)
	}
}

func (m *model) step() {
	offset := m.IntN(len(m.text) + 1)
	switch n := m.IntN(20); {
	case n < 6:
		m.add(m.edit())
	case n < 7:
		m.transact()
	case n < 11:
		m.travel(m.current.parent, m.doc.Undo)
	case n < 14:
		m.travel(m.current.redo, m.doc.Redo)
	case n < 15:
		target := m.states[m.IntN(len(m.states))]
		m.travel(target, func() (incremental.Change, bool) { return m.doc.Restore(target.version) })
	case n < 18 || len(m.marks) == 0:
		bias := incremental.Bias(m.IntN(2))
		m.marks = append(m.marks, &modelMark{m.doc.Mark(offset, bias), bias, offset, map[*modelState]int{}})
	case n < 19:
		mark := m.marks[m.IntN(len(m.marks))]
		mark.Move(offset)
		mark.offset = offset
		clear(mark.stood)
	default:
		i := m.IntN(len(m.marks))
		m.marks[i].Remove()
		m.marks = slices.Delete(m.marks, i, i+1)
	}
}

func (m *model) checkMarks() {
	start := m.IntN(len(m.text) + 1)
	span, want := syntax.Span{Start: start, End: start + m.IntN(10)}, map[*incremental.Mark]int{}
	for _, mark := range m.marks {
		require.Equal(m.t, mark.offset, mark.Offset())
		if span.Start <= mark.offset && mark.offset <= span.End {
			want[mark.Mark] = mark.offset
		}
	}
	require.True(m.t, maps.Equal(want, maps.Collect(m.doc.MarksIn(span))), "MarksIn")
}

// lines returns the spans of the lines of text, without their breaks.
func lines(text string) (all []syntax.Span) {
	for start := 0; ; {
		i := strings.IndexAny(text[start:], "\r\n")
		if i < 0 {
			return append(all, syntax.Span{Start: start, End: len(text)})
		}
		all = append(all, syntax.Span{Start: start, End: start + i})
		start += i + 1
		if strings.HasPrefix(text[start-1:], "\r\n") {
			start++
		}
	}
}

func (m *model) checkPositions() {
	root, all := m.doc.Root(), lines(m.text)
	require.Equal(m.t, len(all), root.LineCount())
	number := m.IntN(len(all))
	line := all[number]
	text := m.text[line.Start:line.End]
	require.Equal(m.t, line, root.Line(number))
	require.Equal(m.t, text, root.Slice(line))
	for _, enc := range []syntax.Encoding{syntax.UTF8, syntax.UTF16, syntax.UTF32} {
		for column := range enc.Len(text) + 3 {
			size := enc.Prefix(text, column)
			offset := root.Offset(syntax.Position{Line: number, Column: column}, enc)
			position := root.Position(line.Start+size, enc)
			if offset != line.Start+size || position != (syntax.Position{Line: number, Column: enc.Len(text[:size])}) {
				m.t.Fatalf("%q, encoding %d, line %d, column %d: got offset %d and position %v", m.text, enc, number, column, offset, position)
			}
		}
		require.Equal(m.t, len(m.text), root.Offset(syntax.Position{Line: len(all)}, enc))
	}
}

func newModel(t *testing.T, seed int, src string) *model {
	m := &model{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, doc: open(t, json.JSONC, src), text: src}
	m.current = &modelState{version: m.doc.Version(), text: src}
	m.states = append(m.states, m.current)
	return m
}

func (m *model) checkedStep() {
	m.step()
	require.Equal(m.t, m.text, m.doc.Root().FullText())
	require.Equal(m.t, m.current.version, m.doc.Version())
	m.checkMarks()
}

func TestDocumentAgreesWithNaiveModel(t *testing.T) {
	for seed := range testenv.Steps(t, 40) {
		m := newModel(t, seed, strings.Repeat("{\"🌵é\": [1, 2], // c\r\n\"b\": null}\r", 1+seed%3*seed%7))
		for range 400 {
			m.checkedStep()
			m.checkPositions()
		}
	}
}

// On one long line, a quote or a comment changes all the rest. So reparses give up, and the history lets go of trees.
func TestHeavyStepsAgreeWithNaiveModel(t *testing.T) {
	var freshParses, reparsedMoves int
	for seed := range testenv.Steps(t, 4) {
		m := newModel(t, seed, "["+strings.Repeat(`{"k":["1",2]},`, 6000)+"]")
		for range 200 {
			m.checkedStep()
			fresh, err := json.JSONC.Parse(m.text)
			require.NoError(t, err)
			require.True(t, fresh.Equal(m.doc.Root()))
		}
		freshParses, reparsedMoves = freshParses+m.freshParses, reparsedMoves+m.reparsedMoves
	}
	assert.Positive(t, freshParses)
	assert.Positive(t, reparsedMoves)
}
