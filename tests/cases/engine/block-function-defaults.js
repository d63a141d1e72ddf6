// In sloppy code, a function declared in a block is a variable of its function, also if that has default parameters.
(function () {
  var helper = 'outer';
  function run(wanted = true) {
    var before = typeof helper;
    if (wanted) {
      function helper() { return 'inner'; }
      function other() {}
    }
    return [before, typeof helper, this.name, arguments.length].join();
  }
  console.log([run.call({ name: 'self' }), run.call({}, false), typeof helper, typeof other].join(' '));
})();
