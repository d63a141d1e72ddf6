export interface Shape { area(): number }
export enum Kind { Round, Square = 'square' }
export const enum Size { Small = 1, Large = Small << 2 }
export namespace Units { export const metre = 1 }
const tag = (name: string) => (target: any, key?: string, third?: any) => { log.push(`${name} ${key} ${typeof third}`) }
export const log: string[] = []
@tag('class')
export default class Square implements Shape {
  @tag('field') given!: string
  constructor(private side: number) {}
  @tag('method') area(@tag('parameter') scale = 1): number { return (<number>this.side) ** 2 * scale }
}
