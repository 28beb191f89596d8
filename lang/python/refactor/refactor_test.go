package refactor_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holly-syntax/holly/internal/testenv"
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/lang/python/refactor"
	"github.com/holly-syntax/holly/rewrite"
)

func Example() {
	root, _ := python.Language.Parse("from os import path\n\nprint(path.exists(name))\n")
	pattern, _ := refactor.NewPattern("os.path.exists($P)")
	template, _ := pattern.Template("pathlib.Path($P).exists()")
	matches, _ := pattern.Find(root)
	outcome, _ := template.Apply("", root, matches)
	fmt.Print(outcome.Root.FullText())
	// Output:
	// import pathlib
	// from os import path
	//
	// print(pathlib.Path(name).exists())
}

func TestAQualifierMeansItsModule(t *testing.T) {
	for _, c := range []struct {
		pattern, imports, src string
		matches               int
		note                  string
	}{
		{"os.path.join($A)", "", "import os.path\nos.path.join(a)", 1, ""},
		{"os.path.join($A)", "", "import os as o, os.path as p\no.path.join(a); p.join(a); p.split(a)", 2, ""},
		{"os.path.join($A)", "", "from os.path import join\njoin(a)\ndef f(join): join(a)", 1, ""},
		{"os.path.$F($A)", "", "def f():\n    from os import path\n    path.join(a)\npath.join(a)", 1, ""},
		{"from $M import $N", "", "from a.b import c\nfrom . import d\nfrom ...e.f import g", 3, ""},
		{"from .$M import $N", "", "from a import c\nfrom . import d\nfrom .e.f import g\nfrom ..h import i", 1, ""},
		{"os.getcwd", "", "from os import getcwd\nf(getcwd, getcwd=a.getcwd)", 1, ""},
		{"os.getcwd()", "", "import os\ndef f(os): os.getcwd()", 0, "os may not be the module"},
		{"ssl.SSLContext()", "", "try: import ssl\nexcept: ssl = None\nssl.SSLContext()", 1, ""},
		{"json.loads($A)", "", "import ujson as json\njson.loads(a)", 0, "--import json=ujson takes it"},
		{"json.loads($A)", "", "from . import json\njson.loads(a)", 0, "json may not be the module"},
		{"json.loads($A)", "json=ujson", "import ujson as json\njson.loads(a)", 1, ""},
		{"np.array($A)", "np=numpy", "import numpy\nnumpy.array(a)", 1, ""},
		{"numpy.array($A)", "numpy", "import numpy as np\nnp.array(a)", 1, ""},
		{"queue.put($A)", "", "def f(queue): queue.put(a)", 1, ""},
		{"collections.Mapping", "", "import collections as c\nc.Mapping", 1, ""},
	} {
		pattern, err := refactor.NewPattern(c.pattern, strings.Fields(c.imports)...)
		require.NoError(t, err)
		root, err := python.Language.Parse(c.src)
		require.NoError(t, err)
		matches, notes, err := pattern.FindIn("", root)
		require.NoError(t, err)
		assert.Len(t, matches, c.matches, c.src)
		assert.True(t, pattern.MayMatch(c.src), c.src)
		assert.Contains(t, strings.Join(notes, ""), c.note, c.src)
		assert.Equal(t, c.note == "", notes == nil, c.src)
	}
}

func apply(t *testing.T, path, from, to, imports, src string) rewrite.Outcome {
	t.Helper()
	pattern, err := refactor.NewPattern(from, strings.Fields(imports)...)
	require.NoError(t, err)
	template, err := pattern.Template(to)
	require.NoError(t, err)
	root, err := python.Language.Parse(src)
	require.NoError(t, err)
	matches, err := pattern.Find(root)
	require.NoError(t, err)
	o, err := template.Apply(path, root, matches)
	require.NoError(t, err)
	return o
}

func TestATemplateImportsWhatItNeeds(t *testing.T) {
	for _, c := range []struct{ template, imports, src, want string }{
		{"os.getcwd()", "", "f()", "import os\n\nos.getcwd()"},
		{"os.getcwd()", "", "'doc'\nf()\n", "'doc'\n\nimport os\n\nos.getcwd()\n"},
		{"os.getcwd()", "", "'doc'\n\nfrom __future__ import annotations  # c\n\nf()",
			"'doc'\n\nfrom __future__ import annotations  # c\n\nimport os\n\nos.getcwd()"},
		{"os.getcwd()", "", "#!/bin/python\ndef g(): f()", "#!/bin/python\nimport os\n\n\ndef g(): os.getcwd()"},
		{"os.getcwd()", "", "# a\n\n# of g\ndef g(): f()", "# a\n\nimport os\n\n\n# of g\ndef g(): os.getcwd()"},
		{"os.getcwd()", "", "import io  # c\nimport sys\nf()", "import io  # c\nimport os\nimport sys\nos.getcwd()"},
		{"os.getcwd()", "", "# Copyright\nimport sys\nf()", "# Copyright\nimport os\nimport sys\nos.getcwd()"},
		{"os.getcwd()", "", "import numpy\nf()", "import os\n\nimport numpy\nos.getcwd()"},
		{"os.getcwd()", "", "import io; f()", "import os\n\nimport io; os.getcwd()"},
		{"os.getcwd()", "", "f()\nimport io", "import os\n\nos.getcwd()\nimport io"},
		{"time.time()", "", "from time import *\nf()", "from time import *\nimport time\ntime.time()"},
		{"os.getcwd()", "", "import os as o\nf()", "import os as o\no.getcwd()"},
		{"os.getcwd()", "", "def g():\n\timport os\n\tf()", "def g():\n\timport os\n\tos.getcwd()"},
		{"os.getcwd()", "", "if a:\n\timport os\nf()", "import os\n\nif a:\n\timport os\nos.getcwd()"},
		{"os.path.join()", "", "from os import path\nf()", "from os import path\npath.join()"},
		{"sys.stdout", "", "from sys import stdout\nf()", "import sys\nfrom sys import stdout\nsys.stdout"},
		{"urllib.parse.quote()", "", "import urllib\nf()", "import urllib\nimport urllib.parse\nurllib.parse.quote()"},
		{"queue.put()", "", "def g(queue): f()", "def g(queue): queue.put()"},
		{"np.array()", "np=numpy", "import os\nf()", "import os\n\nimport numpy as np\nnp.array()"},
		{"plt.show()", "plt=matplotlib.pyplot", "f()", "import matplotlib.pyplot as plt\n\nplt.show()"},
		{"Path()", "pathlib.Path", "f()", "from pathlib import Path\n\nPath()"},
	} {
		for _, form := range []func(string) string{
			strings.Clone,
			func(s string) string { return "\ufeff" + s },
			func(s string) string { return strings.ReplaceAll(s+"\n", "\n", "\r\n") },
		} {
			o := apply(t, "", "f()", c.template, c.imports, form(c.src))
			assert.Empty(t, o.Skipped, c.src)
			assert.Equal(t, form(c.want), o.Root.FullText())
		}
	}
}

func TestEachMatchKeepsItsOwnImport(t *testing.T) {
	const src = "import json as j\nj.loads(a)\ndef f(j):\n    import json as k\n    k.loads(a)\n"
	o := apply(t, "", "json.loads($A)", "json.load($A)", "", src)
	assert.Equal(t, strings.ReplaceAll(src, "loads", "load"), o.Root.FullText())
}

func TestAMatchIsSkippedWhereTheModuleHasNoName(t *testing.T) {
	for _, c := range []struct{ path, src, why string }{
		{"", "def g(time): f()", "time means something else here"},
		{"", "from time import time\nf()", "time means something else here"},
		{"", "import time\ndef g():\n    global time\n    time = f()", "time means something else here"},
		{"", "from a import *\ntime(); f()", "time at 2:1 means something else"},
		{"", "f()\nfrom a import *", "may replace time"},
		{"", "f()\nimport time", "before it has a value"},
		{"", "'doc'; f()", "no line before"},
		{"time.py", "f()", "would import itself"},
	} {
		o := apply(t, c.path, "f()", "time.sleep(1)", "", c.src)
		require.Len(t, o.Skipped, 1, c.src)
		assert.ErrorContains(t, o.Skipped[0], c.why)
		assert.Equal(t, c.src, o.Root.FullText())
	}
}

func TestBadImports(t *testing.T) {
	for _, text := range []string{"", "math/rand", "a b", "a.b=c", "=a", "if=a", "a,b"} {
		_, err := refactor.NewPattern("f()", text)
		assert.Error(t, err, text)
	}
}

func TestEachStandardModuleIsListed(t *testing.T) {
	out, err := exec.Command(testenv.Python(t), "-c", "import sys; print(*sys.stdlib_module_names)").Output()
	require.NoError(t, err)
	listed, missing := "\n"+strings.ReplaceAll(testenv.Read(t, "std.txt"), "\n", " \n"), []string(nil)
	for name := range strings.FieldsSeq(string(out)) {
		if name[0] != '_' && !strings.Contains(listed, "\n"+name+" ") {
			missing = append(missing, name)
		}
	}
	assert.ElementsMatch(t, []string{"antigravity", "idlelib", "pydoc_data", "this", "turtledemo"}, missing)
}
