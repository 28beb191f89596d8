package golang_test

import (
	"errors"
	goast "go/ast"
	"go/build"
	goparser "go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/mutation"
	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/golang"
	"github.com/holly-syntax/holly/lang/golang/internal/goroot"
	"github.com/holly-syntax/holly/scope"
	"github.com/holly-syntax/holly/syntax"
)

// A resolution is what go/types makes of each identifier in one file, checked alone.
type resolution struct {
	offsets []int // of the identifiers, in order
	targets []int // by identifier: the offset of its declaration, or one of these
}

const (
	unresolved = -1 - iota
	builtin
	member
)

// emptyPackages imports each package as an empty one, with the name that its source has.
type emptyPackages map[string]string

func (names emptyPackages) Import(path string) (*types.Package, error) {
	if names[path] == "" {
		names[path] = golang.AssumedName(path)
		for _, vendor := range []string{"", "vendor", "cmd/vendor"} {
			if p, _ := build.ImportDir(filepath.Join(build.Default.GOROOT, "src", vendor, path), 0); p.Name != "" {
				names[path] = p.Name
			}
		}
	}
	p := types.NewPackage(path, names[path])
	p.MarkComplete()
	return p, nil
}

func (names emptyPackages) resolve(src string) (r resolution, ok bool) {
	files := token.NewFileSet()
	file, err := goparser.ParseFile(files, "", src, goparser.SkipObjectResolution)
	if err != nil {
		return r, false
	}
	info := &types.Info{Defs: map[*goast.Ident]types.Object{}, Uses: map[*goast.Ident]types.Object{}}
	config := types.Config{Importer: names, Error: func(error) {}}
	_, _ = config.Check("p", files, []*goast.File{file}, info) // the other files are missing
	for n := range goast.Preorder(file) {
		if ident, ok := n.(*goast.Ident); ok {
			object := info.Uses[ident]
			if object == nil {
				object = info.Defs[ident]
			}
			r.offsets = append(r.offsets, int(ident.Pos()-file.FileStart))
			r.targets = append(r.targets, targetOf(object, file))
		}
	}
	return r, true
}

func targetOf(object types.Object, file *goast.File) int {
	switch o := object.(type) {
	case nil:
		return unresolved
	case *types.Var:
		if o.Embedded() {
			return unresolved // its type is declared in another file
		}
		if o.IsField() {
			return member
		}
	case *types.Func:
		if o.Signature().Recv() != nil || o.Name() == "init" {
			return member
		}
	}
	switch {
	case object.Name() == "_" || object.Name() == ".":
		return unresolved
	case object.Parent() == types.Universe:
		return builtin
	case object.Pos() < file.FileStart || object.Pos() > file.FileEnd:
		return member // of package unsafe
	}
	return int(object.Pos() - file.FileStart)
}

// librarySources returns a share of GOROOT's src, without the broken files of testdata.
func librarySources(t *testing.T) []string {
	src := goroot.Path(t, "src")
	return slices.DeleteFunc(goroot.Share(t), func(path string) bool {
		return !strings.HasPrefix(path, src) || strings.Contains(path, "testdata")
	})
}

func TestNamesMeanWhatGoTypesSays(t *testing.T) {
	var same, keys, members, total int
	packages := emptyPackages{}
	for _, path := range librarySources(t) {
		src := testenv.Read(t, path)
		want, ok := packages.resolve(src)
		require.True(t, ok, path)
		root := parse(t, src)
		file := scope.New(golang.Language, root)
		total += len(want.offsets)
		for i, offset := range want.offsets {
			switch got, target := file.At(offset), want.targets[i]; {
			case target == unresolved:
			case target == member && (got.Meaning == scope.Unknown || got.Meaning == scope.NoName):
				members++
			case target == builtin && got.Meaning == scope.Builtin,
				got.Meaning == scope.Declared && got.Declaration.Token.Span().Start == target:
				same++
			case got.Meaning == scope.Unknown && got.Token.Parent().Kind() == golang.KindKeyValueExpr:
				keys++
			default:
				t.Errorf("%s:%v: %s is %v, and go/types says %d", path, root.Location(offset), got.Text, got.Meaning, target)
			}
		}
	}
	t.Logf("of %d identifiers, %d are the same, and %d keys and %d members are unknown", total, same, keys, members)
	assert.Greater(t, same, total/3)
}

func TestRandomRenamesKeepWhatGoTypesSays(t *testing.T) {
	made, refused, packages := 0, map[error]int{}, emptyPackages{}
	for i, path := range librarySources(t) {
		src := testenv.Read(t, path)
		if len(src) > 30_000 {
			continue
		}
		before, _ := packages.resolve(src)
		r, root := rand.New(rand.NewPCG(*mutation.Seed, uint64(i))), parse(t, src)
		file := scope.New(golang.Language, root)
		names := slices.Collect(file.Around(root.FullSpan()))
		for range min(testenv.Steps(t, 20), len(names)) {
			// A name from nearby is the likeliest to be captured.
			at := r.IntN(len(names))
			name, to := names[at], names[min(max(at+r.IntN(61)-30, 0), len(names)-1)].Text
			if name.Meaning != scope.Declared || name.Declaration.IsTopLevel() {
				continue
			}
			edits, err := file.Rename(name.Declaration, to)
			if err != nil {
				refused[errors.Unwrap(err)]++
				continue
			}
			renamed, err := syntax.Apply(src, edits...)
			require.NoError(t, err)
			after, ok := packages.resolve(renamed)
			require.True(t, ok && slices.Equal(before.byIndex(), after.byIndex()),
				"%s:%v: %s to %s", path, root.Location(name.Token.Span().Start), name.Text, to)
			made++
		}
	}
	t.Logf("%d renames were made, and these refused: %v", made, refused)
	assert.Greater(t, made, 100)
	assert.Positive(t, refused[scope.ErrCapture])
}

// byIndex returns the targets as the indices of identifiers, which a rename does not move.
func (r resolution) byIndex() []int {
	indices := slices.Clone(r.targets)
	for i, target := range indices {
		if target >= 0 {
			indices[i], _ = slices.BinarySearch(r.offsets, target)
		}
	}
	return indices
}
