test('throws', () => { throw new TypeError('typed') })
test('throws a value', () => { throw { code: 1 } })
test('rejects', () => Promise.reject('reason'))
test('returns a value', () => 1)
test('times out', () => new Promise(() => {}), 20)
test('waits past its limit', () => new Promise(resolve => setTimeout(resolve, 60)), 20)
test('never calls done', done => {}, 20)
test('calls done with an error', done => { setTimeout(() => done(new Error('given'))) })
test('calls done with a value', done => done('text'))
test('calls done twice', done => { done(); done() })
test('throws after done', done => { done(); throw new Error('after') })
test('takes done and returns', async done => done())
test('throws in a timer', done => { setTimeout(() => { throw new Error('in a timer') }); setTimeout(done, 10) })
test('throws in a listener', () => {
  const button = document.createElement('button')
  button.addEventListener('click', () => { throw new Error('in a listener') })
  button.click()
})
test('listens for its own errors', async () => {
  const listener = event => event.preventDefault()
  window.addEventListener('error', listener)
  setTimeout(() => { throw new Error('heard') })
  await new Promise(resolve => setTimeout(resolve, 5))
  window.removeEventListener('error', listener)
})
test('leaves a rejection', () => { Promise.reject(new Error('unhandled')) })
test('meets it when it waits', () => new Promise(resolve => setTimeout(resolve)))
test('makes too few assertions', () => { expect.assertions(2); expect(1).toBe(1) })
test('makes none', () => { expect.hasAssertions() })
test('nests', () => { test('inner', () => {}); beforeEach(() => {}) })
test('yields', function* () { expect(yield Promise.resolve(1)).toBe(2) })
test.failing('fails as it should', () => { throw new Error('expected') })
test.failing('passes though it should not', () => {})
test('goes on after a stale snapshot', () => {
  expect({ a: [1, 2] }).toMatchInlineSnapshot(`
    {
      "a": [
        1,
      ],
    }
  `)
  expect('new').toMatchInlineSnapshot(`"old"`)
  expect('a\nb').toMatchInlineSnapshot(`
    "a
    c"
  `)
  expect(1).toMatchInlineSnapshot(`2`)
  expect({ id: 'x', b: 1 }).toMatchSnapshot({ id: expect.any(Number) })
  expect([1]).toMatchSnapshot('unwritten')
  expect(() => { throw new Error('a') }).toThrowErrorMatchingInlineSnapshot(`"b"`)
  expect(() => { throw new Error('a') }).toThrowErrorMatchingSnapshot()
})
test('wants an error for its snapshot', () => expect(() => {}).toThrowErrorMatchingSnapshot())
