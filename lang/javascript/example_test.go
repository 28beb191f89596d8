package javascript_test

import (
	"fmt"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/javascript"
)

func Example() {
	root, _ := javascript.TypeScript.Parse(`import { randomInt } from "node:crypto";

/** Throws a die. */
export function roll(): number {
  return randomInt(0b110) + 1;
}
`)
	for _, path := range ast.Cast[javascript.File](root).Dependencies() {
		fmt.Println(path)
	}
	for function := range ast.All[javascript.FunctionDecl](root) {
		fmt.Println(function.Name().Text()+":", javascript.DocOf(function.Node).Text())
	}
	// Output:
	// node:crypto
	// roll: Throws a die.
}

func ExampleElement_Content() {
	root, _ := javascript.Language.Parse(`<p>
  Salt &amp;
  pepper: {price}
</p>`)
	for child, text := range ast.First[javascript.Element](root).Content() {
		fmt.Printf("%s %q\n", child.KindName(), text)
	}
	// Output:
	// Text "Salt & pepper: "
	// Container ""
}

func ExampleGoal_Check() {
	root, _ := javascript.Language.Parse("chmod(file, 0755)")
	fmt.Println(javascript.Check(root))
	fmt.Println(javascript.Module.Check(root))
	// Output:
	// []
	// [12..16: a number cannot start with 0 in a module]
}
