package main

import (
	"os/exec"
	"path/filepath"
	"strings"

	sitterpython "github.com/smacker/go-tree-sitter/python"

	"github.com/holly-syntax/holly/lang/python"
)

func init() { suites["python"] = pythonSuite }

// timeCPython prints the median time that ast.parse takes over the files on its command line.
const timeCPython = `
import ast, statistics, sys, timeit
texts = [open(path, "rb").read() for path in sys.argv[1:]]
print(int(1e9 * statistics.median(timeit.repeat(lambda: [ast.parse(t) and 0 for t in texts], number=1, repeat=3))))
`

func pythonLibrary() string {
	const find = "import sysconfig; print(sysconfig.get_path('stdlib'))"
	return strings.TrimSpace(output(exec.Command("python3.14", "-c", find)))
}

func pythonSuite() {
	const name = "eight packages of CPython's library"
	library := pythonLibrary()
	var paths []string
	for pkg := range strings.FieldsSeq("concurrent http idlelib importlib logging multiprocessing unittest xml") {
		paths = append(paths, filesIn(filepath.Join(library, pkg), ".py")...)
	}
	lang, texts := pairing{python.Language, sitterpython.GetLanguage()}, readAll(paths)
	lang.parse(name, 8, texts)
	row{"parse the same", "CPython's `ast.parse`", 0}.
		fasterThanProgram(parsing(lang.ours, texts...), "python3.14", append([]string{"-c", timeCPython}, paths...)...)
	lang.memory("the same", 0.5, texts)
	lang.keystrokes("_pydecimal.py", read(filepath.Join(library, "_pydecimal.py")), key{"x", 50, 10}, key{"(", 99, 0})
	lang.keystrokes("argparse.py", read(filepath.Join(library, "argparse.py")), key{"x", 50, 0})
}
