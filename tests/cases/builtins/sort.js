// The digest covers every comparison, in order, so it only matches V8's own algorithm.
let seed = 7;
const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
const shapes = {
  random: () => Math.floor(random() * 50),
  runs: (i) => (i % 97) * 3 + (i % 400 > 200 ? 300 : 0),
  falling: (i) => -i + Math.floor(random() * 1.1),
  blocks: (i) => ((Math.floor(i / 20) * 7) % 23) * 100 + (i % 20),
};
const comparators = {
  proper: (a, b) => a - b,
  neverEqual: (a, b) => (a > b ? 1 : -1),
  boolean: (a, b) => a > b,
  coin: () => random() - 0.5,
  lopsided: () => random() - 0.9,
};
for (const [shape, make] of Object.entries(shapes)) {
  for (const [name, compare] of Object.entries(comparators)) {
    let digest = 0;
    const add = (n) => (digest = (digest * 31 + n) % 1000003);
    for (const length of [0, 1, 2, 9, 63, 64, 65, 200, 1100]) {
      const rows = Array.from({ length }, (_, i) => ({ i, key: make(i) }));
      rows.sort((a, b) => (add(a.i), add(b.i), compare(a.key, b.key))).forEach((row) => add(row.i));
    }
    console.log(`${shape} ${name} ${digest}`);
  }
}
const holes = [10, undefined, , 9, 'a', null, , 1].sort();
console.log(JSON.stringify([holes, Object.keys(holes), [3, 20, 1].toSorted(), [...Int8Array.of(1, 3, 2).sort((a, b) => b - a)]]));
