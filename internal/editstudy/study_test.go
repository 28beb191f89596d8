package editstudy

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/config/data"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
	"github.com/holly-syntax/holly/lang/yaml/yamledit"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/syntax"
)

var yq = flag.String("yq", "", "the path of yq, to make the edits with that and only log its figures")

// A study is of one format.
type study struct {
	*testing.T
	format  *config.Format
	library library
}

func TestEditsAgreeWithALibrary(t *testing.T) {
	for _, c := range []struct {
		folder     string
		format     *config.Format
		library    library
		extensions []string
	}{
		{"yaml-real", yamledit.Format, readYAML, []string{".yaml", ".yml"}},
		{"yaml-test-suite", yamledit.Format, readYAML, nil},
		{"toml-real", tomledit.Format, readTOML, []string{".toml"}},
		{"toml-test", tomledit.Format, readTOML, nil},
	} {
		t.Run(c.folder, func(t *testing.T) {
			s := study{t, c.format, c.library}
			readable := slices.DeleteFunc(s.sources(c.folder, c.extensions), func(src string) bool { return !s.canCompare(src) })
			found := s.run(readable, testenv.Steps(t, 600))
			t.Logf("%d files; %v", len(readable), found)
			if *yq == "" && c.extensions != nil {
				assert.Less(t, found.failed[refused]*100, found.tried[refused])
			}
		})
	}
}

// sources returns the files with some extensions or, with none, the valid cases of a suite.
func (s study) sources(folder string, extensions []string) (texts []string) {
	if extensions != nil {
		for _, path := range testenv.Sources(s, testenv.Corpus(s, folder), 100, extensions...) {
			texts = append(texts, testenv.Read(s, path))
		}
		return texts
	}
	for line := range strings.Lines(testenv.Read(s, testenv.Corpus(s, folder, "cases.jsonl"))) {
		var c struct {
			Input string
			Valid bool
			JSON  json.RawMessage
		}
		require.NoError(s, json.Unmarshal([]byte(line), &c))
		if c.Valid && (s.format != yamledit.Format || readsAsTheSuiteDoes(c.Input, c.JSON)) {
			texts = append(texts, c.Input)
		}
	}
	return texts
}

// canCompare is false for a text that the library rejects, or finds no document in.
func (s study) canCompare(src string) bool {
	documents, err := s.library(src, nil)
	return err == nil && len(documents) > 0
}

// The ways in which an edit can fall short.
const (
	refused       = "refused"
	wrong         = "wrong value"
	manyForScalar = "one-line scalar changed other lines"
	manyForAdding = "adding changed more than one old line"
	lostComment   = "lost a comment"
	lostEncoding  = "lost CRLF or the byte order mark"
)

type tally struct{ tried, failed map[string]int }

func (t tally) String() string {
	var out strings.Builder
	for _, what := range []string{refused, wrong, manyForScalar, manyForAdding, lostComment, lostEncoding} {
		fmt.Fprintf(&out, "\n%s: %d of %d", what, t.failed[what], t.tried[what])
	}
	return out.String()
}

// run makes each edit to a file as it came, and a quarter to one with CRLF and a byte order mark. A
// file of megabytes, which the library takes long over, gets a tenth of its share.
func (s study) run(sources []string, count int) tally {
	r, found := rand.New(rand.NewPCG(17, 1)), tally{map[string]int{}, map[string]int{}}
	for found.tried[refused] < count {
		src := sources[r.IntN(len(sources))]
		if len(src) > 1<<20 && r.IntN(10) > 0 {
			continue
		}
		if r.IntN(4) == 0 && strings.Contains(src, "\n") && !strings.Contains(src, "\r") {
			src = syntax.ByteOrderMark + strings.ReplaceAll(strings.TrimPrefix(src, syntax.ByteOrderMark), "\n", "\r\n")
		}
		if documents, err := s.library(src, nil); err == nil {
			s.try(src, randomChange(r, documents), found)
		}
	}
	return found
}

func (s study) try(src string, c change, found tally) {
	root, err := s.format.Language.Parse(src)
	require.NoError(s, err)
	documents, err := config.OpenAll(s.format, root)
	require.NoError(s, err)
	edited, err := s.edit(documents[c.document], src, c)
	check := func(what string, applies, holds bool) {
		if !applies {
			return
		}
		found.tried[what]++
		if holds {
			return
		}
		found.failed[what]++
		if *yq == "" && what == refused {
			s.Logf("refused: %d %s %#v: %v\n%.600q", c.sort, c.pointer(), c.value, err, src)
		}
		if *yq == "" && what != refused {
			s.Errorf("%s: %d %s %#v: %v\n%.600q\n%.600q", what, c.sort, c.pointer(), c.value, err, src, edited)
		}
	}
	check(refused, true, err == nil)
	if err != nil {
		return
	}
	want, beyondIt := s.library(src, &c) // as when a map becomes a key, through an alias
	got, unreadable := s.library(edited, nil)
	check(wrong, beyondIt == nil, unreadable == nil && describe(want) == describe(got))

	old, _ := documents[c.document].Get(c.pointer())
	isScalar := old != nil && !old.Kind.HasEntries() && !severalLines.MatchString(documents[c.document].Text(old))
	gone := missingLines(src, edited)
	isOneForOne := c.sort == replacing && isScalar && old.Node.Exists() && isOneLine(c.value)
	check(manyForScalar, isOneForOne, gone <= 1 && missingLines(edited, src) <= 1)
	check(manyForAdding, c.sort == adding, gone <= 1)
	check(lostComment, c.sort == adding || isScalar, s.keepsComments(root, edited, c, old))
	check(lostEncoding, strings.HasPrefix(src, syntax.ByteOrderMark) && strings.Contains(src, "\r\n"),
		strings.HasPrefix(edited, syntax.ByteOrderMark) && strings.Count(edited, "\n") == strings.Count(edited, "\r\n"))
}

var severalLines = regexp.MustCompile(`[\r\n]|^[|>]`)

func (s study) edit(document *config.Document, src string, c change) (string, error) {
	if *yq != "" {
		return editWithYq(*yq, s.format.Language.Name(), src, c)
	}
	edit := config.Remove(c.pointer())
	if c.sort != removing {
		value, err := data.Of(c.value)
		require.NoError(s, err)
		edit = config.Set(c.pointer(), value)
	}
	result, err := document.Edit(edit)
	return result.Root.FullText(), err
}

func isOneLine(value any) bool {
	text, isText := value.(string)
	steps, _ := entriesOf(value)
	return steps == nil && (!isText || !strings.Contains(text, "\n"))
}

// missingLines counts those of a that b lacks.
func missingLines(a, b string) (missing int) {
	kept := map[string]int{}
	for line := range strings.Lines(b) {
		kept[strings.TrimRight(line, "\r\n")]++
	}
	for line := range strings.Lines(a) {
		line = strings.TrimRight(line, "\r\n")
		kept[line]--
		if kept[line] < 0 {
			missing++
		}
	}
	return missing
}

// keepsComments lets a removal take those on the line of its scalar, and in the lines of comments that touch it.
func (s study) keepsComments(root red.Node, edited string, c change, old *data.Value) bool {
	first, last := -1, -1
	if c.sort == removing && old != nil {
		first, last = ownLines(root, old)
	}
	for comment := range root.Comments() {
		line := root.Position(comment.Span.Start, syntax.UTF8).Line
		if line >= first && line <= last {
			continue
		}
		_, rest, isKept := strings.Cut(edited, strings.TrimSpace(comment.Text))
		if !isKept {
			return false
		}
		edited = rest
	}
	return true
}

func ownLines(root red.Node, v *data.Value) (first, last int) {
	if !v.Node.Exists() {
		return 0, root.LineCount() // an empty value does not say where it is
	}
	entry := v.Node
	if !entry.Parent().IsList() {
		entry = entry.Parent()
	}
	isComment := func(line int) bool {
		return line >= 0 && line < root.LineCount() && strings.HasPrefix(strings.TrimLeft(root.Slice(root.Line(line)), " \t"+syntax.ByteOrderMark), "#")
	}
	first, last = root.Position(entry.Span().Start, syntax.UTF8).Line, root.Position(entry.Span().End, syntax.UTF8).Line
	for isComment(first - 1) {
		first--
	}
	for isComment(last + 1) {
		last++
	}
	return first, last
}
