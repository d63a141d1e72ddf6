import { describe, expect, it, vi } from 'vitest'
import name, { size } from './real'

const { mocked } = vi.hoisted(() => ({ mocked: 'mocked' }))
vi.mock('./real', async importOriginal => ({ ...(await importOriginal()), default: mocked }))

describe('vi', () => {
  it('mocks a module with an async factory', async () => {
    expect([name, size, (await vi.importActual('./real')).default]).toEqual(['mocked', 2, 'real'])
  })

  it('shares its mocks and timers with jest', () => {
    const spy = vi.fn()
    vi.useFakeTimers()
    setTimeout(spy, 5)
    jest.runAllTimers()
    expect([spy.mock.calls.length, vi.isFakeTimers(), vi.useRealTimers().isFakeTimers()]).toEqual([1, true, false])
  })

  it('stubs globals and the environment', () => {
    vi.stubGlobal('stubbed', 1).stubEnv('NODE_ENV', 'stubbed')
    expect([globalThis.stubbed, process.env.NODE_ENV]).toEqual([1, 'stubbed'])
    vi.unstubAllGlobals().unstubAllEnvs()
    expect(['stubbed' in globalThis, process.env.NODE_ENV]).toEqual([false, 'test'])
  })

  it.skipIf(true)('skips on a condition', () => expect.fail())
})
