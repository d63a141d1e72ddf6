// An assignment around a logical one that does not assign still reaches its own variable.
(function () {
  var kept = 1, empty = 0, result;
  const show = () => console.log([result, kept, empty].join());
  result = (kept ||= 2) + 5;
  show();
  result = (kept ??= 3) + 6;
  show();
  result = (empty &&= 4) + 8;
  show();
  result = ((empty) ||= () => {}).name + (kept &&= 9);
  console.log([typeof empty, kept].join());
})();
