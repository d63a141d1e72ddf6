const show = (...values) => console.log(JSON.stringify(values));
const attempt = (run) => { try { show(run()); } catch (error) { show(error.name, error.message); } };
const range = (length) => Array.from({ length }, (_, i) => i);

const observed = range(12);
const methods = Object.create(Array.prototype);
Object.setPrototypeOf(observed, methods);
Object.defineProperty(observed, 'hidden', { value: 1 });
observed.shown = 2;
show(observed.splice(1, 2, 'a'), observed.unshift('x', 'y'), observed.splice(-12, 0, 1.5), observed);
show(Object.getPrototypeOf(observed) === methods, Object.getOwnPropertyNames(observed).slice(-3), Object.keys(observed).length);

class List extends Array {}
show(List.from(range(20)).splice(0, 1) instanceof List, List.from(range(3)).slice(1) instanceof List);
for (const lock of [Object.freeze, Object.seal, Object.preventExtensions]) {
  try { lock(range(20)).unshift(1); } catch (error) { show(error.name); }
}
show([NaN].indexOf(NaN), [NaN].includes(NaN), [0].indexOf(-0), [1, 2, 1].indexOf(1, -1), [,].includes(), [,].indexOf());
show(range(5).slice(-2), range(5).slice(3, 1), range(5).slice('1', 2.5), Object.keys([1, , 3].slice()));

const cyclic = [1, [2]];
cyclic[1].push(cyclic);
show(cyclic.join('-'), [null, undefined, 'é', '你'].join());
attempt(() => cyclic.flat(Infinity));
attempt(() => 'x'.repeat(2 ** 30));
attempt(() => 'x'.repeat(-1));
attempt(() => 'x'.padEnd(2 ** 30));
attempt(() => new Array(2 ** 30).join('ab'));
attempt(() => Math.max.apply(null, { length: 2 ** 24 }));
attempt(() => ['你é'.repeat(2), 'é'.repeat(2.5), 'a'.padStart(3, '你'), Math.max.apply(null, [1, 2])]);

const shrinking = range(4);
const mapped = shrinking.map((item, index) => (shrinking.pop(), item + index));
show(mapped, Object.keys(mapped), range(4).filter(function (item) { return item > this.floor; }, { floor: 1 }), List.of(1).map(String) instanceof List);
show([1].concat([2, [3]], 4, { a: 1 }), Object.keys([1].concat([, 2])), [1].concat({ length: 1, 0: 'a', [Symbol.isConcatSpreadable]: true }, new Proxy([5], {})));
