// The functions of a large file are compiled on their first call, and its variables may be moved. Neither shows.
function library(log) {
  const tries = run => {
    try {
      return run();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };

  // Variables that are read before they are assigned, or that change.
  function reads(when) { /*long*/ return when === 'early' ? [late, typeof late] : [late, constant, { late }.late, counter]; }
  function readsConstant() { /*long*/ return constant; }
  log(reads('early'), tries(readsConstant).split(':')[0]);
  var late = 'late', counter = 0;
  const constant = 'constant';
  counter++;
  log(reads(), readsConstant());
  function writes() { /*long*/ return ++counter; }
  log(writes(), reads());
  var selfish = (run => [run(), run])(function () { /*long*/ return typeof selfish; });
  log(selfish[0], selfish[1]());
  var Maker = function () { this.made = true; }, space = { Maker };
  function makes() { /*long*/ return [new Maker().made, new space.Maker().made, plain(), plain`x`]; }
  var plain = function () { 'use strict'; return this === undefined; };
  Maker = Maker, space = space, plain = plain;
  log(makes());

  const rows = [];
  for (var i = 0; i < 2; i++) {
    var inLoop = i;
    rows.push(function () { /*long*/ return [i, inLoop]; });
    log(rows[0]());
  }
  for (let j = 0; j < 2; j++) rows.push(() => { /*long*/ return j; });
  log(rows.map(row => row()));
  (function (given) {
    var reads = function () { /*long*/ return given; };
    log(reads());
    arguments[0] = 'aliased';
    log(reads());
  })('given');

  // What a function is, before and after its first call.
  var assigned;
  assigned = function (a, b = 1, c) { /*long*/ };
  const object = {
    method(a, ...rest) { /*long*/ return this === object; },
    'quoted key': function () { /*long*/ },
    arrow: (a, { b }) => { /*long*/ },
    ['comp' + 'uted']: function () { /*long*/ },
    get getter() { /*long*/ return 1; },
    inherited() { /*long*/ return super.toString === Object.prototype.toString; },
    async waits() { /*long*/ },
  };
  object.member = function () { /*long*/ };
  const { fallback = function () { /*long*/ } } = {};
  const all = [reads, assigned, fallback, ...Object.values(object).filter(it => it !== 1)];
  const describe = it => [it.name, it.length, 'prototype' in it, Object.keys(it)].join();
  log(all.map(describe));
  log(tries(() => new object.method()).split(':')[0], object.method(), object.inherited());
  log(all.map(it => String(it).replace(/\/\*.*\*\//s, '')));
  log(all.map(describe));

  // Identity, `this`, `new` and `arguments`.
  var named = function itself(n) { /*long*/ return n ? itself(n - 1) : [itself === named, itself.mark]; };
  named.mark = 'marked';
  log(named(2));
  function replaced() { /*long*/ return typeof replaced; }
  const original = replaced;
  replaced = 1;
  log(original());
  function Base(value) { /*long*/ this.value = value; this.by = new.target.name; }
  function Other() { /*long*/ return { other: true }; }
  class Derived extends Base {}
  log(new Derived(1), new Derived(2) instanceof Base, new Base(3), new Other());
  var sloppy = function () { /*long*/ return [typeof this, arguments.length]; };
  var strict = (function () { 'use strict'; return function () { /*long*/ return typeof this; }; })();
  log(sloppy.call(1, 2, 3), strict.call(1), Object.freeze(function () { /*long*/ return 'frozen'; })());
  log((function () { const lexical = () => { /*long*/ return [this.name, arguments[0]]; }; return lexical(); }).call({ name: 'outer' }, 1));
  const bare = () => { /*long*/ }
  [1].forEach(log);

  // Errors.
  function fails(user) { /*long*/ return user.address.city(); }
  log(tries(() => fails({ address: {} })));
  function throws() { /*long*/ return new Error().stack.split('\n')[1].trim().split(' ')[1]; }
  log(throws(), throws());

  // Variables in each kind of place.
  var first = 1, unset, small = function () {}, caller = (() => function () { 'use strict'; return this; })()
  caller()
  unset = first + 1;
  for (var key in { key: 1 }) log(key);
  var [picked] = ['picked'];
  log({ first, unset }, small.name, caller(), caller``, (caller)(), caller?.(), typeof first, picked, delete first);
}

const padded = String(library).replaceAll('/*long*/', `/*${'-'.repeat(4000)}*/`);
const crowd = Array.from({ length: 400 }, (_, index) => `v${index} = ${index}`);
const outputs = [padded, padded.replace(/}$/, `var ${crowd}; }`)].map(source => {
  const lines = [];
  new Function(`return (${source}).apply(this, arguments)`)((...values) => lines.push(JSON.stringify(values)));
  return lines.join('\n');
});
console.log(outputs[0]);
console.log(`the same among many variables: ${outputs[0] === outputs[1]}`);
