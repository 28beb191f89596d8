# From unittest's assertions to pytest's. One with a message, or with arguments by name, stays.

id: assert-equal
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertEqual($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A == $B
tests:
  valid:
    - |
      self.assertEqual(first=1, second=2)
  invalid:
    - code: |
        self.assertEqual(a or b, c)
      fixed: |
        assert (a or b) == c
---
id: assert-not-equal
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertNotEqual($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A != $B
tests:
  invalid:
    - code: |
        self.assertNotEqual(a or b, c)
      fixed: |
        assert (a or b) != c
---
id: assert-is
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertIs($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A is $B
tests:
  invalid:
    - code: |
        self.assertIs(a or b, c)
      fixed: |
        assert (a or b) is c
---
id: assert-is-not
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertIsNot($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A is not $B
tests:
  invalid:
    - code: |
        self.assertIsNot(a or b, c)
      fixed: |
        assert (a or b) is not c
---
id: assert-in
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertIn($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A in $B
tests:
  invalid:
    - code: |
        self.assertIn(a or b, c)
      fixed: |
        assert (a or b) in c
---
id: assert-not-in
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertNotIn($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A not in $B
tests:
  invalid:
    - code: |
        self.assertNotIn(a or b, c)
      fixed: |
        assert (a or b) not in c
---
id: assert-less
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertLess($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A < $B
tests:
  invalid:
    - code: |
        self.assertLess(a or b, c)
      fixed: |
        assert (a or b) < c
---
id: assert-less-equal
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertLessEqual($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A <= $B
tests:
  invalid:
    - code: |
        self.assertLessEqual(a or b, c)
      fixed: |
        assert (a or b) <= c
---
id: assert-greater
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertGreater($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A > $B
tests:
  invalid:
    - code: |
        self.assertGreater(a or b, c)
      fixed: |
        assert (a or b) > c
---
id: assert-greater-equal
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertGreaterEqual($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert $A >= $B
tests:
  invalid:
    - code: |
        self.assertGreaterEqual(a or b, c)
      fixed: |
        assert (a or b) >= c
---
id: assert-true
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertTrue($A)
constraints:
  A: {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
fix: assert $A
tests:
  valid:
    - |
      self.assertTrue(*a)
  invalid:
    - code: |
        self.assertTrue(a)
      fixed: |
        assert a
---
id: assert-false
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertFalse($A)
constraints:
  A: {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
fix: assert not $A
tests:
  invalid:
    - code: |
        self.assertFalse(a or b)
      fixed: |
        assert not (a or b)
---
id: assert-none
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertIsNone($A)
constraints:
  A: {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
fix: assert $A is None
tests:
  invalid:
    - code: |
        self.assertIsNone(a)
      fixed: |
        assert a is None
---
id: assert-not-none
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertIsNotNone($A)
constraints:
  A: {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
fix: assert $A is not None
tests:
  invalid:
    - code: |
        self.assertIsNotNone(a)
      fixed: |
        assert a is not None
---
id: assert-instance
language: python
severity: warning
message: use a plain assert
rule:
  pattern: self.assertIsInstance($A, $B)
constraints:
  A: &positional {not: {any: [{kind: Keyword}, {kind: Starred}, {kind: DoubleStarred}]}}
  B: *positional
fix: assert isinstance($A, $B)
tests:
  invalid:
    - code: |
        self.assertIsInstance(a, int)
      fixed: |
        assert isinstance(a, int)
---
id: assert-raises
language: python
severity: warning
message: use pytest.raises
imports: [pytest]
rule:
  pattern: |
    with self.assertRaises($E):
        $$$BODY
fix: |
  with pytest.raises($E):
      $$$BODY
tests:
  valid:
    - |
      with self.assertRaises(E) as caught:
          f()
  invalid:
    - code: |
        with self.assertRaises(E):
            f()
      fixed: |
        import pytest

        with pytest.raises(E):
            f()
