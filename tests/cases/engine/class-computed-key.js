// The computed key of a class's method reads variables from outside its function, and can hold functions.
(function () {
  const order = [];
  const plain = 'plain', other = 'other';
  let helper;
  function make() {
    return class {
      first = 1
      ;[(order.push(1), plain)]() { return 'plain'; }
      static [(order.push(2), 'field')] = Object.getOwnPropertyNames(this).join();
      static get [other]() { return 'other'; }
      *[(order.push(3), helper = function (given) { const kept = given; return () => kept; }, Symbol.iterator)]() { yield 1; }
    };
  }
  const Made = make();
  console.log([new Made().plain(), Made.other, ...new Made(), helper('kept')(), order, Made.field].join(' '));
  console.log(Reflect.ownKeys(Made).join() + ' ' + Made.prototype.plain.name);
})();
(function (key) {
  class Shown { static async [key]() {} get [ key ]() {} }
  console.log(Shown.key + ' ' + Object.getOwnPropertyDescriptor(Shown.prototype, key).get);
})('key');
