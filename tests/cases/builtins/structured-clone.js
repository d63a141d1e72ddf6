const shared = { n: 1 };
const value = { list: [shared, , shared], map: new Map([[shared, new Set([1n])]]), date: new Date(5), pattern: /a/gi,
  bytes: new Uint16Array([1, 2, 3]).subarray(1), error: new RangeError('far', { cause: 'why' }), boxed: Object('s'), instance: new (class A { x = 1 })() };
value.self = value;
const copy = structuredClone(value);
console.log([copy !== value, copy.self === copy, copy.list[0] === copy.list[2], copy.list[0] !== shared, copy.map.has(copy.list[0]),
  copy.error instanceof RangeError, copy.error.cause, copy.bytes.buffer !== value.bytes.buffer].join());
delete copy.error;
console.log(copy);
for (const bad of [() => 1, Symbol('s'), new WeakMap(), Promise.resolve()]) {
  try { structuredClone({ bad }); } catch (error) { console.log(error.name, error.message); }
}
