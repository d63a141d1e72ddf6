const show = (...values) => console.log(JSON.stringify(values));
function exits(kind) {
  const seen = [];
  outer: for (let i = 0; i < 2; i++) {
    for (let j = 0; j < 2; j++) {
      try { try { try {
        if (kind === 0) continue; else if (kind === 1) break; else if (kind === 2) continue outer
        if (kind === 3) break outer
        if (kind === 4) return seen
        if (kind === 5) return
        switch (kind) { case 6: break }
      } finally { seen.push('a') } } catch (e) { return e } finally { seen.push('b') } } finally { seen.push(i + '' + j) }
      seen.push('end');
    }
  }
  return seen.join();
}
for (let kind = 0; kind < 7; kind++) show(exits(kind));
function redeclared(a, { b }, c = 1) { var a, d = a; var { b, e } = { b: b + 1, e: 5 }; for (var c of [7]); return [a, b, c, d, e] }
show(redeclared(1, { b: 2 }), typeof e);
function cases(k) { switch (k) { case 0: const y = 1; case 1: return y } }
try { show(cases(0)); cases(1) } catch (e) { show(e.name) }
function operands(a) {
  let n = '5', m = n++
  a < (a = 9) && show('less')
  a += a++
  let x = 0, low = -2147483648
  x /= -1; low %= -1
  return [a, m, n, Object.is(x, -0), Object.is(low, -0), 7 % -a, 6 / -2];
}
show(operands(1));
const fresh = () => { return/a"\/b/g };
fresh().exec('a"/b');
show(fresh() !== fresh(), fresh().lastIndex, fresh().flags, fresh().test('a"/b'), Object.keys(fresh()));
