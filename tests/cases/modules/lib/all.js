export * from './counter'
export * as counter from './counter'
export { default as legacy, named } from './legacy'
export const a = 'own'
