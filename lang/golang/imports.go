package golang

import (
	"iter"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/holly-syntax/holly/ast"
)

// ImportSpecs yields the imports of all of the file's import declarations.
func (n File) ImportSpecs() iter.Seq[ImportSpec] {
	return func(yield func(ImportSpec) bool) {
		for spec := range ast.All[ImportSpec](n.Imports().Node) {
			if !yield(spec) {
				return
			}
		}
	}
}

// PathValue returns the import path without quotes, or "" if it is broken.
func (n ImportSpec) PathValue() string {
	value, _ := strconv.Unquote(n.Path().Text())
	return value
}

// LocalName returns the name by which the file refers to the package: the one in
// the import, which may be "." or "_", or else the one that the path suggests.
// That is yaml for "gopkg.in/yaml.v3" and rand for "math/rand/v2". Only the
// package's own source can tell for sure.
func (n ImportSpec) LocalName() string {
	if n.Name().Exists() {
		return n.Name().Text()
	}
	if last := path.Base(n.PathValue()); last == "v0" || last == "v1" {
		return last // no module has such a suffix, so it is a folder, as in k8s.io/api/core/v1
	}
	return AssumedName(n.PathValue())
}

// AssumedName returns the name that goimports supposes a package to have: the last
// element of its path, without a version, a "go-" in front, or what follows the name.
func AssumedName(importPath string) string {
	folder, last := path.Split(importPath)
	if version, ok := strings.CutPrefix(last, "v"); ok && folder != "" {
		if _, err := strconv.Atoi(version); err == nil {
			last = path.Base(folder)
		}
	}
	last = strings.TrimPrefix(last, "go-")
	endsName := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if end := strings.IndexFunc(last, endsName); end >= 0 {
		return last[:end]
	}
	return last
}
