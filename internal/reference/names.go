package reference

import (
	"errors"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// A Use is one name in a file, as the reference resolves it.
type Use struct {
	Offset int

	// Variable is the same for all uses of one. It has a space in it unless it is undeclared,
	// or in a language where the top level is like that.
	Variable string

	Note string // what else the language's test needs to know
}

type source struct {
	Path   string `json:"path"`
	Source string `json:"source"`
}

type resolution struct {
	Names []Use
	Error string
}

// A Resolver compares package scope with another program.
type Resolver struct {
	Language func(path string) *parser.Language

	// IsFree reports whether the reference would give a name no scope.
	IsFree func(scope.Name) bool

	// Exception says why the two may differ on a name, or returns "". The use is zero
	// if the reference has no name there.
	Exception func(scope.Name, Use) string

	ask func(source) resolution
}

// Start runs the program, which answers a path and a source with their uses in order.
func (r *Resolver) Start(t *testing.T, cmd *exec.Cmd) {
	r.ask = testenv.Ask[source, resolution](t, cmd)
}

// read returns the tree of a file and its uses, or false if either side rejects it.
func (r *Resolver) read(t *testing.T, path string) (red.Node, []Use, bool) {
	src := testenv.Read(t, path)
	root, err := r.Language(path).Parse(src)
	require.NoError(t, err)
	if root.HasErrors() || !utf8.ValidString(src) {
		return root, nil, false
	}
	want := r.ask(source{path, src})
	return root, want.Names, want.Error == ""
}

// Compare checks that two names are of one variable just where the reference says so, and that
// the two sides have the same names. It returns how often each exception was met, and at "" how
// many names agree.
func (r *Resolver) Compare(t *testing.T, paths []string) map[string]int {
	t.Helper()
	counts, files := map[string]int{}, 0
	for _, path := range paths {
		root, uses, ok := r.read(t, path)
		if !ok {
			continue
		}
		files++
		for _, d := range r.differences(scope.New(r.Language(path), root), root, uses, counts) {
			if why := r.Exception(d.name, d.use); why != "" {
				counts[why]++
			} else {
				t.Errorf("%s:%v: %q is %v, and the reference says %+v",
					path, root.Location(d.offset), d.name.Text, d.name.Meaning, d.use)
			}
		}
	}
	t.Logf("in %d of %d files: %v", files, len(paths), counts)
	assert.Greater(t, files, len(paths)/2)
	return counts
}

type difference struct {
	offset int
	name   scope.Name
	use    Use
}

func (r *Resolver) differences(file *scope.File, root red.Node, uses []Use, counts map[string]int) (all []difference) {
	ours, theirs, isUse := map[string]*scope.Declaration{}, map[*scope.Declaration]string{}, map[int]bool{}
	for _, use := range uses { // a variable is paired with a declaration at the token that makes that
		if name := file.At(use.Offset); name.Declaration != nil && ours[use.Variable] == nil &&
			(name.Declares || name.Declaration.Implicit) && theirs[name.Declaration] == "" {
			ours[use.Variable], theirs[name.Declaration] = name.Declaration, use.Variable
		}
	}
	for _, use := range uses {
		name := file.At(use.Offset)
		isUse[use.Offset] = true
		isSame := name.Declaration != nil && ours[use.Variable] == name.Declaration && !r.IsFree(name)
		if !strings.Contains(use.Variable, " ") {
			isSame = name.Namespace != "" && name.Text == use.Variable && r.IsFree(name)
		}
		if isSame {
			counts[""]++
		} else {
			all = append(all, difference{use.Offset, name, use})
		}
	}
	for name := range file.In(root.FullSpan()) {
		offset := name.Token.Span().Start
		isVariable := name.Namespace != "" && name.Namespace != syntax.Jumps &&
			name.Token.Info().Role.Has(syntax.Identifier)
		if isVariable && !isUse[offset] {
			all = append(all, difference{offset, name, Use{}})
		}
	}
	return all
}

// Rename gives random declarations a name from nearby, which is the likeliest to be captured, and
// checks that the reference resolves each result as it did the file. It returns how many renames
// were refused for each reason, and at nil how many were made.
func (r *Resolver) Rename(t *testing.T, paths []string, seed uint64, eachFile int) map[error]int {
	t.Helper()
	counts := map[error]int{}
	for i, path := range paths {
		if len(testenv.Read(t, path)) > 20_000 {
			continue
		}
		root, before, _ := r.read(t, path)
		file, random := scope.New(r.Language(path), root), rand.New(rand.NewPCG(seed, uint64(i)))
		for range min(eachFile, len(before)) {
			at := random.IntN(len(before))
			d := file.At(before[at].Offset).Declaration
			to := file.At(before[min(max(at+random.IntN(61)-30, 0), len(before)-1)].Offset).Text
			if d == nil || d.Name == to {
				continue
			}
			edits, err := file.Rename(d, to)
			counts[errors.Unwrap(err)]++
			if err != nil {
				continue
			}
			renamed, err := syntax.Apply(root.FullText(), edits...)
			require.NoError(t, err)
			after := r.ask(source{path, renamed})
			assert.True(t, slices.Equal(firstUses(before), firstUses(after.Names)),
				"%s:%v: %s to %s %s", path, root.Location(d.Token.Span().Start), d.Name, to, after.Error)
		}
	}
	t.Logf("made, at nil, and refused: %v", counts)
	return counts
}

// firstUses returns, for each use, the index of the first of its variable, which no rename changes.
func firstUses(uses []Use) (indices []int) {
	first := map[string]int{}
	for i, use := range uses {
		if _, ok := first[use.Variable]; !ok {
			first[use.Variable] = i
		}
		indices = append(indices, first[use.Variable])
	}
	return indices
}
