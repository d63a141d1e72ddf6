const words = n => range(n, i => 'word' + i).join(' ');

scale('string: append', 100_000, n => {
  let text = '';
  for (let i = 0; i < n; i++) text += 'a piece, ';
  return text.length;
});
scale('string: split, replace, match', 200_000, n => {
  const text = words(n);
  return [text.split(' '), text.split(/\s/), text.replace(/o/g, '0'), text.replaceAll('w', 'W'), [...text.matchAll(/\d+/g)]].map(it => it.length);
});
scale('string: scan', 100_000, n => {
  const text = words(n), pattern = /\w+ ?/y;
  let found = 0;
  while (pattern.exec(text)) found++;
  for (let at = 0; (at = text.indexOf(' ', at) + 1);) found += text.startsWith('w', at) + text.slice(at, at + 2).length + text[at].length;
  return found;
});
scale('string: consume from the front', 50_000, n => {
  let found = 0;
  for (let rest = words(n), match; (match = /^\w+ ?/.exec(rest)); rest = rest.substring(match[0].length)) found++;
  return found;
});
scale('array: sort, search, copy', 200_000, n => {
  const items = shuffle(range(n)).sort((a, b) => a - b);
  return [items.indexOf(n - 1), [...items, ...items].length, items.flatMap(i => [i, i]).length, new Set(items).size];
});
scale('array: shift', 100_000, n => {
  const queue = range(n, i => ({ i }));
  return range(n, () => queue.shift().i).length;
});
scale('object: add, list, delete', 10_000, n => {
  const object = {};
  range(n, i => object['k' + i] = i);
  return Object.keys(object).filter(key => delete object[key]).length;
});
scale('Map and Set: add, delete', 20_000, n => {
  const map = new Map(range(n, i => [i, i])), set = new Set(range(n));
  return range(n, i => map.delete(i) && set.delete(i)).length;
});
scale('WeakMap: add, read', 100_000, n => {
  const keys = range(n, () => ({})), map = new WeakMap(keys.map(key => [key, {}]));
  return keys.filter(key => map.get(key)).length;
});
scale('JSON: print, parse', 100_000, n => JSON.parse(JSON.stringify([range(n, i => ({ i })), keyed(n)], null, 2))[0].length);
scale('promises in a chain', 100_000, n => range(n).reduce(promise => promise.then(i => i + 1), Promise.resolve(0)));
scale('timers: set, clear', 100_000, n => new Promise(done => {
  range(n, i => setTimeout(() => {}, i % 50)).forEach((timer, i) => i % 2 && clearTimeout(timer));
  setTimeout(done, 60, n);
}));
scale('functions in a script', 10_000, n => new Function(range(n, i => `function f${i}(a) { return a.b + ${i}; }`).join('\n') + 'return f1({ b: 1 });')());
