type A<T> = T extends B<C<infer U>> ? U[] : keyof T;
f<T>(a < b, <T>c!);
a ? (b) : c => d;
