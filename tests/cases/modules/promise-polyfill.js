// A polyfill may make native promises derive promises of its own kind. `import()` still works.
const Native = Promise;
function Polyfill(executor) { this.inner = new Native(executor); }
Polyfill.prototype.then = function (done) { this.inner.constructor = Native; return this.inner.then(done); };
Native.prototype.constructor = { [Symbol.species]: Polyfill };
import('node:path').then(path => console.log(path.basename('/a/b.js')));
