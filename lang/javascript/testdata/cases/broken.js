function f() {
  g(a, 1;
  return b;
}
