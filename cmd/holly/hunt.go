package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/parser"
	"github.com/holly-syntax/holly/red"
	"github.com/holly-syntax/holly/rewrite"
)

const patternHelp = `A pattern is code, in which $X stands for any node, $$$XS for any number of
elements of a list, and $_ and $$$ for the same with no name. A repeated name must
match equal code. Space and comments do not matter. Put it in single quotes, and
after "--" if it starts with a dash.

In Go, a qualifier means that package, whatever a file calls it. Languages in
which the pattern does not parse are passed over, and so are the files of a folder
that lack its words.`

// A hunt is what search and rewrite share: it finds a pattern in files, in each
// language in which it parses.
type hunt struct {
	*app
	selector                            selector
	text                                string
	template                            *string // nil for a search
	imports, inside, notInside, regexps []string

	where []constraint
	mu    sync.Mutex
	rules []*rule // one for each language met
}

// A constraint is a regular expression that the text of a variable must match.
type constraint struct {
	variable string
	re       *regexp.Regexp
}

func (h *hunt) addFlags(cmd *cobra.Command) {
	h.selector.lenient = true
	h.selector.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&h.inside, "inside", nil, "match only inside a match of this `pattern`, or inside a kind of node such as FuncDecl")
	flags.StringArrayVar(&h.notInside, "not-inside", nil, "match only outside of what --inside would mean by this `pattern`")
	flags.StringArrayVar(&h.regexps, "where", nil, "`NAME=REGEXP`: match only where the regular expression is found in the text of $NAME")
	flags.StringArrayVar(&h.imports, "import", nil, "the `path` of a Go package that a qualifier means")
}

// run calls work for each file that may have a match, with those that it has.
func (h *hunt) run(paths []string, work func(*input, *report, *rule, red.Node, []rewrite.Match)) error {
	for _, flag := range h.regexps {
		name, text, ok := strings.Cut(flag, "=")
		if !ok {
			return fmt.Errorf("--where %s: expected NAME=REGEXP", flag)
		}
		re, err := regexp.Compile(text)
		if err != nil {
			return fmt.Errorf("--where %s: %w", flag, err)
		}
		h.where = append(h.where, constraint{strings.TrimLeft(name, "$"), re})
	}
	err := h.eachFile(&h.selector, paths, func(in *input, r *report) {
		// A file that a walk found, and that lacks the pattern's words, is not
		// parsed, unless it is not UTF-8: in UTF-16, no word would be found.
		if rule := h.ruleFor(in.lang.Language); rule.err == nil && (in.named || rule.mayMatch(in.text) || !utf8.ValidString(in.text)) {
			root := in.parse()
			if matches, err := rule.matches(root, in.text, h.where); err != nil {
				r.refuse(in, err)
			} else {
				work(in, r, rule, root, matches)
			}
		}
	})
	if err != nil {
		return err
	}
	return h.unusable()
}

// unusable returns an error if the arguments parse in none of the languages met.
func (h *hunt) unusable() error {
	var errs []error
	slices.SortFunc(h.rules, func(a, b *rule) int { return strings.Compare(a.lang.Name(), b.lang.Name()) })
	for _, r := range h.rules {
		err := errors.Join(r.err, r.templateErr)
		if err == nil {
			return nil
		}
		if !slices.ContainsFunc(errs, func(old error) bool { return old.Error() == err.Error() }) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// nothingFound reports that there is no match, and the languages that were
// passed over, one of which may be the one that was meant.
func (h *hunt) nothingFound() {
	for _, r := range h.rules {
		if r.err != nil {
			fmt.Fprintf(h.stderr, "holly: %v\n", r.err)
		}
	}
	fmt.Fprintf(h.stderr, "no match in %s\n", counted(h.progress.files, "file", "files"))
	h.worsen(findings)
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func (h *hunt) ruleFor(lang *parser.Language) *rule {
	h.mu.Lock()
	defer h.mu.Unlock()
	if i := slices.IndexFunc(h.rules, func(r *rule) bool { return r.lang == lang }); i >= 0 {
		return h.rules[i]
	}
	r := &rule{lang: lang}
	if r.err = h.compile(r); r.err == nil && h.template != nil {
		r.apply, r.templateErr = r.template(*h.template)
	}
	h.rules = append(h.rules, r)
	return r
}
