# From github.com/pkg/errors to the standard library. First upgrade it to v0.9.1, whose errors work with errors.Is.
#
# The new errors have no stack trace, and errors.Cause does not look into them. So a comparison with Cause becomes Is, and
# each other Cause is an error that is yours to change before you commit.

id: pkg-errors-wrap
language: go
severity: warning
message: use fmt.Errorf with %w
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.Wrap($E, $TEXT)
  matches: not-nil
utils:
  # The call is in the body of "if E != nil", which nowhere else changes E.
  not-nil:
    inside:
      kind: IfStmt
      field: body
      stopBy: {kind: FuncLit}
      has: {field: condition, any: [{pattern: $E != nil}, {pattern: $E != nil && $_}]}
      not: {has: {field: body, stopBy: end, pattern: $E, matches: changed}}
    not: {matches: hidden-change}
  # A closure assigns to E, and something is called before this.
  hidden-change:
    inside:
      kind: FuncDecl
      stopBy: end
      has: {kind: FuncLit, stopBy: end, has: {kind: AssignStmt, stopBy: end, pattern: $E = $_}}
    not: {inside: {kind: ReturnStmt, nthChild: 1, inside: {kind: BlockStmt, inside: {kind: IfStmt, has: {field: condition, pattern: $E != nil}}}}}
  changed:
    any:
      - inside: {field: left, kind: AssignStmt, not: {pattern: '$E = $_.$_($E, $$$)', regex: '\.Wrapf?\('}}
      - inside: {field: names, any: [{kind: VarSpec}, {kind: ConstSpec}]}
      - inside: {field: variables, kind: RangeStmt}
      - inside: {kind: UnaryExpr, regex: ^&}
constraints:
  E: {kind: Ident}
  TEXT: {kind: StringLit}
transform:
  PLAIN: unquote($TEXT)
  ESCAPED: replace($PLAIN, replace=%, by=%%)
  FORMAT:
    quote: {source: $ESCAPED, suffix: ": %w"}
fix: fmt.Errorf($FORMAT, $E)
tests:
  valid:
    - |
      package p

      import "github.com/pkg/errors"

      func f(err error) error { return errors.Wrap(err, "x") }
    - |
      package p

      import "github.com/pkg/errors"

      func f(err error, retry func() error) error {
      	if err != nil {
      		err = retry()
      		return errors.Wrap(err, "x")
      	} else {
      		return errors.Wrap(err, "y")
      	}
      }
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        func f(err error) error {
        	if err != nil {
        		println()
        		return errors.Wrap(err, "100% of it")
        	}
        	return nil
        }
      fixed: |
        package p

        import "fmt"

        func f(err error) error {
        	if err != nil {
        		println()
        		return fmt.Errorf("100%% of it: %w", err)
        	}
        	return nil
        }
---
id: pkg-errors-wrapf
language: go
severity: warning
message: use fmt.Errorf with %w
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.Wrapf($E, $TEXT, $$$ARGS)
  matches: not-nil
utils:
  # The call is in the body of "if E != nil", which nowhere else changes E.
  not-nil:
    inside:
      kind: IfStmt
      field: body
      stopBy: {kind: FuncLit}
      has: {field: condition, any: [{pattern: $E != nil}, {pattern: $E != nil && $_}]}
      not: {has: {field: body, stopBy: end, pattern: $E, matches: changed}}
    not: {matches: hidden-change}
  # A closure assigns to E, and something is called before this.
  hidden-change:
    inside:
      kind: FuncDecl
      stopBy: end
      has: {kind: FuncLit, stopBy: end, has: {kind: AssignStmt, stopBy: end, pattern: $E = $_}}
    not: {inside: {kind: ReturnStmt, nthChild: 1, inside: {kind: BlockStmt, inside: {kind: IfStmt, has: {field: condition, pattern: $E != nil}}}}}
  changed:
    any:
      - inside: {field: left, kind: AssignStmt, not: {pattern: '$E = $_.$_($E, $$$)', regex: '\.Wrapf?\('}}
      - inside: {field: names, any: [{kind: VarSpec}, {kind: ConstSpec}]}
      - inside: {field: variables, kind: RangeStmt}
      - inside: {kind: UnaryExpr, regex: ^&}
constraints:
  E: {kind: Ident}
  TEXT:
    kind: StringLit
    not: {regex: '%[^a-zA-Z]*\['} # after a verb with an index, %w would take another argument
transform:
  PLAIN: unquote($TEXT)
  FORMAT:
    quote: {source: $PLAIN, suffix: ": %w"}
fix: fmt.Errorf($FORMAT, $$$ARGS, $E)
tests:
  valid:
    - |
      package p

      import "github.com/pkg/errors"

      func f(err error) error {
      	if err != nil {
      		return errors.Wrapf(err, "%[1]d", 1)
      	}
      	return nil
      }
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        func f(err error) error {
        	if err != nil {
        		return errors.Wrapf(err, "line %d", 1)
        	}
        	return nil
        }
      fixed: |
        package p

        import "fmt"

        func f(err error) error {
        	if err != nil {
        		return fmt.Errorf("line %d: %w", 1, err)
        	}
        	return nil
        }
---
id: pkg-errors-errorf
language: go
severity: warning
message: use fmt.Errorf
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.Errorf($$$ARGS)
fix: fmt.Errorf($$$ARGS)
tests:
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        var _ = errors.Errorf("%d", 1)
      fixed: |
        package p

        import "fmt"

        var _ = fmt.Errorf("%d", 1)
---
id: pkg-errors-same
language: go
severity: warning
message: the standard package errors has $F too
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.$F($$$ARGS)
constraints:
  F: {regex: ^(New|Is|As|Unwrap)$}
fix: errors.$F($$$ARGS)
tests:
  valid:
    - |
      package p

      import "errors"

      var _ = errors.New("x")
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        var _ = errors.New("x")
      fixed: |
        package p

        import "errors"

        var _ = errors.New("x")
---
id: pkg-errors-is
language: go
severity: error
message: use errors.Is, since Cause does not look into what fmt.Errorf wraps
imports: [pkgerrors=github.com/pkg/errors]
rule:
  any:
    - pattern: pkgerrors.Cause($E) == $TARGET
    - pattern: $TARGET == pkgerrors.Cause($E)
fix: "pkgerrors.Is($E, $TARGET)"
tests:
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        func f(a, b error) bool { return errors.Cause(a) == b }
      fixed: |
        package p

        import "github.com/pkg/errors"

        func f(a, b error) bool { return errors.Is(a, b) }
---
id: pkg-errors-is-not
language: go
severity: error
message: use errors.Is, since Cause does not look into what fmt.Errorf wraps
imports: [pkgerrors=github.com/pkg/errors]
rule:
  any:
    - pattern: pkgerrors.Cause($E) != $TARGET
    - pattern: $TARGET != pkgerrors.Cause($E)
fix: "!pkgerrors.Is($E, $TARGET)"
tests:
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        func f(a, b error) bool { return errors.Cause(a) != b }
      fixed: |
        package p

        import "github.com/pkg/errors"

        func f(a, b error) bool { return !errors.Is(a, b) }
---
id: pkg-errors-cause
language: go
severity: error
message: errors.Cause does not look into what fmt.Errorf wraps; use errors.Is or errors.As
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.Cause
  not:
    inside: {kind: CallExpr, inside: {any: [{pattern: $_ == $_}, {pattern: $_ != $_}]}}
tests:
  invalid:
    - |
      package p

      import "github.com/pkg/errors"

      func f(err error) error { return errors.Cause(err) }
---
id: pkg-errors-by-hand
language: go
severity: info
message: errors.$F is from github.com/pkg/errors
note: Given nil it returns nil, and fmt.Errorf does not. So it is fixed only where the error is known not to be nil.
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.$F($$$)
constraints:
  F: {regex: ^(Wrapf?|WithMessagef?|WithStack)$}
tests:
  invalid:
    - |
      package p

      import "github.com/pkg/errors"

      func f(err error) error { return errors.Wrap(err, "x") }
