package typecheck

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/holly-syntax/holly/lang/golang/bridge"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/workspace"
)

// NewTypes returns the types of Go files. A type is written as in Go, but a qualifier is an import
// path, as in *net/http.Request. A file with no path is a package by itself.
func NewTypes() workspace.Types { return new(typeLoader) }

// A typeLoader keeps the few packages that were asked about last, as a walk takes a folder's files together.
type typeLoader struct {
	mutex  sync.Mutex
	named  []string // the import paths in all types so far
	recent []*loaded
}

// A loaded is the packages of one folder, and those that types name.
type loaded struct {
	folder string
	named  []string
	texts  sync.Map // by path, as they were parsed
	all    []*packages.Package
	types  map[typeIn]types.Type

	root   red.Node // of the last file that was asked about
	bridge *bridge.File
}

type typeIn struct {
	text string
	pkg  *packages.Package
}

func (t *typeLoader) Is(f *workspace.File, expression red.Node, typ string) (bool, error) {
	have, want, err := t.typesOf(f, expression, typ)
	return have != nil && types.Identical(have, want), err
}

func (t *typeLoader) Implements(f *workspace.File, expression red.Node, iface string) (bool, error) {
	have, want, err := t.typesOf(f, expression, iface)
	if err != nil {
		return false, err
	}
	methods, ok := want.Underlying().(*types.Interface)
	if !ok {
		return false, fmt.Errorf("%s is no interface", iface)
	}
	return have != nil && types.Implements(have, methods), nil
}

// qualified matches a name with its import path.
var qualified = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\w[\w./~-]*)\.([\pL_][\pL\pN_]*)`)
})

// typesOf returns the type of an expression, or nil if it has none, and the type that a text names.
func (t *typeLoader) typesOf(f *workspace.File, expression red.Node, typ string) (have, want types.Type, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, name := range qualified().FindAllStringSubmatch(typ, -1) {
		if !slices.Contains(t.named, name[1]) {
			t.named = append(t.named, name[1])
		}
	}
	l, path, err := t.loadedFor(f)
	if err != nil {
		return nil, nil, fmt.Errorf("its package does not load: %w", err)
	}
	p, file := l.find(path)
	if want, err = l.evaluate(typ, p); err != nil {
		return nil, nil, fmt.Errorf("the type %s: %w", typ, err)
	}
	if l.root.Green() != f.Root().Green() {
		if l.bridge, err = bridge.New(p.Fset, file, f.Root()); err != nil {
			return nil, nil, err
		}
		l.root = f.Root()
	}
	e, ok := l.bridge.AST(expression).(ast.Expr)
	if !ok {
		return nil, want, nil
	}
	if have = p.TypesInfo.TypeOf(e); have != nil && !strings.Contains(have.String(), "invalid type") {
		return types.Default(have), want, nil
	}
	if len(p.Errors) > 0 {
		return nil, nil, fmt.Errorf("its package does not load: %w", p.Errors[len(p.Errors)-1])
	}
	return nil, want, nil
}

// loadedFor returns packages in which the file has its present text, and its path there.
func (t *typeLoader) loadedFor(f *workspace.File) (_ *loaded, path string, err error) {
	const mostKept = 8
	if f.PathOnDisk() != "" {
		if path, err = resolve(f.PathOnDisk()); err != nil {
			return nil, "", err
		}
	}
	for _, l := range t.recent {
		at := cmp.Or(path, filepath.Join(l.folder, loneFile))
		if text, _ := l.texts.Load(at); text == f.Text && len(l.named) == len(t.named) {
			if p, _ := l.find(at); p != nil {
				return l, at, nil
			}
		}
	}
	if path == "" {
		folder, err := newLoneModule()
		if err != nil {
			return nil, "", err
		}
		defer os.RemoveAll(folder) //nolint:errcheck // it is in the system's temporary folder
		path = filepath.Join(folder, loneFile)
	}
	l := &loaded{folder: filepath.Dir(path), named: t.named, types: map[typeIn]types.Type{}}
	if err := l.load(path, f.Text); err != nil {
		return nil, "", err
	}
	t.recent = append([]*loaded{l}, t.recent[:min(len(t.recent), mostKept-1)]...)
	return l, path, nil
}

const loneFile = "lone.go"

// newLoneModule makes a folder for a file that has none.
func newLoneModule() (string, error) {
	folder, err := os.MkdirTemp("", "holly")
	if err != nil {
		return "", err
	}
	path, err := resolve(filepath.Join(folder, "go.mod"))
	return filepath.Dir(path), cmp.Or(err, os.WriteFile(path, []byte("module lone\n\ngo 1.26\n"), 0o600))
}

func (l *loaded) load(path, text string) (err error) {
	if moduleOf(l.folder) == "" {
		return errors.New("there is no go.mod above it")
	}
	config := packages.Config{
		Dir: l.folder, Tests: isTest(path),
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedTypes |
			packages.NeedSyntax | packages.NeedTypesInfo,
		ParseFile: func(fset *token.FileSet, path string, src []byte) (*ast.File, error) {
			l.texts.Store(path, string(src))
			return parser.ParseFile(fset, path, src, parseMode)
		},
	}
	if onDisk, err := workspace.ReadFile(path); err != nil || onDisk != text {
		config.Overlay = map[string][]byte{path: []byte(text)}
	}
	l.all, err = packages.Load(&config, append([]string{"."}, l.named...)...)
	if p, _ := l.find(path); p != nil || err != nil {
		return err
	}
	l.texts.Clear()
	l.texts.Store(path, text)
	return l.loadOutside(path, text)
}

const parseMode = parser.SkipObjectResolution | parser.ParseComments

func isTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

func (l *loaded) find(path string) (*packages.Package, *ast.File) {
	for _, p := range l.all {
		for _, file := range p.Syntax {
			if p.Fset.File(file.FileStart).Name() == path {
				return p, file
			}
		}
	}
	return nil, nil
}

// evaluate returns the type that a text names, as a package sees it.
func (l *loaded) evaluate(text string, from *packages.Package) (types.Type, error) {
	if known := l.types[typeIn{text, from}]; known != nil {
		return known, nil
	}
	var (
		scope = types.NewPackage("rule", "rule")
		errs  []error
	)
	code := qualified().ReplaceAllStringFunc(text, func(written string) string {
		parts, alias := qualified().FindStringSubmatch(written), fmt.Sprint("T", len(errs))
		object, err := l.lookUp(parts[1], parts[2], from)
		if errs = append(errs, err); err == nil {
			scope.Scope().Insert(types.NewTypeName(token.NoPos, scope, alias, object.Type()))
		}
		return alias
	})
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	value, err := types.Eval(token.NewFileSet(), scope, token.NoPos, code)
	if err == nil && !value.IsType() {
		err = errors.New("it is no type")
	}
	if err != nil {
		return nil, err
	}
	l.types[typeIn{text, from}] = value.Type
	return value.Type, nil
}

// lookUp prefers what a package imports itself, since tests have their own copies of some packages.
func (l *loaded) lookUp(path, name string, from *packages.Package) (*types.TypeName, error) {
	candidates := append([]*types.Package{from.Types}, from.Types.Imports()...)
	for _, p := range l.all {
		if p.ID == path && len(p.GoFiles) > 0 {
			candidates = append(candidates, p.Types)
		}
	}
	i := slices.IndexFunc(candidates, func(p *types.Package) bool { return p.Path() == path })
	if i < 0 {
		return nil, fmt.Errorf("the module has no package with the import path %q", path)
	}
	object, ok := candidates[i].Scope().Lookup(name).(*types.TypeName)
	if !ok {
		return nil, fmt.Errorf("package %s has no type %s", path, name)
	}
	return object, nil
}
