import { odd, early } from './odd'
export function even(n) { return n === 0 || odd(n - 1) }
export const late = 'late'
export { early }
