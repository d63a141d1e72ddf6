// In strict code, a function declared in a block hides nothing outside that block.
(function () {
  'use strict';
  const format = () => 'outer';
  function run(wanted) {
    if (wanted) {
      function format() { return 'inner'; }
      return format();
    }
    return format();
  }
  try {
    console.log(run(true) + ' ' + run(false));
  } catch (error) {
    console.log(error.name);
  }
})();
