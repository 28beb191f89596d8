package tomledit_test

import (
	"fmt"

	"github.com/holly-syntax/holly/config"
	"github.com/holly-syntax/holly/lang/toml"
	"github.com/holly-syntax/holly/lang/toml/tomledit"
)

func Example() {
	root, _ := toml.Language.Parse("[dependencies]\nserde = { version = '1.0' } # keep\n")
	doc, _ := config.Open(tomledit.Format, root)
	result, _ := doc.Edit(
		config.Set("/dependencies/serde/version", "1.1"),
		config.Set("/dependencies/log/version", "0.4"))
	fmt.Print(result.Root.FullText())
	// Output:
	// [dependencies]
	// serde = { version = '1.1' } # keep
	// log = { version = '0.4' }
}
