// `using` and `async` are ordinary names.
function using(value) { return [value, this === globalThis].join(); }
const async = (...values) => values.length;
const exported = { using };
exported.same = using === exported.using
using(0)
console.log([using(1), using.name, exported.same, async(1, 2), typeof using].join(' '));
(function (using) {
  using = 2
  using++
  using += using * 2;
  console.log(String(using));
})();
