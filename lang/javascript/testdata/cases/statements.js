import a, { b as c } from "d"
for await (const [x, , ...y] of z) break
export class A extends B { static #n = 1; get m() { return
  1 } }
