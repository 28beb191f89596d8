package python_test

import (
	"fmt"

	"github.com/holly-syntax/holly/ast"
	"github.com/holly-syntax/holly/lang/python"
)

func Example() {
	root, _ := python.Language.Parse(`from random import randint as throw

def roll():
    """Throw a die.

    It has six sides.
    """
    return throw(1, 0b110)
`)
	for d := range ast.Cast[python.File](root).Dependencies() {
		fmt.Println(d.Module, d.Name, "as", d.Local)
	}
	for function := range ast.All[python.FunctionDef](root) {
		fmt.Printf("%s: %q\n", function.Name().Text(), python.DocOf(function.Node).Text())
	}
	// Output:
	// random randint as throw
	// roll: "Throw a die.\n\nIt has six sides."
}

func ExampleConstant() {
	root, _ := python.Language.Parse(`[0xFF, 2.5j, b"\x41" b"B", "\N{BULLET}", f"{a}"]`)
	for element := range ast.First[python.List](root).Elements().All() {
		if value, err := python.Constant(element.Node); err == nil {
			fmt.Println(value.Class, value.Value)
		}
	}
	// Output:
	// int 255
	// complex 2.5
	// bytes "AB"
	// str "•"
}
