afterEach(() => { jest.useRealTimers() })

describe.each([['modern', {}], ['legacy', { legacyFakeTimers: true }]])('%s', (_, options) => {
  let log
  const at = (ms, name, then) => setTimeout(() => { log.push(name); if (then) then() }, ms)
  beforeEach(() => { log = []; jest.useFakeTimers(options); jest.clearAllTimers() })

  test('advanceTimersByTime', () => {
    at(20, 'b'); at(10, 'a', () => at(5, 'nested')); at(20, 'c'); at(21, 'late')
    clearTimeout(at(1, 'cleared'))
    const interval = setInterval(name => log.push(name), 8, 'tick')
    const start = jest.now()
    jest.advanceTimersByTime(20)
    clearInterval(interval)
    expect([log, jest.getTimerCount(), jest.now() - start]).toEqual([['tick', 'a', 'nested', 'tick', 'b', 'c'], 1, 20])
  })

  test('runOnlyPendingTimers, advanceTimersToNextTimer and runAllTimers', () => {
    at(10, 'a', () => at(100, 'b', () => at(100, 'c', () => at(100, 'd'))))
    jest.runOnlyPendingTimers()
    expect(log).toEqual(['a'])
    jest.advanceTimersToNextTimer()
    expect(log).toEqual(['a', 'b'])
    jest.runAllTimers()
    expect(log).toEqual(['a', 'b', 'c', 'd'])
  })

  test('frames and ticks', () => {
    requestAnimationFrame(() => log.push('frame'))
    cancelAnimationFrame(requestAnimationFrame(() => log.push('cancelled')))
    process.nextTick(name => log.push(name), 'tick')
    jest.runAllTicks()
    jest.advanceTimersByTime(15)
    expect(log).toEqual(['tick'])
    jest.advanceTimersByTime(1)
    expect(log).toEqual(['tick', 'frame'])
  })

  test('an endless timer is given up', () => {
    const interval = setInterval(() => {}, 1)
    expect(failureOf(() => jest.runAllTimers())).toMatch(/100000 timers/)
    clearInterval(interval)
  })
})

test('modern timers fake the time', () => {
  const RealDate = Date
  jest.useFakeTimers({ now: new Date(1000) })
  const fired = jest.fn()
  setTimeout(fired, 10)
  jest.setSystemTime(5000)
  jest.advanceTimersByTime(9.5)
  expect([Date.now(), +new Date(), +new Date(3), performance.now(), fired.mock.calls.length]).toEqual([5009, 5009, 3, 9.5, 0])
  expect([new Date() instanceof RealDate, typeof Date(), jest.getRealSystemTime() > 1e12, 'clock' in setTimeout]).toEqual([true, 'string', true, true])
  expect(new Date()).toEqual(expect.any(Date))
  jest.useRealTimers()
  expect(Date).toBe(RealDate)
})

test('modern options', async () => {
  const real = setTimeout
  jest.useFakeTimers({ doNotFake: ['setTimeout'], timerLimit: 3 })
  expect(setTimeout).toBe(real)
  setInterval(() => {}, 1)
  expect(() => jest.runAllTimers()).toThrow('Aborting after running 3 timers')
  jest.useFakeTimers({ advanceTimers: true })
  await new Promise(resolve => setTimeout(resolve, 30))
})

test('a modern timer that throws lets the others run', () => {
  jest.useFakeTimers()
  const later = jest.fn(() => setTimeout(later))
  setTimeout(() => { throw new Error('first') }, 1)
  setTimeout(later, 2)
  expect(() => jest.advanceTimersByTime(4)).toThrow('first')
  expect(later).toHaveBeenCalledTimes(3)
})

test.each(['advanceTimersByTimeAsync', 'runAllTimersAsync', 'advanceTimersToNextTimerAsync', 'runOnlyPendingTimersAsync'])('%s', async method => {
  jest.useFakeTimers()
  const wait = ms => new Promise(resolve => setTimeout(resolve, ms))
  const done = jest.fn()
  wait(5).then(() => wait(5)).then(done)
  wait(10)
  await jest[method](10)
  expect(done).toHaveBeenCalled()
})

test('legacy timers are mock functions, and lack the modern methods', async () => {
  jest.useFakeTimers({ legacyFakeTimers: true })
  setTimeout(Object, 5)
  expect(setTimeout).toHaveBeenLastCalledWith(Object, 5)
  expect(() => jest.setSystemTime(0)).toThrow('not available when using legacy fake timers')
  await expect(jest.runAllTimersAsync()).rejects.toThrow('not available when using legacy fake timers')
  expect(jest.runTimersToTime).toBeUndefined()
})

test('advancing real timers warns', () => {
  const warn = jest.spyOn(console, 'warn').mockImplementation()
  jest.runAllTimers()
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('A function to advance timers was called'))
})
