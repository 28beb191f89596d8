package refactor

import (
	"flag"
	"fmt"
	"go/build"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
)

var update = flag.Bool("update", false, "write std.txt anew from GOROOT/api")

func TestStdIsThatOfTheGoAPIFiles(t *testing.T) {
	const lastMinor = 26
	exports := map[string][]string{"syscall/js": nil, "unsafe": strings.Fields("Add Alignof Offsetof Pointer Sizeof Slice SliceData String StringData")}
	declaration := regexp.MustCompile(`(?m)^pkg ([\w/]+), (?:func|type|var|const) (\w+)`)
	for minor := range lastMinor + 1 {
		name := strings.Replace(fmt.Sprintf("go1.%d.txt", minor), "go1.0.", "go1.", 1)
		text, err := os.ReadFile(filepath.Join(build.Default.GOROOT, "api", name))
		if err != nil {
			testenv.Lacks(t, "the API files of GOROOT: "+err.Error())
		}
		for _, m := range declaration.FindAllStringSubmatch(string(text), -1) {
			exports[m[1]] = append(exports[m[1]], m[2])
		}
	}
	var want strings.Builder
	for _, path := range slices.Sorted(maps.Keys(exports)) {
		slices.Sort(exports[path])
		fmt.Fprintln(&want, strings.Join(append([]string{path}, slices.Compact(exports[path])...), " "))
	}
	if *update {
		require.NoError(t, os.WriteFile("std.txt", []byte(want.String()), 0o644))
		return
	}
	assert.True(t, want.String() == stdText, "std.txt is stale: run this test with -update")
}

func TestPackageName(t *testing.T) {
	for path, want := range map[string]string{
		"math/rand/v2": "rand", "gopkg.in/yaml.v3": "yaml", "example.com/go-cmp": "cmp", "example.com/api/core/v1": "v1",
	} {
		assert.Equal(t, want, packageName(path))
	}
}
