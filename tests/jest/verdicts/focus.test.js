const pass = () => {}
test('left out', pass)
test.todo('planned')
fit('focused', pass)
describe.only('focused block', () => {
  test('runs', pass)
  xit('skipped', pass)
  describe('nested', () => test('runs too', pass))
})
describe.only('with its own focus', () => {
  test('left out', pass)
  test.only.each([1])('runs %i', pass)
})
