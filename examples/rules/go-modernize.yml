# Newer forms of the standard library and the language. Each rule waits for the Go that it needs.

id: ioutil-read-all
language: go
severity: warning
message: ioutil.ReadAll is deprecated; use io.ReadAll
minVersion: "1.16"
rule:
  pattern: ioutil.ReadAll
fix: io.ReadAll
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.ReadAll
      fixed: |
        package p

        import "io"

        var _ = io.ReadAll
---
id: ioutil-nop-closer
language: go
severity: warning
message: ioutil.NopCloser is deprecated; use io.NopCloser
minVersion: "1.16"
rule:
  pattern: ioutil.NopCloser
fix: io.NopCloser
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.NopCloser
      fixed: |
        package p

        import "io"

        var _ = io.NopCloser
---
id: ioutil-discard
language: go
severity: warning
message: ioutil.Discard is deprecated; use io.Discard
minVersion: "1.16"
rule:
  pattern: ioutil.Discard
fix: io.Discard
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.Discard
      fixed: |
        package p

        import "io"

        var _ = io.Discard
---
id: ioutil-read-file
language: go
severity: warning
message: ioutil.ReadFile is deprecated; use os.ReadFile
minVersion: "1.16"
rule:
  pattern: ioutil.ReadFile
fix: os.ReadFile
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.ReadFile
      fixed: |
        package p

        import "os"

        var _ = os.ReadFile
---
id: ioutil-write-file
language: go
severity: warning
message: ioutil.WriteFile is deprecated; use os.WriteFile
minVersion: "1.16"
rule:
  pattern: ioutil.WriteFile
fix: os.WriteFile
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.WriteFile
      fixed: |
        package p

        import "os"

        var _ = os.WriteFile
---
id: ioutil-temp-dir
language: go
severity: warning
message: ioutil.TempDir is deprecated; use os.MkdirTemp
minVersion: "1.16"
rule:
  pattern: ioutil.TempDir
fix: os.MkdirTemp
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.TempDir
      fixed: |
        package p

        import "os"

        var _ = os.MkdirTemp
---
id: ioutil-temp-file
language: go
severity: warning
message: ioutil.TempFile is deprecated; use os.CreateTemp
minVersion: "1.16"
rule:
  pattern: ioutil.TempFile
fix: os.CreateTemp
tests:
  invalid:
    - code: |
        package p

        import "io/ioutil"

        var _ = ioutil.TempFile
      fixed: |
        package p

        import "os"

        var _ = os.CreateTemp
---
id: ioutil-read-dir
language: go
severity: warning
message: ioutil.ReadDir is deprecated; use os.ReadDir
note: It returns entries of another type, so the change is yours to make.
minVersion: "1.16"
rule:
  pattern: ioutil.ReadDir
tests:
  invalid:
    - |
      package p

      import "io/ioutil"

      var _ = ioutil.ReadDir
---
id: slices-sort
language: go
severity: warning
message: use slices.Sort
minVersion: "1.21"
rule:
  any:
    - pattern: sort.Strings($S)
    - pattern: sort.Ints($S)
fix: slices.Sort($S)
tests:
  invalid:
    - code: |
        package p

        import "sort"

        func f(s []int) { sort.Ints(s) }
      fixed: |
        package p

        import "slices"

        func f(s []int) { slices.Sort(s) }
---
id: slices-contains
language: go
severity: warning
message: use slices.Contains
minVersion: "1.21"
rule:
  pattern: |
    for _, $E := range $S {
      if $E == $X {
        return true
      }
    }
    return false
  inside:
    stopBy: {any: [{kind: FuncDecl}, {kind: FuncLit}]}
    any: [{pattern: "func $_($$$) bool { $$$ }"}, {pattern: "func ($$$) $_($$$) bool { $$$ }"}, {pattern: "func($$$) bool { $$$ }"}]
constraints:
  # Only types tell a slice from a map, and the value must be the same in each turn.
  S:
    any: [{type: "[]string"}, {type: "[]int"}]
  X:
    any: [{kind: Ident}, {kind: StringLit}, {kind: IntLit}]
    not: {uses: $E}
    all:
      - any: [{type: string}, {type: int}]
fix: return slices.Contains($S, $X)
tests:
  valid:
    - |
      package p

      func has(m map[int]string, x string) bool {
      	for _, e := range m {
      		if e == x {
      			return true
      		}
      	}
      	return false
      }
  invalid:
    - code: |
        package p

        func has(s []string, x string) bool {
        	for _, e := range s {
        		if e == x {
        			return true
        		}
        	}
        	return false
        }
      fixed: |
        package p

        import "slices"

        func has(s []string, x string) bool {
        	return slices.Contains(s, x)
        }
---
id: min-builtin
language: go
severity: warning
message: use the builtin min
minVersion: "1.21"
rule:
  any:
    - pattern: if $A > $B { $A = $B }
    - pattern: if $B < $A { $A = $B }
constraints:
  # With floats, a NaN would give another result.
  A:
    kind: Ident
    any: [{type: int}, {type: int64}, {type: uint64}, {type: time.Duration}]
  # The old form may work it out twice.
  B:
    not: {any: [{matches: call}, {has: {matches: call, stopBy: end}}]}
utils:
  call: {kind: CallExpr, not: {regex: '^(len|cap)\('}}
fix: $A = min($A, $B)
tests:
  valid:
    - |
      package p

      func f(a, b float64) float64 {
      	if a > b {
      		a = b
      	}
      	return a
      }
  invalid:
    - code: |
        package p

        func f(a, b int) int {
        	if a > b {
        		a = b
        	}
        	return a
        }
      fixed: |
        package p

        func f(a, b int) int {
        	a = min(a, b)
        	return a
        }
---
id: max-builtin
language: go
severity: warning
message: use the builtin max
minVersion: "1.21"
rule:
  any:
    - pattern: if $A < $B { $A = $B }
    - pattern: if $B > $A { $A = $B }
constraints:
  # With floats, a NaN would give another result.
  A:
    kind: Ident
    any: [{type: int}, {type: int64}, {type: uint64}, {type: time.Duration}]
  # The old form may work it out twice.
  B:
    not: {any: [{matches: call}, {has: {matches: call, stopBy: end}}]}
utils:
  call: {kind: CallExpr, not: {regex: '^(len|cap)\('}}
fix: $A = max($A, $B)
tests:
  valid:
    - |
      package p

      func f(a, b float64) float64 {
      	if a < b {
      		a = b
      	}
      	return a
      }
  invalid:
    - code: |
        package p

        func f(a, b int) int {
        	if a < b {
        		a = b
        	}
        	return a
        }
      fixed: |
        package p

        func f(a, b int) int {
        	a = max(a, b)
        	return a
        }
---
id: range-int
language: go
severity: warning
message: range over the integer
minVersion: "1.22"
rule:
  pattern: for $I := 0; $I < $N; $I++ { $$$BODY }
  not:
    has:
      field: body
      stopBy: end
      pattern: $I
      matches: changed
constraints:
  # range reads its bound once, so that must be a number, or a local variable that never changes.
  N:
    any:
      - kind: IntLit
      - kind: Ident
        inside:
          kind: FuncDecl
          stopBy: end
          not: {has: {pattern: $N, matches: changed, stopBy: end}}
        any:
          - inside: {kind: FuncDecl, stopBy: end, has: {field: params, stopBy: end, pattern: $N, inside: {field: names, kind: Param}}}
          - inside: {stopBy: end, follows: {pattern: $N := $_, stopBy: end}}
  BODY:
    uses: $I
utils:
  changed:
    any:
      - inside: {field: left, kind: AssignStmt, not: {pattern: "$_ := $_"}}
      - inside: {field: variables, kind: RangeStmt}
      - inside: {any: [{kind: IncDecStmt}, {kind: UnaryExpr, regex: ^&}, {pattern: ($_)}]}
fix: for $I := range $N { $$$BODY }
tests:
  valid:
    - |
      package p

      func f() {
      	for i := 0; i < 9; i++ {
      		i += 2
      	}
      }
  invalid:
    - code: |
        package p

        func f() {
        	for i := 0; i < 9; i++ {
        		print(i)
        	}
        }
      fixed: |
        package p

        func f() {
        	for i := range 9 {
        		print(i)
        	}
        }
---
id: range-count
language: go
severity: warning
message: range over the integer
minVersion: "1.22"
rule:
  pattern: for $I := 0; $I < $N; $I++ { $$$BODY }
constraints:
  # range reads its bound once, so that must be a number, or a local variable that never changes.
  N:
    any:
      - kind: IntLit
      - kind: Ident
        inside:
          kind: FuncDecl
          stopBy: end
          not: {has: {pattern: $N, matches: changed, stopBy: end}}
        any:
          - inside: {kind: FuncDecl, stopBy: end, has: {field: params, stopBy: end, pattern: $N, inside: {field: names, kind: Param}}}
          - inside: {stopBy: end, follows: {pattern: $N := $_, stopBy: end}}
  BODY:
    not: {uses: $I}
utils:
  changed:
    any:
      - inside: {field: left, kind: AssignStmt, not: {pattern: "$_ := $_"}}
      - inside: {field: variables, kind: RangeStmt}
      - inside: {any: [{kind: IncDecStmt}, {kind: UnaryExpr, regex: ^&}, {pattern: ($_)}]}
fix: for range $N { $$$BODY }
tests:
  valid:
    - |
      package p

      var global int

      func f(n int) {
      	for i := 0; i < n; i++ {
      		n--
      	}
      	for i := 0; i < global; i++ {
      		f(0)
      	}
      	{
      		global := 1
      		_ = global
      	}
      }
  invalid:
    - code: |
        package p

        func f(n int) {
        	for i := 0; i < n; i++ {
        		print()
        	}
        }
      fixed: |
        package p

        func f(n int) {
        	for range n {
        		print()
        	}
        }
