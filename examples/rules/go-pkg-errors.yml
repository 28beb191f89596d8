# From github.com/pkg/errors to the standard library. The new errors have no stack trace, and errors.Cause does not
# look into them, so change each Cause that is reported along with these fixes.

id: pkg-errors-wrap
language: go
severity: warning
message: use fmt.Errorf with %w
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.Wrap($E, $TEXT)
  # The error must be known not to be nil: this is the statement that the test leads to.
  inside:
    kind: ReturnStmt
    nthChild: 1
    inside:
      kind: BlockStmt
      inside:
        field: body
        kind: IfStmt
        has: {field: condition, pattern: $E != nil}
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
  invalid:
    - code: |
        package p

        import "github.com/pkg/errors"

        func f(err error) error {
        	if err != nil {
        		return errors.Wrap(err, "100% of it")
        	}
        	return nil
        }
      fixed: |
        package p

        import "fmt"

        func f(err error) error {
        	if err != nil {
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
  # The error must be known not to be nil: this is the statement that the test leads to.
  inside:
    kind: ReturnStmt
    nthChild: 1
    inside:
      kind: BlockStmt
      inside:
        field: body
        kind: IfStmt
        has: {field: condition, pattern: $E != nil}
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
id: pkg-errors-by-hand
language: go
severity: info
message: errors.$F has no safe rewrite here
note: Given nil it returns nil, and fmt.Errorf does not. Cause becomes errors.Is or errors.As.
imports: [pkgerrors=github.com/pkg/errors]
rule:
  pattern: pkgerrors.$F($$$)
constraints:
  F: {regex: ^(Wrapf?|WithMessagef?|WithStack|Cause)$}
tests:
  invalid:
    - |
      package p

      import "github.com/pkg/errors"

      func f(err error) error { return errors.Wrap(err, "x") }
