const f = <T,>(x: T) => <A<T> x={x} />;
