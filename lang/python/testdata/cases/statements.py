from . import a as b
@c
async def f[T](x, /, *y: T) -> T:
    if x: return; pass
    else:
        with (a as b, c): x = y = 1
match match:
    case [1, *_] | A(k=v) if v: ...
