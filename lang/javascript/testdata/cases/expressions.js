a / b / /c/g;
async (x = 1) => ({ x, ...y });
a?.b(`c${d}`) ?? new E;
<p k="v">
  one {two}
</p>;
