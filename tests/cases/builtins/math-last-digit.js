// A checksum of the bits of each function's results, which V8 gives alike on every machine.
const view = new DataView(new ArrayBuffer(8));
for (const name of ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'exp', 'expm1', 'log', 'log2', 'log10', 'tanh', 'atanh', 'hypot']) {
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
console.log([Math.hypot(41.198, 3), Math.hypot(), Math.hypot(NaN, 0), Math.hypot(NaN, Infinity), Math.hypot(1, 2, 3), Math.tanh(8.137876693223546e-11)].join());
console.log([1.722, 26.77289490903397, 1000, 0.001, 1, 0, -1, 5e-324].map(Math.log10).join());
