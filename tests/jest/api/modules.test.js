import { welcome } from './lib/welcome'
import text from './lib/greet'

jest.mock('./lib/greet', () => ({ __esModule: true, ...jest.requireActual('./lib/greet'), greet: () => 'mocked' }))
jest.mock('./lib/store')
jest.mock('./lib/shapes')
jest.mock('./lib/nowhere', () => 'virtual file', { virtual: true })
jest.mock('no-such-package', () => 'virtual package', { virtual: true })

test('a factory is hoisted, and applies to every importer', () => {
  expect([welcome(), text, jest.requireActual('./lib/greet').greet('me')]).toEqual(['mocked', 'real default', 'hello me'])
})

test('manual and virtual mocks', () => {
  expect([require('./lib/store'), jest.requireActual('./lib/store'), require('absent-package')]).toEqual(['manual store', 'real store', 'manual package'])
  expect([require('./lib/../lib/nowhere'), require('no-such-package')]).toEqual(['virtual file', 'virtual package'])
  expect(() => jest.mock('./lib/missing', () => 1)).toThrow("Cannot find module './lib/missing'")
})

test('automocks', () => {
  const shapes = require('./lib/shapes')
  expect(shapes).toMatchSnapshot()
  const { Circle } = shapes
  Circle.prototype.area.mockReturnValue(7)
  const circle = new Circle()
  expect([circle.area(), circle.inherited(), circle.radius, Circle.unit(), Circle.name]).toEqual([7, undefined, undefined, undefined, 'Circle'])
  expect([circle.area !== Circle.prototype.area, circle.constructor === Circle, Circle.mock.instances[0] === circle]).toEqual([true, true, true])
  expect(jest.requireMock('./lib/shapes')).toBe(shapes)
  expect(jest.createMockFromModule('./lib/shapes')).not.toBe(shapes)
})

test('registries', async () => {
  const next = () => require('./lib/counter').next()
  const seen = [next(), next()]
  jest.isolateModules(() => seen.push(next(), next()))
  await jest.isolateModulesAsync(async () => { await null; seen.push(next()) })
  seen.push(next())
  jest.resetModules()
  expect([...seen, next()]).toEqual([1, 2, 1, 2, 1, 3, 1])
  expect(() => jest.isolateModules(() => jest.isolateModules(() => {}))).toThrow('cannot be nested')
})

test('doMock, setMock, dontMock and automock', () => {
  const fresh = () => { jest.resetModules(); return require('./lib/counter') }
  jest.doMock('./lib/counter', () => 'first')
  expect(fresh()).toBe('first')
  jest.setMock('./lib/counter', 'second')
  expect(fresh()).toBe('second')
  jest.dontMock('./lib/counter').autoMockOn()
  expect(fresh().next()).toBe(1)
  expect(jest.isMockFunction(require('./lib/welcome').welcome)).toBe(true)
  jest.autoMockOff()
})
