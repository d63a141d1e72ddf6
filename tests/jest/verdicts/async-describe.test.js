test('is never run', () => {})
describe('async', async () => {})
