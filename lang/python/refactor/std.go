package refactor

import (
	_ "embed"
	"strings"
	"sync"
)

// stdText has a line for each module of the standard library, which testdata/std.py prints.
//
//go:embed std.txt
var stdText string

// stdModules holds the public names of each, with spaces around them.
var stdModules = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for line := range strings.Lines(stdText) {
		module, names, _ := strings.Cut(strings.TrimSpace(line), " ")
		all[module] = " " + names + " "
	}
	return all
})

// stdModuleOf returns the longest start of a dotted name that is a standard module, or "".
func stdModuleOf(name dotted) dotted {
	for ; name != ""; name = name.parent() {
		if stdModules()[string(name)] != "" {
			break
		}
	}
	return name
}

// isInStd reports whether the standard module that a dotted name starts with has its second name.
func isInStd(name dotted) bool {
	module := stdModuleOf(name)
	if module != name.first() || module == name {
		return module != ""
	}
	names, second := stdModules()[string(module)], name[len(module)+1:].first()
	return names == " * " || strings.Contains(names, " "+string(second)+" ")
}
