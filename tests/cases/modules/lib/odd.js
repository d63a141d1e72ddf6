import { even, late } from './even'
export const early = [typeof even, late]
export const odd = n => n !== 0 && even(n - 1)
