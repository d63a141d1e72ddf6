import { greet } from './greet'
export const welcome = () => greet('you')
