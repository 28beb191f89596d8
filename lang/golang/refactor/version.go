package refactor

import (
	"fmt"
	"go/version"
	"strings"

	"github.com/holly-syntax/holly/red"
)

// IsAtLeast reports whether the file at path, which may be "", is meant for a Go such as "1.22" or a later
// one. It is so if neither a go.mod nor a //go:build line says otherwise.
func IsAtLeast(path string, root red.Node, least string) (bool, error) {
	want := "go" + strings.TrimPrefix(least, "go")
	if !version.IsValid(want) {
		return false, fmt.Errorf("%q is no version of Go, such as 1.22", least)
	}
	have := newFile(new(sources), path, root).goVersion()
	return have == "" || version.Compare(version.Lang(have), version.Lang(want)) >= 0, nil
}
