const pass = () => {}
test.each([[1, 'a', { b: [2] }]])('printf %i %s %j, and %s is left', pass)
test.each([[1.5, 1.5, '2', { a: { b: 1 } }, 'x']])('%d %f %d %p %p %#', pass)
test.each([[{ a: 1 }, [1, 'b'], null, undefined, -0, Symbol('s')]])('%s %s %s %s %s %s', pass)
test.each([[{ a: 'x' }, { a: 'x' }]])('%o and %O', pass)
test.each(['100%s', '$$'])('%p is 100%% of %s', pass)
test.each([[1, 2]])('extra values are dropped %s', pass)
test.each([{ a: { b: 'deep' }, c: [1, [2]], d: null }])('$a.b, $c, $d, $a.x, $missing, $# 5%%', pass)
test.each([{ a: 1 }])('placeholders win %j $a', pass)
test.each`
  a      | ab
  ${'x'} | ${{ c: 1 }}
  ${pass} | ${undefined}
`('template $a $ab. $#', pass)
describe.each([[1], [2]])('block %i', number => test(`gets ${number}`, pass))
describe(class Named {}, () => test(7, pass))
test.each([[1]])('a spare parameter is done', (_, done) => { setTimeout(done) })
test.each([])('an empty table', pass)
test.each('text')('no table', pass)
test.each`
  a | b
  ${1}
`('a short row', pass)
