const rejectionOf = promise => promise.then(() => 'passed', error => error.message)

describe('promises', () => {
  test('pass', async () => {
    await expect(Promise.resolve(1)).resolves.toBe(1)
    await expect(Promise.resolve(1)).resolves.not.toBe(2)
    await expect(Promise.reject(new Error('no'))).rejects.toThrow('no')
    await expect(async () => { throw 1 }).rejects.toBe(1)
    await expect(Promise.reject(new Error('text'))).rejects.toThrowErrorMatchingSnapshot()
  })

  test('fail', async () => {
    expect(await Promise.all([
      expect(Promise.resolve(1)).resolves.toBe(2),
      expect(Promise.reject(1)).resolves.not.toBe(2),
      expect(Promise.resolve(1)).rejects.toBe(1),
      expect(Promise.reject('text')).rejects.toThrow()
    ].map(rejectionOf))).toMatchSnapshot()
    expect(failureOf(() => expect(1).resolves.toBe(1))).toMatchSnapshot()
    expect(failureOf(() => expect(() => 1).rejects.toBe(1))).toMatchSnapshot()
  })
})

describe('extend', () => {
  expect.extend({
    toBeWithin(received, low, high) {
      const hint = this.utils.matcherHint('toBeWithin', undefined, 'low', { isNot: this.isNot, promise: this.promise, secondArgument: 'high' })
      return { pass: received >= low && received <= high, message: () => `${hint}\n${this.utils.printReceived(received)}` }
    },
    async toArriveAs(received, expected) {
      return { pass: this.equals(await received, expected), message: () => 'arrived otherwise' }
    },
    toReturnAs: result => result,
    toLend(borrow) {
      borrow(this)
      return { pass: true }
    }
  })
  const context = () => { let lent; expect(it => { lent = it }).toLend(); return lent }

  test('matchers', async () => {
    expect(2).toBeWithin(1, 3)
    expect({ a: 2, b: 9 }).toEqual({ a: expect.toBeWithin(1, 3), b: expect.not.toBeWithin(1, 3) })
    await expect(Promise.resolve([1])).toArriveAs([1])
    expect([
      failureOf(() => expect(2).not.toBeWithin(1, 3)),
      failureOf(() => expect([5]).toEqual([expect.toBeWithin(1, 3)])),
      failureOf(() => expect({ pass: false }).toReturnAs()),
      failureOf(() => expect({ pass: 1 }).toReturnAs()),
      failureOf(() => expect.extend({ toBeBad: 1 })),
      await rejectionOf(expect(Promise.resolve(1)).toArriveAs(2)),
      await rejectionOf(expect(Promise.resolve(7)).resolves.toBeWithin(1, 3))
    ]).toMatchSnapshot()
  })

  test('equals', () => {
    const { equals, utils, isNot, promise, currentTestName } = context()
    expect([isNot, promise, currentTestName]).toEqual([false, '', 'extend equals'])
    expect(equals(new Set([1]), new Set([2]))).toBe(true)
    expect(equals(new Set([1]), new Set([2]), [utils.iterableEquality])).toBe(false)
    expect(equals({ a: 1, b: 2 }, { a: 1 }, [utils.subsetEquality])).toBe(true)
    expect(equals({ a: undefined }, {}, [], true)).toBe(false)
    expect(equals(1, 2, [() => true])).toBe(true)
  })

  test('utils', () => {
    const { utils } = context()
    expect(Object.keys(utils).sort()).toMatchSnapshot()
    expect([
      utils.matcherHint('.not.toHaveFocus', 'element', ''),
      utils.matcherHint('toX', 'a', 'b', { comment: 'c', expectedColor: text => `<${text}>`, isDirectExpectCall: true }),
      utils.diff({ a: 1 }, { a: 2 }), utils.diff(1, 2), utils.diff('a', 1), utils.diff({}, {}), utils.diff('a\nb', 'a\nc', { aAnnotation: 'Old' }),
      utils.printWithType('Value', [1], utils.printExpected), utils.pluralize('item', 1), utils.pluralize('item', 20),
      utils.stringify({ a: { b: { c: 1 } } }, 2), utils.getLabelPrinter('a', 'long')('a'), utils.printReceived('a \nb'),
      utils.printDiffOrStringify([1], [2], 'A', 'Longer', true), utils.RECEIVED_COLOR('x', 1),
      failureOf(() => utils.ensureNumbers(1, 'x', '.toX')), failureOf(() => utils.ensureNoExpected(1, 'toX', { isNot: true }))
    ]).toMatchSnapshot()
  })
})

test('equality testers apply at every depth', () => {
  class Length { constructor(metres) { this.metres = metres } }
  expect.addEqualityTesters([function (a, b, testers) {
    if (a instanceof Length && b instanceof Length) return this.equals(Math.round(a.metres), Math.round(b.metres), testers)
  }])
  expect([new Set([new Length(1.1)])]).toStrictEqual([new Set([new Length(0.9)])])
  expect({ a: new Length(1) }).not.toMatchObject({ a: new Length(2) })
  expect([new Length(1.1)]).toEqual(expect.arrayContaining([new Length(1)]))
})

test('a matcher can be taken off its expectation', () => {
  const { toBe } = expect(1)
  expect(2)
  toBe(1)
  expect(() => toBe(2)).toThrow('Expected: 2')
  expect(() => expect(1, 2)).toThrow('Expect takes at most one argument.')
})

test('a failure carries its result', () => {
  expect.assertions(2)
  try {
    expect(1).toBe(2)
  } catch ({ matcherResult }) {
    expect(matcherResult).toMatchObject({ actual: 1, expected: 2, name: 'toBe', pass: false })
  }
})

test('state', () => {
  expect(expect.getState()).toMatchObject({ assertionCalls: 0, currentTestName: 'state', testPath: __filename })
  expect.setState({ mine: 1 })
  expect(expect.getState()).toMatchObject({ assertionCalls: 1, mine: 1 })
})

test('the configuration has been applied', () => {
  expect([CONFIGURED, seenBeforeEnv, setUpFinished, setUpHookRan]).toEqual([{ answer: 42 }, ['undefined', 'undefined', 'object'], true, true])
})

test('@jest/globals', () => {
  const globals = require('@jest/globals')
  expect(Object.keys(globals).sort()).toMatchSnapshot()
  expect(Object.keys(jest).sort()).toMatchSnapshot()
  expect([globals.expect, globals.it]).toEqual([expect, test])
})
