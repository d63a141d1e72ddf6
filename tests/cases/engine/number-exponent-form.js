// A half rounds away from zero, and a very small number keeps its digits.
console.log([(25).toExponential(0), (-1690.5).toExponential(3), (1.35).toExponential(1), (9.5).toExponential(0), (0.125).toExponential(1)].join());
console.log([(9.615e-203).toPrecision(2), (1.25e-8).toPrecision(5), (0).toPrecision(2), (0).toExponential(1), (35).toExponential(0)].join());
