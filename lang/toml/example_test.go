package toml_test

import (
	"fmt"

	"github.com/holly-syntax/holly/lang/toml"
)

func ExampleDecode() {
	root, _ := toml.Language.Parse("log.level = 'info'\n[[job]]\nretries = 0x10\n")
	v, _ := toml.Decode(root)
	text, _ := v.MarshalJSON()
	fmt.Println(string(text))
	// Output: {"log":{"level":"info"},"job":[{"retries":16}]}
}
