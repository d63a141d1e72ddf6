// A module is strict without saying so.
export const helper = () => 'outer'

function inside(wanted) {
  if (wanted) {
    function helper() { return 'inner' }
    return helper()
  }
  return helper()
}

function after(wanted = true) {
  if (wanted) {
    function helper() { return 'inner' }
  }
  return helper()
}

test('a function declared in a block stays in it', () => {
  expect([inside(true), inside(false), after()]).toEqual(['inner', 'outer', 'outer'])
})
