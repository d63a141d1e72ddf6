describe('jest.fn', () => {
  test('records calls, contexts and results', () => {
    const mock = jest.fn(function (value) { if (!value) throw 'no'; return value })
    const holder = { mock }
    holder.mock(1, 2)
    expect(() => mock()).toThrow('no')
    const [first, second] = mock.mock.invocationCallOrder
    expect(mock.mock).toEqual({
      calls: [[1, 2], []], contexts: [holder, undefined], instances: [holder, undefined], invocationCallOrder: [first, first + 1], lastCall: [],
      results: [{ type: 'return', value: 1 }, { type: 'throw', value: 'no' }]
    })
    expect([mock.name, mock.length, second > 0, jest.isMockFunction(mock), jest.isMockFunction(() => {})]).toEqual(['mockConstructor', 1, true, true, false])
    expect(Object.keys(mock)).toMatchSnapshot()
  })

  test('constructs', () => {
    const Mock = jest.fn(function () { this.made = true })
    const made = new Mock()
    expect([made instanceof Mock, made.made, Mock.mock.instances[0] === made]).toEqual([true, true, true])
    expect(new (jest.fn(() => ({ other: 1 })))()).toEqual({ other: 1 })
  })

  test('takes implementations in order', async () => {
    const mock = jest.fn().mockReturnValue('always').mockReturnValueOnce(1).mockImplementationOnce(() => 2).mockResolvedValueOnce(3).mockRejectedValueOnce(4)
    expect([mock(), mock(), await mock(), await mock().catch(reason => -reason), mock()]).toEqual([1, 2, 3, -4, 'always'])
    mock.withImplementation(() => 'inside', () => expect(mock()).toBe('inside'))
    await mock.withImplementation(() => 'later', async () => { await null; expect(mock()).toBe('later') })
    expect([mock(), mock.getMockImplementation()(), mock.mockReturnThis().call(5)]).toEqual(['always', 'always', 5])
  })

  test.each([
    ['mockClear', mock => (0, mock.mockClear)(), 1, 'named'], ['clearAllMocks', () => jest.clearAllMocks(), 1, 'named'],
    ['mockReset', mock => mock.mockReset(), undefined, 'jest.fn()'], ['resetAllMocks', () => jest.resetAllMocks(), undefined, 'jest.fn()'],
    ['mockRestore', mock => mock.mockRestore(), undefined, 'jest.fn()']
  ])('%s', (_, act, result, name) => {
    const mock = jest.fn(() => 1).mockName('named')
    mock()
    act(mock)
    expect([mock.mock.calls.length, mock(), mock.getMockName()]).toEqual([0, result, name])
  })
})

describe('spies', () => {
  class Car { drive(km) { return km } get speed() { return 1 } set speed(_) {} }

  test('on own and inherited methods', () => {
    const car = Object.assign(new Car(), { honk: () => 'beep' })
    const { honk } = car
    const spy = jest.spyOn(car, 'drive')
    jest.spyOn(car, 'honk').mockReturnValue('')
    expect([car.drive(3), car.honk(), jest.spyOn(car, 'drive') === spy, spy.mock.calls]).toEqual([3, '', true, [[3]]])
    jest.restoreAllMocks()
    expect(Object.entries(car)).toEqual([['honk', honk]])
  })

  test('on accessors', () => {
    const car = new Car()
    const get = jest.spyOn(car, 'speed', 'get').mockReturnValue(9)
    const set = jest.spyOn(car, 'speed', 'set')
    car.speed = 4
    expect([car.speed, set.mock.calls]).toEqual([9, [[4]]])
    get.mockRestore()
    expect(car.speed).toBe(1)
  })

  test('on a function behind a getter', () => {
    const holder = { get run() { return Math.abs } }
    const spy = jest.spyOn(holder, 'run')
    expect([holder.run(-1), spy.mock.calls.length]).toEqual([1, 1])
    spy.mockRestore()
    expect(holder.run).toBe(Math.abs)
  })

  test('replaceProperty', () => {
    const settings = { mode: 'a' }
    const replaced = jest.replaceProperty(settings, 'mode', 'b')
    expect([jest.replaceProperty(settings, 'mode', 'c') === replaced, settings.mode]).toEqual([true, 'c'])
    jest.restoreAllMocks()
    expect(settings.mode).toBe('a')
  })

  test('refusals', () => {
    expect([
      () => jest.spyOn(null, 'a'), () => jest.spyOn({}), () => jest.spyOn({}, 'a'), () => jest.spyOn({ a: 1 }, 'a'), () => jest.spyOn({ a: {} }, 'a'),
      () => jest.spyOn({ a: 1 }, 'a', 'get'), () => jest.spyOn(Object.freeze({ get a() {} }), 'a', 'get'), () => jest.replaceProperty(1, 'a'),
      () => jest.replaceProperty(new Car(), 'speed', 1), () => jest.replaceProperty(new Car(), 'drive', 1)
    ].map(failureOf)).toMatchSnapshot()
  })
})
