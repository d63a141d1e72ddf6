Error.stackTraceLimit = 0;
class Point { constructor() { this.x = 1; } }
class Line extends Point {}
class HttpError extends Error { status = 404; }
const circle = { name: 'circle' };
circle.inner = { circle };
const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));
console.log(-0, 1n, Symbol('s'), null, undefined, 'bare', ['it\'s', 'a"b\'', 'a"b\'`', '\n\x01\\'], [], {}, [[]], [, 1, , , 2, ,]);
console.log({ a: { b: { c: { d: 1 }, e: [1], f: new Point(), g: {} } }, 'odd-key': 1, $: 2, 3: 4, [Symbol('k')]: 5 });
console.log(new Line(), Line, Point, class {}, () => {}, async function named() {}, function* items() {}, Object.assign(() => {}, { a: 1 }));
console.log(new Map([['a', { b: 1 }]]), new Set([1, 'a']), new Map(), new WeakSet(), Promise.resolve(1), new Promise(() => {}));
console.log(new Date(0), new Date(NaN), /a\//g, Object(1), Object('s'), Object.create(null), Object.assign([1], { extra: true }));
console.log({ get a() {}, set b(v) {}, get c() {}, set c(v) {} }, circle, (function () { return arguments; })(1), Math.max);
console.log(new Uint8Array(3), new ArrayBuffer(2), new Proxy({ a: [1] }, {}), { [Symbol.for('nodejs.util.inspect.custom')]: () => 'custom' });
console.log(new HttpError('gone'), { nested: new TypeError('t', { cause: 1 }) });
console.log(range(7), range(30), range(120), range(26, (i) => 'word'.repeat((i % 3) + 1)), range(7, (i) => ({ i })));
console.log({ text: 'a long line of text that goes on\n'.repeat(3), wide: range(3, () => 'x'.repeat(22)) });
for (const size of [56, 57, 58, 59, 60]) console.log({ a: 'x'.repeat(size), b: 1 });
console.log('%s|%s|%s|%d|%i|%f|%j|%O|%c|%%|%x|%s', 'a', { a: { b: 1 } }, { toString: () => 'own' }, '1.5', 2.9, '3.5x', { a: 1 }, [1], 'color: red');
console.log('100%', '%s', 1);
console.group('group');
console.log('two\nlines');
console.count();
console.count();
console.countReset();
console.count();
console.groupEnd();
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null });
console.table([{ a: 1, b: '你好' }, { a: [1, 2], c: { x: 1, y: 2, z: 3 } }, 7]);
console.table({ first: { a: 1, b: 2 } }, ['b']);
console.table(new Map([['k', 1]]));
