package refactor

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/holly-syntax/holly/lang/golang"
)

// stdText has a line for each package of the standard library: its path, and then the
// names that it exports on every system. One that came with Go 1.21 is "Name:21".
//
//go:embed std.txt
var stdText string

type stdPackage struct{ path, exports string }

// stdByName holds the standard packages by the last element of their paths.
var stdByName = sync.OnceValue(func() map[string][]stdPackage {
	all := map[string][]stdPackage{}
	for line := range strings.Lines(stdText) {
		path, exports, _ := strings.Cut(strings.TrimSpace(line), " ")
		name := golang.AssumedName(path)
		all[name] = append(all[name], stdPackage{path, " " + exports + " "})
	}
	return all
})

// since returns the first version of Go in which p has a name, or "" if none has.
func (p stdPackage) since(name string) string {
	if strings.Contains(p.exports, " "+name+" ") {
		return "go1"
	}
	if _, rest, ok := strings.Cut(p.exports, " "+name+":"); ok {
		return "go1." + rest[:strings.IndexByte(rest, ' ')]
	}
	return ""
}

// builtinsSince holds the builtins that Go 1 did not have.
var builtinsSince = map[string]string{
	"any": "go1.18", "comparable": "go1.18", "clear": "go1.21", "max": "go1.21", "min": "go1.21",
}

func stdPackageAt(path string) (p stdPackage, ok bool) {
	for _, p := range stdByName()[golang.AssumedName(path)] {
		if p.path == path {
			return p, true
		}
	}
	return p, false
}

// stdPaths returns the standard packages of a name that export all the names.
func stdPaths(name string, exports []string) (paths []string) {
	for _, p := range stdByName()[name] {
		if !slices.ContainsFunc(exports, func(e string) bool { return p.since(e) == "" }) {
			paths = append(paths, p.path)
		}
	}
	return paths
}

// looksStandard reports whether a path is sorted with the standard library's.
func looksStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}
