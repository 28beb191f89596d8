package typecheck

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/packages"
)

// This file is for a source file that the go command does not hand over as it is: one for another
// system, one behind a build tag, or one that uses cgo.

// platforms has each system and each processor once, at least.
var platforms = strings.Fields(`linux/amd64 windows/amd64 darwin/arm64 darwin/amd64 linux/arm64 windows/arm64 linux/386
	windows/386 linux/arm linux/loong64 linux/mips linux/mipsle linux/mips64 linux/mips64le linux/ppc64 linux/ppc64le
	linux/riscv64 linux/s390x freebsd/amd64 netbsd/amd64 openbsd/amd64 dragonfly/amd64 solaris/amd64 illumos/amd64
	aix/ppc64 plan9/amd64 android/arm64 ios/arm64 js/wasm wasip1/wasm`)

var (
	constraintLine = regexp.MustCompile(`(?m)^//(?:go:build| \+build) (.*)`)
	wantedTag      = regexp.MustCompile(`(?:^|[^!\w.])([\w.]+)`)
)

// buildFor returns a build that a file is part of. It prefers this machine's, and no tags.
func buildFor(path, text string) (build.Context, bool) {
	var tags []string
	for _, line := range constraintLine.FindAllStringSubmatch(text, -1) {
		for _, tag := range wantedTag.FindAllStringSubmatch(line[1], -1) {
			tags = append(tags, tag[1])
		}
	}
	c := build.Default
	c.OpenFile = func(name string) (io.ReadCloser, error) {
		if name == path {
			return io.NopCloser(strings.NewReader(text)), nil
		}
		return os.Open(name)
	}
	tags = slices.DeleteFunc(tags, func(tag string) bool {
		return slices.ContainsFunc(platforms, func(p string) bool { return slices.Contains(strings.Split(p, "/"), tag) })
	})
	all := append([]string{c.GOOS + "/" + c.GOARCH}, platforms...)
	for _, c.BuildTags = range [][]string{nil, tags} {
		for _, platform := range all {
			c.GOOS, c.GOARCH, _ = strings.Cut(platform, "/")
			for _, c.CgoEnabled = range []bool{true, false} {
				if ok, _ := c.MatchFile(filepath.Split(path)); ok {
					return c, true
				}
			}
		}
	}
	return c, false
}

// loadOutside checks the package of a file in a build that has it. What comes from C has no type.
func (l *loaded) loadOutside(path, text string) error {
	c, ok := buildFor(path, text)
	if !ok {
		return errors.New("no build that holly knows has the file")
	}
	p := &packages.Package{Fset: token.NewFileSet(), TypesInfo: &types.Info{Types: map[ast.Expr]types.TypeAndValue{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}}
	if err := parsePackage(p, c, path, text); err != nil {
		return err
	}
	imported, err := l.loadImports(p.Syntax, c)
	if err != nil {
		return err
	}
	config := types.Config{FakeImportC: true, Importer: importer(imported), Error: func(err error) {
		p.Errors = append(p.Errors, packages.Error{Msg: err.Error()})
	}}
	p.Types, _ = config.Check(l.importPath(), p.Fset, p.Syntax, p.TypesInfo) // the errors are in p
	l.all = append(imported, p)
	return nil
}

// importPath returns that of the folder, as far as the go command has told it.
func (l *loaded) importPath() string {
	if i := slices.IndexFunc(l.all, func(p *packages.Package) bool { return p.Dir == l.folder }); i >= 0 {
		return l.all[i].PkgPath
	}
	return l.folder
}

// parsePackage gives p a file, and those beside it that a build puts in the same package.
func parsePackage(p *packages.Package, c build.Context, path, text string) error {
	own, err := parser.ParseFile(p.Fset, path, text, parseMode)
	if err != nil {
		return err
	}
	p.Syntax = []*ast.File{own}
	entries, err := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		other := filepath.Join(filepath.Dir(path), entry.Name())
		if ok, _ := c.MatchFile(filepath.Split(other)); !ok || other == path || filepath.Ext(other) != ".go" ||
			isTest(other) && !isTest(path) {
			continue
		}
		if file, _ := parser.ParseFile(p.Fset, other, nil, parseMode); file != nil && file.Name.Name == own.Name.Name {
			p.Syntax = append(p.Syntax, file)
		}
	}
	return err
}

// loadImports reads them from source, which takes less time than to compile them for another system.
func (l *loaded) loadImports(files []*ast.File, c build.Context) ([]*packages.Package, error) {
	paths := append([]string{"unsafe"}, l.named...)
	for _, file := range files {
		for _, spec := range file.Imports {
			if path, _ := strconv.Unquote(spec.Path.Value); path != "C" && !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return packages.Load(&packages.Config{
		Dir: l.folder, Env: append(os.Environ(), "GOOS="+c.GOOS, "GOARCH="+c.GOARCH),
		BuildFlags: []string{"-tags=" + strings.Join(slices.DeleteFunc(c.BuildTags, isIgnore), ",")},
		Mode:       packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedTypes,
	}, paths...)
}

// isIgnore is true of the tag that keeps a program out of the package beside it.
func isIgnore(tag string) bool { return tag == "ignore" }

type importer []*packages.Package

func (all importer) Import(path string) (*types.Package, error) {
	if i := slices.IndexFunc(all, func(p *packages.Package) bool { return p.PkgPath == path }); i >= 0 {
		return all[i].Types, nil
	}
	return nil, fmt.Errorf("the package %q is not found", path)
}
