const seen = [];
const note = (what) => () => seen.push(what);
setTimeout(note('1 ms'), 1);
setTimeout(note('0 ms counts as 1'), 0);
setTimeout((a, b) => seen.push(a + b), 60, 'with ', 'arguments');
clearTimeout(setTimeout(note('cleared'), 2));
cancelAnimationFrame(requestAnimationFrame(note('cancelled')));
requestAnimationFrame(() => {
  seen.push('frame');
  Promise.resolve().then(note('microtask of frame'));
});
requestAnimationFrame(note('same frame'));
queueMicrotask(note('microtask'));
Promise.resolve().then(note('promise'));
let ticks = 0;
const interval = setInterval(() => {
  seen.push('tick ' + ++ticks);
  if (ticks === 2) clearInterval(interval);
}, 100);
const start = Date.now();
setTimeout(() => console.log(seen.join('\n') + '\n' + (Date.now() - start >= 399)), 400);
