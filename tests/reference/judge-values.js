// What `expect` and the snapshot printer make of two values. Runs unchanged on Jest's packages and on vuelet.
class Point { constructor(fields) { Object.assign(this, fields) } }
class Bag {
  constructor(items) { Object.defineProperty(this, 'items', { value: items }) }
  [Symbol.iterator]() { return this.items[Symbol.iterator]() }
}
const helpers = {
  Point,
  Bag,
  symbol: Symbol('shared'),
  shared() {},
  element: html => Object.assign(document.createElement('div'), { innerHTML: html }).firstChild,
  cyclic: object => Object.assign(object, { self: object }),
  argumentsOf: function () { return arguments }
}

const attempt = action => {
  try {
    return action()
  } catch (error) {
    return error.matcherResult ? 'fails' : `throws ${error.name}`
  }
}

module.exports = (expect, print) => {
  let stringify
  expect.extend({ toLendUtils() { stringify = this.utils.stringify; return { pass: true } } })
  expect().toLendUtils()
  return sources => {
    const [a, b] = sources.map(source => () => new Function('expect', ...Object.keys(helpers), `return ${source}`)(expect, ...Object.values(helpers)))
    const answers = {}
    // A failure is asked for with `.not` passing, so that building its message cannot get in the way.
    const holds = (matcher, x, y) => attempt(() => (expect(x).not[matcher](y), 'differs'))
    for (const matcher of ['toEqual', 'toStrictEqual', 'toMatchObject']) {
      answers[matcher] = [holds(matcher, a(), b()), holds(matcher, b(), a())]
    }
    answers.snapshot = [a, b].map(make => attempt(() => print(make())))
    answers.message = [a, b].map(make => attempt(() => stringify(make())))
    return answers
  }
}
