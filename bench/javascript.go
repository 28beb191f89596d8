package main

import (
	"path/filepath"
	"slices"

	esbuild "github.com/evanw/esbuild/pkg/api"
	sittertsx "github.com/smacker/go-tree-sitter/typescript/tsx"
	sitterts "github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/holly-syntax/holly/lang/javascript"
)

func init() { suites["typescript"] = typeScriptSuite }

// timeTSC prints the median time that TypeScript's parser takes, once it is warm, over the files on its command line.
const timeTSC = `
const [, compiler, ...paths] = process.argv, ts = require(compiler);
const texts = paths.map((path) => require("fs").readFileSync(path, "utf8"));
const times = Array.from({ length: 11 }, () => {
  const start = process.hrtime.bigint();
  texts.forEach((text) => ts.createSourceFile("a.ts", text, ts.ScriptTarget.Latest));
  return Number(process.hrtime.bigint() - start);
});
console.log(times.sort((a, b) => a - b)[5]);
`

func typeScriptSuite() {
	const name = "the sources of rxjs, zod and tRPC"
	var paths []string
	for _, pkg := range []string{"rxjs@7.8.2", "zod@4.1.12", "@trpc/server@11.6.0"} {
		paths = append(paths, filesIn(filepath.Join(npmPackage(pkg), "src"), ".ts")...)
	}
	lang, texts := pairing{javascript.TypeScript, sitterts.GetLanguage()}, readAll(paths)
	ours, compiler := parsing(lang.ours, texts...), npmPackage("typescript@5.9.3")
	lang.parse(name, 5, texts)
	row{"parse the same", "esbuild, which also prints them", 0}.faster(ours, func() {
		for _, text := range texts {
			esbuild.Transform(text, esbuild.TransformOptions{Loader: esbuild.LoaderTS})
		}
	})
	row{"parse the same", "tsc's parser", 0}.
		fasterThanProgram(ours, "node", append([]string{"-e", timeTSC, compiler}, paths...)...)
	lang.memory("the same", 0.5, texts)
	longest := slices.MaxFunc(texts, func(a, b string) int { return len(a) - len(b) })
	lang.keystrokes("the longest of them", longest, key{"x", 50, 10}, key{"{", 99, 0})
	dom := read(filepath.Join(compiler, "lib", "lib.dom.d.ts"))
	lang.keystrokes("lib.dom.d.ts", dom, key{"x", 50, 10})

	components := devtoolsFiles()
	pairing{javascript.TSX, sittertsx.GetLanguage()}.
		parse("the .tsx files of TanStack Query's devtools", 0, readAll(components))
}

func devtoolsFiles() []string {
	return filesIn(filepath.Join(npmPackage("@tanstack/query-devtools@5.90.1"), "src"), ".tsx")
}
