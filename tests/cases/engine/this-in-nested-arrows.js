const show = (name, value) => console.log(name, value && value.id)
const object = {
  id: 1,
  two() { return () => () => this },
  three() { return () => { return () => () => this } },
  parameter(get = () => () => this) { return get },
  inner() { return () => function () { return () => () => this } },
  get getter() { return () => () => this },
  *generator() { yield () => () => this },
  async later() { await null; return () => () => this },
  key() { return () => () => class { static [this.id] = 'key' } },
  viaSuper() { return () => () => super.valueOf() },
  nearSuper() { return () => super.valueOf() }
}
show('two', object.two()()())
show('three', object.three()()()())
show('parameter', object.parameter()()())
show('inner', object.inner()().call({ id: 2 })()())
show('getter', object.getter()())
show('generator', object.generator().next().value()())
console.log(object.key()()()[1])
object.later().then(get => show('later', get()()))

class Base { constructor() { this.id = 3 } }
class Derived extends Base {
  static id = 4
  field = () => () => this
  static field = () => () => this
  static { show('block', (() => () => this)()()) }
  constructor() { super(); show('constructor', (() => () => this)()()) }
}
show('field', new Derived().field()())
show('static field', Derived.field()())
show('near super', object.nearSuper()())
show('super', object.viaSuper()()())
function Target() { return { get: () => () => new.target } }
console.log(new Target().get()() === Target)
