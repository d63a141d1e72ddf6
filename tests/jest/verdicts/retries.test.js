jest.retryTimes(2)
jest.setTimeout(30)
let attempts = 0
test('passes at the third attempt', () => expect(++attempts).toBe(3))
test('runs before the retries', () => expect(attempts).toBe(1))
test('keeps timing out', () => new Promise(() => {}))
