class Base { inherited() { return 'base' } }
class Circle extends Base {
  static unit() { return new Circle() }
  area() { return 3 }
  get radius() { return 1 }
}
module.exports = { Circle, list: [1, 2], count: 3, name: 'shapes', none: null, when: new Date(0), async load() {}, nested: { run: a => a } }
module.exports.self = module.exports
