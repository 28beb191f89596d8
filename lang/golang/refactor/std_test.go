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
	const unsafe = "Add:17 Alignof Offsetof Pointer Sizeof Slice:17 SliceData:20 String:20 StringData:20"
	exports, seen := map[string][]string{"syscall/js": nil, "unsafe": strings.Fields(unsafe)}, map[string]bool{}
	declaration := regexp.MustCompile(`(?m)^pkg ([\w/]+), (?:func|type|var|const) (\w+)`)
	for minor := range lastMinor + 1 {
		name := strings.Replace(fmt.Sprintf("go1.%d.txt", minor), "go1.0.", "go1.", 1)
		text, err := os.ReadFile(filepath.Join(build.Default.GOROOT, "api", name))
		if err != nil {
			testenv.Lacks(t, "the API files of GOROOT: "+err.Error())
		}
		for _, m := range declaration.FindAllStringSubmatch(string(text), -1) {
			if full := m[1] + "." + m[2]; !seen[full] {
				seen[full] = true
				exports[m[1]] = append(exports[m[1]], strings.TrimSuffix(fmt.Sprintf("%s:%d", m[2], minor), ":0"))
			}
		}
	}
	var want strings.Builder
	for _, path := range slices.Sorted(maps.Keys(exports)) {
		slices.Sort(exports[path])
		fmt.Fprintln(&want, strings.Join(append([]string{path}, exports[path]...), " "))
	}
	if *update {
		require.NoError(t, os.WriteFile("std.txt", []byte(want.String()), 0o644))
		return
	}
	assert.True(t, want.String() == stdText, "std.txt is stale: run this test with -update")
}

func TestMayDeclare(t *testing.T) {
	for _, text := range []string{
		"func min()", "var (\n\tmin = 1", "var minimum, b, min int", "const(min = 1)", "var a,\n\tmin int",
		"var (a = min; min = 1)", "type /* c */ min int", "var a = f(min)\nvar\tmin int",
	} {
		assert.True(t, mayDeclare("package p\n"+text, "min"), text)
	}
	for _, text := range []string{"var a = min(b)", "return a, min, min", "func admin()", "var mine int", "min.F()"} {
		assert.False(t, mayDeclare("package p\n"+text, "min"), text)
	}
}
