// An endless interval or chain ends after 200 turns and a virtual minute; a single timer fires however late.
let slow = 0;
let fast = 0;
let frames = 0;
setInterval(() => slow++, 1000);
setInterval(() => fast++, 100);
(function frame() {
  frames++;
  requestAnimationFrame(frame);
})();
setTimeout(() => console.log(slow, fast, Math.round(frames / 100)), 3600 * 1000);
