const show = (...values) => console.log(JSON.stringify(values));
const place = (line) => line.replace(/\(.*errors\.js:(\d+):\d+\)/, 'line $1').trim();
function make() {
  return new RangeError('too far');
}
const error = make();
show(Object.getOwnPropertyNames(error), Object.keys(error), error.stack.split('\n').slice(0, 2).map(place));
show({ ...Object.getOwnPropertyDescriptor(new Error(), 'stack'), value: 0 }, new Error().hasOwnProperty('stack'), Error.prototype.stack);
const assigned = new Error('a');
assigned.stack = 'mine';
show(assigned.stack, Object.keys(assigned), Object.freeze(new Error('frozen')).stack.split('\n')[0]);

function Failure() {
  this.name = 'Failure';
  Error.captureStackTrace(this, Failure);
}
function fail() {
  return new Failure();
}
show(fail().stack.split('\n').slice(0, 2).map(place), Object.keys(fail()));
Error.stackTraceLimit = 0;
show(new TypeError('short').stack);

const locked = Object.defineProperty({}, 'a', { value: 1 });
const faults = [() => Object.keys(null), () => { const a = 1; a = 2; }, () => { 'use strict'; locked.a = 2; }, () => Object.defineProperty(locked, 'a', { value: 2 }),
  () => Object.defineProperty(Object.freeze({}), 'b', {}), () => `${Symbol()}`, () => +Symbol(), () => `${Object.create(null)}`, () => new Array(-1),
  () => [].reduce((a) => a), () => 1n + 1, () => locked.b(), () => new locked.b(), () => decodeURIComponent('%'), () => missing];
for (const fault of faults) {
  try { fault(); } catch (thrown) { show(thrown.stack); }
}

const tagged = { a: 1, b: 2, c: 3, d: 4 };
Object.defineProperties(tagged, { a: { enumerable: false }, c: { enumerable: false }, b: { get: () => 0 } });
Reflect.defineProperty(tagged, 'b', { enumerable: false });
delete tagged.d;
show(tagged, Object.getOwnPropertyNames(tagged));

Error.stackTraceLimit = 1;
function lookUp() {
  const known = 1;

  return known + nowhere;
}
try { lookUp(); } catch (thrown) { show(thrown.stack.split('\n').map(place)); }
