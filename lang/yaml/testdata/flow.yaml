list: [1, a b, "c":d, {e: f, g}, ? h, !!str , http://x,]
map: {
  "a":[], # note
  b
   c: &x y,
}
