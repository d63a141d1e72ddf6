const { toMatchInlineSnapshot } = require('jest-snapshot')

test('values', () => {
  class Point { constructor() { this.y = 1; this.x = -0 } }
  const cycle = { list: [] }
  cycle.list.push(cycle)
  expect({
    primitives: [undefined, null, true, 1e21, NaN, 2n, Symbol('s'), 'a "quote" \\ `tick` ${x}', 'é😀\r\nnext'],
    atoms: [() => {}, new Date(0), new Date(NaN), /a.\d/g, new RangeError('far'), new WeakMap(), Promise.resolve(), window],
    collections: [[], {}, [, 1], new Map([[{ a: 1 }, new Set([1])]]), new Uint8Array(1), new ArrayBuffer(1), (function () { return arguments })(1)],
    objects: [new Point(), Object.create(null), { toJSON: () => ({ json: true }) }, new Number(1), { 10: 0, 9: 0, B: 0, a: 0, [Symbol('s')]: 0 }],
    matchers: [expect.any(Date), expect.not.objectContaining({ a: [1] }), expect.stringMatching(/a/), expect.closeTo(1, 1)],
    cycle,
    price: { cents: 150 }
  }).toMatchSnapshot()
})

test('nodes', () => {
  const root = document.createElement('div')
  root.innerHTML = '<p id="b" class=\'a "x"\' data-user-id="1">a &lt; b<!-- c --><br></p><my-tag></my-tag><svg viewBox="0 0 1 1"></svg>'
  const fragment = document.createDocumentFragment()
  fragment.append('text')
  const { attributes, dataset } = root.firstChild
  expect(root).toMatchSnapshot()
  expect([root.childNodes, root.lastChild.children, attributes, dataset, fragment]).toMatchSnapshot()
})

test('mock functions', () => {
  const mock = jest.fn(() => 1).mockName('named')
  mock('a')
  expect([jest.fn(), mock, String(jest.fn((a, b) => {}))]).toMatchSnapshot()
})

test('serializers in both forms', () => {
  expect.addSnapshotSerializer({ test: value => value && value.box, print: ({ box }, print, indent) => `Box(\n${indent(print(box))}\n)` })
  expect.addSnapshotSerializer({
    test: value => value && value.compact,
    serialize: ({ compact }, config, indentation, depth, refs, printer) =>
      printer(compact, { ...config, min: true, indent: '', spacingInner: ' ', spacingOuter: '' }, '', depth, refs)
  })
  expect({ a: { box: [{ cents: 5 }] }, b: { compact: { c: [1, document.createElement('hr')] } } }).toMatchSnapshot()
})

test('property matchers and hints', () => {
  const user = { id: Math.random(), tags: [{ at: new Date(), name: 'a' }], name: 'Ann' }
  expect(user).toMatchSnapshot({ id: expect.any(Number), tags: [{ at: expect.any(Date) }] }, 'user')
  expect('second').toMatchSnapshot('user')
  expect(() => { throw new Error('thrown') }).toThrowErrorMatchingSnapshot('error')
})

test.each(['key 10', 'key 9', 'key 09', 'Key', 'key-a', 'key_a', 'key `a` \\', 'kéy'])('order: %s', title => expect(title).toMatchSnapshot())

test('inline', () => {
  expect.extend({ toMatchTrimmedInlineSnapshot(text, ...rest) { return toMatchInlineSnapshot.call(this, text.trim(), ...rest) } })
  expect({ a: [1], id: 7 }).toMatchInlineSnapshot({ id: expect.any(Number) }, `
    {
      "a": [
        1,
      ],
      "id": Any<Number>,
    }
  `)
  expect(() => { throw new Error('thrown') }).toThrowErrorMatchingInlineSnapshot(`"thrown"`)
  expect(' a ').toMatchTrimmedInlineSnapshot(`"a"`)
})
