export let count = 0
export function increment() { return count++ }
export function reset() { [count] = [0] }
export { count as alias }
export const { a, b: [c] } = { a: 1, b: [2] }
export default function () { return this }
if (a) { var nested = 'nested' }
export { nested }
