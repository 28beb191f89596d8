package python

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

// The table of names is built on first use. Nothing that runs at the start refers to it, so only
// a program that asks for values links it.
var (
	charactersOnce   sync.Once
	charactersByName map[string]rune
)

// characterNamed finds a character by its name in Unicode. It does not know aliases, such as "NBSP".
func characterNamed(name string) (rune, bool) {
	name = strings.ToUpper(name)
	if hex, ok := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); ok {
		code, err := strconv.ParseUint(hex, 16, 21)
		return rune(code), err == nil && unicode.Is(unicode.Unified_Ideograph, rune(code))
	}
	charactersOnce.Do(func() {
		charactersByName = map[string]rune{}
		for code := range unicode.MaxRune {
			if name := runenames.Name(code); name != "" && name[0] != '<' { // "<control>" names a range
				charactersByName[name] = code
			}
		}
	})
	code, ok := charactersByName[name]
	return code, ok
}
