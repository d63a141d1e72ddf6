const attempt = (run) => { try { console.log(String(run())); } catch (error) { console.log(`${error.name}: ${error.message}`); } };
const texts = ['', ' ', '{', '[', '[1', '[1,', '[1,]', '[1 2]', '{"a"', '{"a" 1}', '{"a":1,"b" 1}', '{"a":1,}', '{"a":1 "b"}', '{a:1}',
  '01', '-', '1.', '1e', '-0', '1e400', '1.5E+2', '"a', '"\n"', '"\\x"', '"\\u12g4"', '"\\', 'tru', 'trux', 'nul1', '1 1', 'undefined',
  '[object Object]', '<!DOCTYPE html><html><head>', '[1, 2, 3, 4, 5, 6, oops, 7, 8, 9, 10]', '[1, 2, 3, 4, 5, 6, 7, 8, x]',
  '{"__proto__":1,"2":1,"a":{"a":[]},"a":null}', '"\\ud800\\u00e9\\/你\\b"', '12345678901234567890'];
for (const text of texts) attempt(() => JSON.stringify(JSON.parse(text)));
attempt(() => Object.is(JSON.parse('-0'), -0));
attempt(() => JSON.stringify(JSON.parse('{"a":[1,{"b":2}],"c":3}', (key, value) => (key === 'c' ? undefined : value === 2 ? key : value))));

const value = { a: [1, undefined, () => {}, NaN, [], {}], b: new Date(0), c: Object(1), d: Symbol(), e: '😀\ude00"\x01', f: { toJSON: (key) => key } };
for (const space of [undefined, 2, 20, '\t', 'abcdefghijklmno', Object(1)]) attempt(() => JSON.stringify(value, null, space));
attempt(() => JSON.stringify({ a: 1, 1: 2, c: { a: 3, d: 4 } }, ['c', 1, 'a', 'c']));
attempt(() => JSON.stringify({ a: 1, b: 'x' }, (key, item) => (typeof item === 'number' ? item + 1 : item)));
attempt(() => JSON.stringify(new Proxy([1, { a: 2 }], {})));
attempt(() => JSON.stringify(undefined));
attempt(() => JSON.stringify(1n));
const circle = { a: [{ b: { c: {} } }] };
circle.a[0].b.c.d = circle;
attempt(() => JSON.stringify(circle));
let deep = [];
for (let i = 0; i < 50000; i++) deep = [deep];
attempt(() => JSON.stringify(deep));
