type Head<T> = T extends [infer H extends string, ...rest: unknown[]] ? H : never;
type Keys<T> = { readonly [K in keyof T as `get${K & string}`]-?: T[K] };
abstract class Shape<in out T> extends Base<T> implements Drawn {
  constructor(private readonly sides: number, @inject() options?: Options) { super(); }
  abstract area(): number;
  static accessor count = 0;
}
const pick = a ? (b) => ({ b }) : c => (<T>c).d! satisfies E<F<G>>;
