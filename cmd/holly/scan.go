package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/holly-syntax/holly/internal/textdiff"
	"github.com/holly-syntax/holly/lang"
	"github.com/holly-syntax/holly/rules"
	"github.com/holly-syntax/holly/workspace"
)

// A scanRun is one run of "holly scan".
type scanRun struct {
	rewriteRun
	rulePaths []string
	format    string
	fix       bool
	options   rules.FixOptions

	set   *rules.Set
	sarif sarifLog
}

func (a *app) scanCommand() *cobra.Command {
	s := &scanRun{rewriteRun: rewriteRun{app: a}}
	cmd := &cobra.Command{
		Use:   "scan [--rules PATH]... [--format F] [--fix [-w]] [PATH...]",
		Short: "Report or fix what rule files describe",
		Long: `Report or fix what rule files describe, by default in the working folder.

Rules are YAML, in ast-grep's form. Without --rules they are those in .holly/rules,
here or in a folder above. A comment "holly-ignore: ID" silences its own line, or
the next if it stands alone. --fix prints a diff, and reports what is left.

The exit code is 1 if a finding of severity error remains or a fix was skipped, and
2 if a rule or a file could not be read or parsed.`,
		Example: `  holly scan --format github
  holly scan --rules examples/rules/go-modernize.yml --fix -w ./...`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := s.checkFlags(paths); err != nil {
				return usageError(cmd, err)
			}
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return s.run(paths)
		},
	}
	a.addWalkFlags(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&s.rulePaths, "rules", nil, "a rule file, or a folder of them; repeatable")
	flags.StringVar(&s.format, "format", "text", "text, json (a line for each finding), sarif or github")
	flags.BoolVar(&s.fix, "fix", false, "make the fixes")
	flags.BoolVarP(&s.write, "write", "w", false, "write each fixed file in place")
	flags.BoolVar(&s.options.Unsafe, "unsafe", false, "also make the fixes that change a name's meaning or an effect")
	flags.BoolVar(&s.options.Typecheck, "typecheck", false, "in Go, withdraw the fixes that add a type error")
	return cmd
}

func (s *scanRun) checkFlags(paths []string) error {
	switch {
	case !slices.Contains([]string{"text", "json", "sarif", "github"}, s.format):
		return fmt.Errorf("unknown format %q", s.format)
	case !s.fix && (s.write || s.options != rules.FixOptions{}):
		return errors.New("-w, --unsafe and --typecheck need --fix")
	case s.fix && !s.write && s.format != "text":
		return errors.New("--fix prints a diff, so it takes --format only with -w")
	case s.write && slices.Contains(paths, workspace.StdinPath):
		return errWriteStdin
	default:
		return nil
	}
}

// loadRules reads some rule files, or else those of the project that holds the working folder.
func (a *app) loadRules(paths []string) (*rules.Set, error) {
	loader := rules.Loader{Languages: a.workspace.Languages, Grammar: lang.Load}
	if len(paths) == 0 {
		folder, err := os.Getwd()
		if err != nil {
			return nil, err
		}
		if loader.Root = rules.ProjectOf(folder); loader.Root == "" {
			return nil, fmt.Errorf("there is no %s in this folder or above it, and no rule file was named", rules.Folder)
		}
		root, _ := filepath.Rel(folder, loader.Root) // both are absolute
		paths = []string{filepath.Join(root, rules.Folder)}
	}
	return loader.Load(paths...)
}

func (s *scanRun) run(paths []string) (err error) {
	if s.set, err = s.loadRules(s.rulePaths); err != nil {
		return err
	}
	s.workspace.Languages = s.set.WithLanguages(s.workspace.Languages)
	walk := s.workspace.Walk(paths...).Only(s.set.Takes)
	if s.options.Typecheck || s.write && slices.ContainsFunc(s.set.Rules, (*rules.Rule).NeedsTypes) {
		err = s.fixWithTypes(walk)
	} else {
		err = s.eachFile(walk, s.scanFile)
	}
	if err != nil {
		return err
	}
	if walk.Files == 0 && s.status != failure {
		return fmt.Errorf("%s: there is no file in a language of the rules", strings.Join(paths, ", "))
	}
	if s.fix {
		s.summarize()
	}
	fmt.Fprintf(s.stderr, "%s in %s\n",
		counted(s.total.findings, "finding", "findings"), counted(walk.Files, "file", "files"))
	if s.format == "sarif" {
		return s.sarif.write(s.stdout, s.set, s.status != failure)
	}
	return nil
}

func (s *scanRun) scanFile(f *workspace.File, r *report) {
	found := s.find(f, r)
	if s.fix && r.status != failure && slices.ContainsFunc(found, hasFix) {
		s.fixed(f, s.set.Fix(f, found, s.options), r)
	} else {
		s.show(f, found, r)
	}
}

func hasFix(f rules.Finding) bool { return f.Rule.HasFix() }

// find reports whatever may hide a finding.
func (s *scanRun) find(f *workspace.File, r *report) []rules.Finding {
	if !s.set.Takes(f.Language) {
		return nil
	}
	found, err := s.set.Scan(f)
	if mistakes := f.SyntaxErrors(); mistakes.Len() > 0 {
		r.stderr.WriteString(mistakes.First().Show(s.stderr.colour))
		err = errors.New("findings may be missed, and nothing is fixed, because it has syntax errors")
	}
	if err != nil {
		r.fail(fmt.Errorf("%s: %w", f.Name(), err))
	}
	return found
}

// fixed puts out a file's fixes, and then the findings that are left, at their places in the file as it is on disk.
func (s *scanRun) fixed(old *workspace.File, result workspace.Result, r *report) {
	if !s.file(result, r) {
		s.show(old, s.find(old, r), r)
		return
	}
	left := s.find(result.File, r)
	if s.write {
		s.show(result.File, left, r)
		return
	}
	before := textdiff.Before(textdiff.Edits(0, old.Text, result.File.Text))
	for i := range left {
		left[i].Span = before(left[i].Span)
	}
	s.show(old, left, r)
}

// fixWithTypes plans the fixes of all files before it puts out any, since a package that is half written does not load.
func (s *scanRun) fixWithTypes(walk *workspace.Walk) error {
	type planned struct {
		result workspace.Result
		report *report // for a file that has nothing to fix
	}
	var plan workspace.Plan
	for p, err := range workspace.Map(walk, func(f *workspace.File) (planned, error) {
		r := &report{}
		found := s.find(f, r)
		if r.status != failure && slices.ContainsFunc(found, hasFix) {
			return planned{result: s.set.Fix(f, found, s.options)}, nil
		}
		s.show(f, found, r)
		return planned{report: r}, nil
	}) {
		if err != nil {
			p.report = new(report)
			p.report.fail(err)
		}
		if p.report == nil {
			plan.Results = append(plan.Results, p.result)
		} else if err := s.print(p.report); err != nil {
			return err
		}
	}
	if s.options.Typecheck {
		if err := plan.Typecheck(); err != nil {
			return err
		}
	}
	return s.printPlan(plan, walk, func(result workspace.Result, r *report) { s.fixed(result.Old(), result, r) })
}
