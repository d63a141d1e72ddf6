// A default inside a parameter's pattern does not see the variables of the body.
(function () {
  const size = 1;
  function grow({ first = size, later = () => size }) {
    var size = 10;
    return [first, later(), size].join();
  }
  try {
    console.log(grow({}));
  } catch (error) {
    console.log(error.name);
  }
})();
