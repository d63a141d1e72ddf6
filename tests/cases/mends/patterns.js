const show = (...values) => console.log(JSON.stringify(values));
let a, b, c, rest, target = {};
({ a, b = 2, 'c-d': c, x: target.x = 9, ...rest } = { a: 1, 'c-d': 3, z: 4 });
show(a, b, c, target, rest);
({ n: { a }, m: [b], k: target.k, ...rest } = { n: { a: 5 }, m: [6], k: 7, z: 8 });
show(a, b, target, rest);
show((({ p, q = 2, r: { s } = { s: 3 }, 0: zero }) => [p, q, s, zero])({ p: 1, 0: 'z' }));
show((async ({ p = 1 } = {}) => p).length, (({ n: { m }, ["k"]: k = 2, ...others }) => [m, k, others])({ n: { m: 1 }, z: 3 }));
for (const { k, v: [w] } of [{ k: 1, v: [2] }]) show(k, w);
for ({ a, b = 4 } of [{ a: 3 }]) show(a, b);
try { throw new Error('thrown') } catch ({ message }) { show(message) }
const { __proto__ } = [];
show(__proto__ === Array.prototype, 1..toFixed(1), target?.x, target.none?.x.y, target
  // a comment
  .x);
({ __proto__: a } = []);
show(a === Array.prototype);
class Base { get v() { return 1 } m() { return 2 } }
class Child extends Base { #p = { q: 1 }; n() { super.w = 3; return [super.v, super.m(), this.w, this.#p.q++, this.#p.q] } }
show(new Child().n());
