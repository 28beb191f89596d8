import a, { b as c } from 'm';

@Component({ selector: "x" })
export class Box<T> extends Base {
  @Input() size = 1;
  @Watch('size') grow(@Inject(K) by: number, ...rest: T[]): void {
    const [, second, , fourth = 2] = rest
    this.size = this.size + by;
    if (!second) return;
    items.forEach((item) => log(`${item}`, 'a', "a"), this);
  }
}
type Pair = { left: string; right?: number, };
