const EventEmitter = require('events'), util = require('util'), { setImmediate } = require('timers')
const show = (...values) => console.log(JSON.stringify(values))
function Old() { EventEmitter.call(this) }
util.inherits(Old, EventEmitter)
for (const emitter of [new Old(), new (class extends EventEmitter {})()]) {
  const seen = [], note = name => function (...args) { seen.push([name, this === emitter, ...args]) }, gone = note('gone')
  emitter.on('a', note('on')).once('a', note('once')).prependListener('a', note('first')).once('a', gone).off('a', gone)
  show(emitter.listenerCount('a'), emitter.emit('a', 1), emitter.emit('a', 2), emitter.emit('b'), seen, emitter.eventNames())
  try { emitter.emit('error', new Error('unheard')) } catch (error) { show(error.message) }
}
show(util.format('%s:%d', 'a', 1, { b: 2 }), util.inspect({ a: { b: { c: 1 } } }, { depth: 0 }), util.types.isMap(new Map()))
setImmediate(() => show('immediate'))
Promise.resolve().then(() => {
  process.nextTick(show, 'tick after the microtasks')
  return util.promisify((a, done) => done(null, a))('promisified').then(show)
})
process.nextTick(show, 'tick')
show(typeof process.env, global === globalThis, require('os').EOL, typeof require('tty').isatty(1))
