const assert = require('assert')
const cycle = () => { const a = {}; a.self = a; return a }
const fail = () => { throw Object.assign(new TypeError('bad thing'), { code: 1 }) }
const checks = {
  ok: [[1], [0]],
  equal: [[1, '1'], [1, 2], [NaN, NaN]],
  strictEqual: [[1, '1'], [0, -0]],
  notStrictEqual: [[1, 1], [{}, {}]],
  deepEqual: [[{ a: [1] }, { a: ['1'] }], [[], {}], [new Date(1), new Date(2)], [{ a: undefined }, { b: undefined }]],
  deepStrictEqual: [[cycle(), cycle()], [{ a: 1 }, { a: '1' }], [new Set([[1], 2]), new Set([2, [1]])], [/a/, /b/],
    [new Map([[1, 2]]), new Map([[1, 3]])], [Object.create(null), {}], [new Error('a'), new Error('b')]],
  match: [['abc', /b/], ['abc', /d/]],
  throws: [[fail], [() => {}], [fail, TypeError], [fail, RangeError], [fail, /bad/], [fail, { code: 2 }], [fail, e => e.code === 1]],
}
for (const [name, cases] of Object.entries(checks)) {
  console.log(name, cases.map(args => { try { assert[name](...args); return 'holds' } catch (e) { return e.code } }).join())
}
try { assert.strict.equal(1, '1', 'mine') } catch (e) { console.log(e instanceof assert.AssertionError, e.name, e.message.split('\n')[0], e.operator) }
assert.rejects(async () => fail(), /bad/).then(() => assert.rejects(Promise.resolve())).catch(e => console.log(e.message))
