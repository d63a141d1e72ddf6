afterAll(() => { throw new Error('afterAll') })
test('passes, in a file that fails', () => {})
