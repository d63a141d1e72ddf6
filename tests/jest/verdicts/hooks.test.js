const log = []
const note = text => () => { log.push(text) }

describe('order', () => {
  for (const hook of ['beforeAll', 'beforeEach', 'afterEach', 'afterAll']) [1, 2].forEach(n => global[hook](note(`${hook} ${n}`)))
  test('outer', note('outer'))
  describe('inside', () => {
    beforeEach(function () { this.shared = 'inner' })
    afterEach(note('inner afterEach'))
    test('inner', function () { log.push(this.shared) })
  })
})
describe('a failed beforeAll', () => {
  beforeAll(() => { throw new Error('beforeAll') })
  beforeEach(note('not run'))
  afterEach(note('cleans up'))
  test('fails each test', note('not run'))
  test.skip('but not a skipped one', note('not run'))
})
describe('failed each-hooks', () => {
  beforeEach(() => new Promise(() => {}), 10)
  afterEach(() => { throw new Error('afterEach') })
  test('both count', note('not run'))
})
describe.skip('skipped', () => {
  beforeAll(note('not run'))
  test.only('even if focused', note('not run'))
  test.todo('or planned')
})
describe('concurrent', () => {
  test.concurrent('slow', () => new Promise(resolve => setTimeout(resolve, 20)).then(note('slow')))
  test.concurrent.each([1])('quick %i', async () => { log.push('quick') })
  test.concurrent('failing', async () => { throw new Error('concurrent') })
})
test.todo('planned')
test('the log', () => { throw new Error(log.filter(entry => entry !== 'slow').join(', ')) })
