describe('empty', () => {})
