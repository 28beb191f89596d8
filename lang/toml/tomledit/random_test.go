package tomledit_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/toml/internal/suite"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var show = flag.Bool("show", false, "log each random edit")

var newValues = []string{
	`1`, `-2.5`, `true`, `"word"`, `"it's"`, `"a\\b \"c\""`, `"two\nlines\n"`, `"\u001b\r'''\"\"\""`, `""`, `[]`, `{}`,
	`[1, 2]`, `["a", ["b"]]`, `{"k": 1}`, `{"k": "v", "a b": {"c": [1]}}`, `[{"k": 1}, {"k": 2, "t": {"u": 3}}]`,
	`{"t": {"u": {}}, "list": [{"x": 1}]}`, `[{"k": 1}, 2]`,
}

// A spot is a value and the pointer to it.
type spot struct {
	pointer string
	value   *data.Value
}

func spotsIn(pointer string, v *data.Value) []spot {
	all := []spot{{pointer, v}}
	for i, e := range v.Entries() {
		step := strings.NewReplacer("~", "~0", "/", "~1").Replace(e.Key)
		if v.Kind == data.List {
			step = strconv.Itoa(i)
		}
		all = append(all, spotsIn(pointer+"/"+step, e.Value)...)
	}
	return all
}

// randomStep returns an addition, a replacement or a removal.
func randomStep(r *rand.Rand, spots []spot) (s step, at spot, adds bool) {
	at, value := spots[r.IntN(len(spots))], newValues[r.IntN(len(newValues))]
	switch choice := r.IntN(4); {
	case at.pointer != "" && choice == 0:
		return step{at.pointer, ""}, at, false
	case at.pointer != "" && choice == 1 || !at.value.Kind.HasEntries():
		return step{at.pointer, value}, at, false
	case at.value.Kind == data.List:
		if isOfTables := at.value.Node.IsToken(); isOfTables && value[0] != '{' {
			value = `{"k": ` + value + "}"
		}
		return step{at.pointer + "/-", value}, at, true
	default:
		path := []string{"/k%d", "/key %d", "/k%d/deep"}[r.IntN(3)]
		return step{at.pointer + fmt.Sprintf(path, r.Uint32()), value}, at, true
	}
}

func validFiles(t *testing.T) (texts []string) {
	for _, c := range slices.Concat(slices.Repeat(suite.Real(t), 5), suite.Cases(t)) {
		if c.Valid {
			texts = append(texts, c.Input)
		}
	}
	return texts
}

func comments(root red.Node) (all []string) {
	for c := range root.Comments() {
		all = append(all, c.Text)
	}
	slices.Sort(all)
	return all
}

// changedLines returns the lines of two texts between those that they start and end with.
func changedLines(old, now string) (gone, come []string) {
	gone, come = strings.Split(old, "\n"), strings.Split(now, "\n")
	for len(gone) > 0 && len(come) > 0 && gone[0] == come[0] {
		gone, come = gone[1:], come[1:]
	}
	for len(gone) > 0 && len(come) > 0 && gone[len(gone)-1] == come[len(come)-1] {
		gone, come = gone[:len(gone)-1], come[:len(come)-1]
	}
	return gone, come
}

// Package config compares the values of each result with those that were meant.
func TestRandomEdits(t *testing.T) {
	r, texts := rand.New(rand.NewPCG(1, 17)), validFiles(t)
	for range testenv.Steps(t, 1500) {
		src := texts[r.IntN(len(texts))]
		doc, root := open(t, src)
		top, _ := doc.Get("")
		s, at, adds := randomStep(r, spotsIn("", top))
		result, err := doc.Edit(s.change(t))
		what := fmt.Sprintf("%v in\n%.400s", s, src)
		if !assert.NoError(t, err, what) {
			continue
		}
		got := result.Root.FullText()
		gone, come := changedLines(src, got)
		if *show {
			t.Logf("%v\n-%s\n+%s", s, strings.Join(gone, "\n-"), strings.Join(come, "\n+"))
		}
		isScalar := s.value != "" && !at.value.Kind.HasEntries()
		if adds || isScalar {
			assert.Equal(t, comments(root), comments(result.Root), what)
		}
		if adds {
			assert.LessOrEqual(t, len(gone), 1, what)
		}
		if isScalar && !strings.Contains(at.value.Node.Text(), "\n") {
			assert.LessOrEqual(t, max(len(gone), len(come)), 1, what)
		}
		if strings.Contains(s.value, `\n`) {
			continue // with CRLF it is written in another way
		}
		if strings.Contains(src, "\n") && !strings.Contains(src, "\r") && !strings.HasPrefix(src, syntax.ByteOrderMark) {
			windows := strings.NewReplacer("\n", "\r\n")
			const mark = syntax.ByteOrderMark
			assert.Equal(t, mark+windows.Replace(got), edit(t, mark+windows.Replace(src), s), what)
		}
	}
}

func TestRandomBatches(t *testing.T) {
	r, texts := rand.New(rand.NewPCG(2, 17)), validFiles(t)
	for range testenv.Steps(t, 500) {
		src := texts[r.IntN(len(texts))]
		doc, _ := open(t, src)
		var (
			steps   []step
			changes []config.Change
		)
		for now := doc; len(steps) < 4; {
			top, _ := now.Get("")
			s, _, _ := randomStep(r, spotsIn("", top))
			steps, changes = append(steps, s), append(changes, s.change(t))
			now, _ = open(t, edit(t, top.Node.FullText(), s))
		}
		_, err := doc.Edit(changes...)
		assert.NoError(t, err, "%v in\n%.400s", steps, src)
	}
}

// shuffled returns a copy of a value with the elements of each array of tables in a random order.
func shuffled(r *rand.Rand, v *data.Value) *data.Value {
	now := &data.Value{Kind: v.Kind, Text: v.Text}
	entries := slices.Clone(v.Entries())
	if v.Kind == data.List && v.Node.IsToken() {
		r.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	}
	for _, e := range entries {
		now.Append(&data.Entry{Key: e.Key, Value: shuffled(r, e.Value)})
	}
	return now
}

func TestShuffledTablesKeepTheirComments(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 17))
	for _, src := range validFiles(t) {
		if !strings.Contains(src, "[[") {
			continue
		}
		doc, root := open(t, src)
		top, _ := doc.Get("")
		result, err := doc.Edit(config.Set("", shuffled(r, top)))
		if assert.NoError(t, err, "%.400s", src) {
			assert.Equal(t, comments(root), comments(result.Root), "%.400s", src)
		}
	}
}
