from a import (b, c as d,)
from e import *

@cached
@route("/x", methods=['GET'])
async def handle(request, *rest, limit=10, **options):
    total = total + 1
    a, b = b, a
    one = (a,)
    with (open(a) as f, lock):
        del a[1:], b.c
    for key, value in sorted(options.items(), key=lambda pair: pair[0]):
        if not key or value is None: continue
        print(f"{key!r:>10}", 'x' "y", [v for v in value if v], {**rest, "k": 1})
    return await request.json(), limit
