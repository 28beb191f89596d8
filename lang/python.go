package lang

import (
	"github.com/holly-syntax/holly/lang/python"
	"github.com/holly-syntax/holly/workspace"
)

// Python is Python 3.14.
var Python = &workspace.Language{
	Parser:      python.Language,
	Files:       []string{"*.py", "*.pyi", "*.pyw"},
	Check:       python.Check,
	NoFormatter: "Python has black and ruff",
}
