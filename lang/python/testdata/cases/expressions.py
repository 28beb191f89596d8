not a < b is not c
-a ** b if c else lambda d=1: d
f(*a, k=[x for x in y if x])[1:, ::2]
"a" f"{b!r:>{w}} {f"{c=}"}"
