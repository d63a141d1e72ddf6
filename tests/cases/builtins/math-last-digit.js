// A checksum of the bits of each function's results, which V8 gives alike on every machine.
const view = new DataView(new ArrayBuffer(8));
for (const name of ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'exp', 'expm1', 'log2', 'atanh']) {
  let sum = 0;
  for (let i = -600; i <= 600; i++) {
    for (const x of [i / 601, i / 7.7, (i * Math.PI) / 12, i * 1234.5678]) {
      view.setFloat64(0, Math[name](x, 1.37) || 0);
      sum = (Math.imul(sum, 31) + (view.getInt32(0) ^ view.getInt32(4))) | 0;
    }
  }
  console.log(`${name} ${sum}`);
}
console.log([Math.sin(-0), Math.cos(-0), Math.sin(NaN), Math.cos(Infinity)].map(x => `${1 / x}`).join());
