// Each case is [holds, received, matcher, ...arguments]. It is run plainly and with `.not`: one must pass, and the
// other must fail with the message that Jest recorded.
class Animal { constructor() { this.legs = 4 } }
class Dog extends Animal {}
class Puppy extends Dog {}
const throwing = value => () => { throw value }
const cycle = () => { const node = { name: 'a' }; node.self = node; return node }
const element = html => Object.assign(document.createElement('div'), { innerHTML: html }).firstChild
const range = (length, changed = []) => Array.from({ length }, (_, i) => (changed.includes(i) ? -i : i))
const called = (...calls) => {
  const mock = jest.fn(value => { if (value === 'throw') throw new Error('no'); return value })
  calls.forEach(args => { try { mock(...args) } catch (_) {} })
  return mock
}
const key = Symbol('key')

const cases = [
  [true, 1, 'toBe', 1], [true, NaN, 'toBe', NaN], [false, 0, 'toBe', -0], [false, {}, 'toBe', {}],
  [false, { a: undefined }, 'toBe', {}], [false, 'apple pie', 'toBe', 'apple tart'], [false, 'a\nb\nc', 'toBe', 'a\nx\nc'],
  [false, 'a ', 'toBe', ''], [false, 1n, 'toBe', 1], [false, 'é…', 'toBe', 'é'], [false, 'a\nb\n', 'toBe', 'a\nc\n'],
  [true, { a: 1, b: undefined }, 'toEqual', { a: 1 }], [false, { a: 1, b: [1, 2] }, 'toEqual', { a: 1, b: [1, 3] }],
  [true, [, 1], 'toEqual', [undefined, 1]], [false, [1], 'toEqual', [1, 2]], [false, [], 'toEqual', {}],
  [true, new Dog(), 'toEqual', { legs: 4 }], [false, 0, 'toEqual', -0], [false, new Number(1), 'toEqual', 1],
  [true, new Date(5), 'toEqual', new Date(5)], [false, new Date(5), 'toEqual', new Date(6)],
  [false, new Date(NaN), 'toEqual', new Date(NaN)], [false, /a/g, 'toEqual', /a/], [true, /a/g, 'toEqual', /a/g],
  [true, new TypeError('x'), 'toEqual', new Error('x')], [false, new Error('x'), 'toEqual', new Error('y')],
  [true, new Set([{ a: 1 }, 2]), 'toEqual', new Set([2, { a: 1 }])], [false, new Set([1, 2]), 'toEqual', new Set([1, 3])],
  [true, new Map([[{}, 1]]), 'toEqual', new Map([[{}, 1]])], [false, new Map([['a', 1]]), 'toEqual', new Map([['a', 2]])],
  [false, new Uint8Array([1]), 'toEqual', new Uint8Array([2])], [false, new Set([1]), 'toEqual', [1]],
  [true, cycle(), 'toEqual', cycle()], [false, cycle(), 'toEqual', { name: 'a', self: { name: 'b' } }],
  [false, { [key]: 1 }, 'toEqual', { [key]: 2 }], [false, () => {}, 'toEqual', () => {}], [false, null, 'toEqual', undefined],
  [true, element('<p id="a">x</p>'), 'toEqual', element('<p id="a">x</p>')],
  [false, element('<p id="a">x</p>'), 'toEqual', element('<p id="b">x</p>')],
  [false, range(30, [3, 25]), 'toEqual', range(30)], [false, { toJSON: () => 1, a: 1 }, 'toEqual', { toJSON: () => 1, a: 2 }],
  [true, { a: 1, b: 'x' }, 'toEqual', { a: expect.any(Number), b: expect.anything() }],
  [false, { a: 1, b: 2 }, 'toEqual', { a: expect.any(Number), b: expect.any(String) }],
  [false, null, 'toEqual', expect.anything()], [true, new Dog(), 'toEqual', expect.any(Animal)],
  [true, [1, 2, 3], 'toEqual', expect.arrayContaining([3, 1])], [false, [1], 'toEqual', expect.arrayContaining([2])],
  [true, [1], 'toEqual', expect.not.arrayContaining([2])], [false, 'a', 'toEqual', expect.arrayContaining(['a'])],
  [true, { a: 1, b: 2 }, 'toEqual', expect.objectContaining({ a: 1 })],
  [false, { a: { b: 1, c: 2 } }, 'toEqual', expect.objectContaining({ a: { b: 1 } })],
  [false, {}, 'toEqual', expect.objectContaining({ a: undefined })], [true, {}, 'toEqual', expect.not.objectContaining({ a: 1 })],
  [true, 'abc', 'toEqual', expect.stringContaining('b')], [false, 1, 'toEqual', expect.stringContaining('1')],
  [true, 'abc', 'toEqual', expect.stringMatching(/^a/)], [false, 'abc', 'toEqual', expect.not.stringMatching('c$')],
  [true, [0.301], 'toEqual', [expect.closeTo(0.3)]], [false, [0.31], 'toEqual', [expect.closeTo(0.3, 3)]],
  [true, { a: [1] }, 'toStrictEqual', { a: [1] }], [false, { a: undefined }, 'toStrictEqual', {}],
   [false, new Dog(), 'toStrictEqual', { legs: 4 }],
  [false, new Uint8Array([1]).buffer, 'toStrictEqual', new Uint8Array([2]).buffer],
  [true, null, 'toBeDefined'], [false, undefined, 'toBeDefined'], [true, undefined, 'toBeUndefined'], [false, null, 'toBeUndefined'],
  [true, null, 'toBeNull'], [false, undefined, 'toBeNull'], [true, [], 'toBeTruthy'], [false, '', 'toBeTruthy'],
  [true, 0n, 'toBeFalsy'], [false, '0', 'toBeFalsy'], [true, NaN, 'toBeNaN'], [false, 'x', 'toBeNaN'],
  [true, 2, 'toBeGreaterThan', 1n], [false, 1, 'toBeGreaterThan', 1], [true, 1, 'toBeGreaterThanOrEqual', 1],
  [false, NaN, 'toBeGreaterThanOrEqual', 1], [true, 1, 'toBeLessThan', 2], [false, 2, 'toBeLessThan', 2],
  [true, 2, 'toBeLessThanOrEqual', 2], [false, 3, 'toBeLessThanOrEqual', 2],
  [true, 0.1 + 0.2, 'toBeCloseTo', 0.3], [false, 0.31, 'toBeCloseTo', 0.3], [false, 1.5, 'toBeCloseTo', 1, 0],
  [true, Infinity, 'toBeCloseTo', Infinity], [false, NaN, 'toBeCloseTo', NaN], [true, 1.001, 'toBeCloseTo', 1, 1],
  [true, new Dog(), 'toBeInstanceOf', Dog], [true, new Dog(), 'toBeInstanceOf', Animal], [true, new Puppy(), 'toBeInstanceOf', Animal],
  [false, new Animal(), 'toBeInstanceOf', Dog], [false, 1, 'toBeInstanceOf', Number], [false, Object.create(null), 'toBeInstanceOf', Object],
  [true, 'a "b" c', 'toContain', '"b"'], [false, 'abc', 'toContain', 'd'], [true, [1, 2], 'toContain', 2], [true, '', 'toContain', ''],
  [false, [{}], 'toContain', {}], [true, new Set([1]), 'toContain', 1], [false, [NaN], 'toContain', NaN], [false, 5, 'toContain', 5],
  [true, [{ a: 1 }], 'toContainEqual', { a: 1 }], [false, [{ a: 1 }], 'toContainEqual', { a: 2 }],
  [true, 'ab', 'toHaveLength', 2], [false, [1], 'toHaveLength', 2], [false, range(20), 'toHaveLength', 0],
  [true, { a: { b: [5] } }, 'toHaveProperty', 'a.b[0]'], [true, { 'a.b': 1 }, 'toHaveProperty', ['a.b'], 1],
  [true, { a: undefined }, 'toHaveProperty', 'a'], [false, { a: {} }, 'toHaveProperty', 'a.b.c'], [false, {}, 'toHaveProperty', 'a', undefined],
  [false, { a: { b: 1 } }, 'toHaveProperty', 'a', { b: 2 }], [false, { a: 1 }, 'toHaveProperty', ['a', 'b'], 2],
  [true, { a: { '': { b: 1 } } }, 'toHaveProperty', 'a..b'], [true, { '': 1 }, 'toHaveProperty', ''], [true, 'abc', 'toHaveProperty', 'length'],
  [true, 'abc', 'toMatch', /B/i], [false, 'abc', 'toMatch', /d/], [true, 'a.c', 'toMatch', '.'], [false, 'abc', 'toMatch', '.'],
  [true, { a: { b: 1, c: 2 }, d: 3 }, 'toMatchObject', { a: { b: 1 } }], [false, { a: { b: 1, c: 2 }, d: 3 }, 'toMatchObject', { a: { b: 2 } }],
  [false, {}, 'toMatchObject', { a: undefined }], [false, [{ a: 1 }, 2], 'toMatchObject', [{ a: 1 }]],
  [true, [{ a: 1, b: 2 }], 'toMatchObject', [{ a: 1 }]], [false, { a: new Date(1) }, 'toMatchObject', { a: new Date(2) }],
  [true, cycle(), 'toMatchObject', cycle()], [false, { a: new Set([1]) }, 'toMatchObject', { a: new Set([2]) }],
  [true, throwing(new TypeError('bad input')), 'toThrow'], [false, () => {}, 'toThrow'], [true, throwing(1), 'toThrowError'],
  [true, throwing(new Error('bad input')), 'toThrow', 'input'], [false, throwing(new Error('bad')), 'toThrow', 'good'],
  [true, throwing('text'), 'toThrow', /ex/], [false, throwing(new Error('bad')), 'toThrow', /good/], [false, () => {}, 'toThrow', 'x'],
  [true, throwing(new TypeError('t')), 'toThrow', Error], [false, throwing(new Error('e')), 'toThrow', TypeError], [false, () => {}, 'toThrow', Error],
  [true, throwing(new Error('same')), 'toThrow', new Error('same')], [false, throwing(new Error('same!')), 'toThrow', new Error('same')],
  [false, throwing(new Error('a', { cause: new Error('b') })), 'toThrow', new Error('a', { cause: new Error('c') })],
  [true, throwing({ code: 1 }), 'toThrow', expect.objectContaining({ code: 1 })], [false, throwing(new Error('e')), 'toThrow', expect.objectContaining({ code: 1 })],
  [true, called([1], []), 'toHaveBeenCalled'], [false, called(), 'toBeCalled'], [false, called().mockName('save'), 'toHaveBeenCalled'],
  [true, called([1]), 'toHaveBeenCalledTimes', 1], [false, called([1]), 'toBeCalledTimes', 2],
  [true, called([1, 'a']), 'toHaveBeenCalledWith', 1, 'a'], [false, called([1]), 'toBeCalledWith', 1, undefined], [false, called(), 'toBeCalledWith'],
  [true, called([1], [2]), 'toHaveBeenCalledWith', expect.any(Number)], [false, called([1], [2], [3], [4]), 'toHaveBeenCalledWith', 5],
  [false, called([1, { a: 1 }, 2]), 'toHaveBeenCalledWith', 1, { a: 2 }, 3, 4], [false, called([{ a: 1 }], [{ a: 3 }, 1]), 'toHaveBeenCalledWith', { a: 2 }],
  [true, called([1], [2]), 'toHaveBeenLastCalledWith', 2], [false, called([1], [2], [3]), 'lastCalledWith', 1], [false, called(), 'lastCalledWith'],
  [true, called([1], [2], [3]), 'toHaveBeenNthCalledWith', 2, 2], [false, called([1], [2], [3], [4]), 'nthCalledWith', 2, 4],
  [false, called([1]), 'toHaveBeenNthCalledWith', 3, 1],
  [true, called([1], ['throw']), 'toHaveReturned'], [false, called(['throw']), 'toReturn'],
  [true, called([1], ['throw']), 'toHaveReturnedTimes', 1], [false, called([1], ['throw']), 'toReturnTimes', 2],
  [true, called([{ a: 1 }]), 'toHaveReturnedWith', { a: 1 }], [false, called([1], ['throw']), 'toReturnWith', undefined],
  [true, called([1], [2]), 'toHaveLastReturnedWith', 2], [false, called([1], [2]), 'lastReturnedWith', 1],
  [true, called([1], [2]), 'toHaveNthReturnedWith', 1, 1], [false, called([1], [2]), 'nthReturnedWith', 1, 2]
]

const numbered = rows => {
  const counts = {}
  return rows.map(([name, ...rest]) => [`${name} #${(counts[name] = (counts[name] || 0) + 1)}`, name, ...rest])
}

test.each(numbered(cases.map(([holds, received, name, ...args]) => [name, holds, received, args])))('%s', (_, name, holds, received, args) => {
  const [passing, failing] = holds ? [expect(received), expect(received).not] : [expect(received).not, expect(received)]
  passing[name](...args)
  expect(failureOf(() => failing[name](...args))).toMatchSnapshot()
})

test('toStrictEqual tells a hole from undefined', () => {
  expect([, 1]).not.toStrictEqual([undefined, 1])
  expect(() => expect([, 1]).toStrictEqual([undefined, 1])).toThrow('toStrictEqual')
})

const misuses = [
  ['toBeNull', null, 1], ['toBeGreaterThan', '2', 1], ['toBeLessThan', 1, null], ['toBeCloseTo', 1, '1'], ['toBeCloseTo', '1', 1],
  ['toBeInstanceOf', {}, {}], ['toContain', null, 1], ['toContain', 'a1', 1], ['toContainEqual', undefined, 1], ['toHaveLength', {}, 0],
  ['toHaveLength', [], -1], ['toHaveProperty', null, 'a'], ['toHaveProperty', {}, 1], ['toHaveProperty', {}, []], ['toMatch', 1, '1'],
  ['toMatch', '1', 1], ['toMatchObject', null, {}], ['toMatchObject', {}, 1], ['toThrow', 1], ['toThrow', () => {}, 1],
  ['toHaveBeenCalled', () => {}], ['toHaveBeenCalled', jest.fn(), 1], ['toHaveBeenCalledTimes', jest.fn(), '0'], ['toHaveReturned', {}],
  ['toHaveBeenCalledWith', undefined], ['toHaveBeenNthCalledWith', jest.fn(), 0], ['toMatchSnapshot', {}, null, 'hint'],
  ['toMatchInlineSnapshot', {}, {}, 1], ['toThrowErrorMatchingSnapshot', 1], ['toEqual', [], expect.arrayContaining(1)]
]

test.each(numbered(misuses.map(([name, received, ...args]) => [name, received, args])))('misused %s', (_, name, received, args) => {
  expect([failureOf(() => expect(received)[name](...args)), failureOf(() => expect(received).not[name](...args))].join('\n---\n')).toMatchSnapshot()
})
