title: a: b
path: "C:\dir"
open: "never closed
list: [1, 2
key without colon
nested:
    a: 1
  b: 2
  c: 3
	tab: 1
both: &a &b x
- item
last: 1
