const show = (label, value) => console.log(label + ": " + JSON.stringify(value));
const fails = (label, work) => {
  try { work(); show(label, "no error"); } catch (error) { show(label, [error.name, error.message]); }
};

document.body.innerHTML = '<div><p><b></b></p></div>';
const [div, p, b] = document.querySelectorAll('div, p, b');
let log = [];
const flush = (label, result) => { show(label, [result, log]); log = []; };
for (const [name, target] of Object.entries({ window, document, div, b })) {
  for (const capture of [false, true]) target.addEventListener('x', (e) => log.push(name + e.eventPhase), capture);
}
flush('bubbling', b.dispatchEvent(new Event('x', { bubbles: true })));
flush('not bubbling', b.dispatchEvent(new Event('x')));
p.addEventListener('x', (e) => e.stopPropagation(), { once: true });
p.addEventListener('x', { handleEvent: (e) => log.push('object ' + (window.event === e) + e.composedPath().length) });
flush('stopped', b.dispatchEvent(new Event('x', { bubbles: true })));

const second = () => log.push('second');
p.addEventListener('y', (e) => { p.removeEventListener('y', second); p.addEventListener('y', () => log.push('late')); e.preventDefault(); }, { passive: true });
p.addEventListener('y', second);
flush('changed on the way', p.dispatchEvent(new Event('y', { cancelable: true })));
const controller = new AbortController();
p.addEventListener('z', second, { signal: controller.signal });
p.addEventListener('z', second);
p.dispatchEvent(new Event('z'));
controller.abort();
p.dispatchEvent(new Event('z'));
flush('aborted', controller.signal.reason.name);

p.onkeyup = function () { log.push(this === p); return false; };
flush('handler', p.dispatchEvent(new KeyboardEvent('keyup', { cancelable: true })));
window.onerror = (message, file, line, column, error) => { log.push([message, error.name]); return true; };
b.addEventListener('bad', () => { throw new RangeError('oops'); });
b.addEventListener('bad', second);
flush('error in listener', b.dispatchEvent(new Event('bad')));

const old = document.createEvent('MouseEvents');
fails('uninitialized', () => b.dispatchEvent(old));
old.initMouseEvent('m', true, false, window, 2, 1, 2, 3, 4, true, false, true, false, 1, p);
b.dispatchEvent(old);
show('initialized', [old.type, old.detail, old.clientY, old.shiftKey, old.button, old.relatedTarget === p, old.target === b, old.currentTarget]);
fails('unknown kind', () => document.createEvent('Nope'));
fails('no type', () => new Event());
const init = { detail: 3, key: 'a', keyCode: '65', clientX: 1.5, deltaY: 1.5, data: 'd', ctrlKey: 1, state: [1], message: 'm' };
for (const name of ['Custom', 'UI', 'Mouse', 'Keyboard', 'Wheel', 'Focus', 'Input', 'Composition', 'Touch', 'Message', 'Error', 'PopState', 'HashChange', 'Storage', 'Progress', 'Close', 'Submit', 'PageTransition']) {
  const event = new window[name + 'Event']('t', init);
  const own = [];
  for (const key in event) if (!(key in Event.prototype) && typeof event[key] !== 'function') own.push(key + '=' + JSON.stringify(event[key]));
  show(name, own.sort().join(' '));
}

class Emitter extends EventTarget {}
class Mine extends CustomEvent {}
const emitter = new Emitter();
emitter.addEventListener('e', (e) => log.push(e instanceof Mine, e.target === emitter));
flush('subclasses', emitter.dispatchEvent(new Mine('e')));

const root = div.attachShadow({ mode: 'open' });
root.innerHTML = '<section><slot></slot><i></i></section>';
for (const target of [root, document]) target.addEventListener('s', (e) => log.push(e.target.nodeName, e.composedPath().length));
for (const composed of [false, true]) flush('shadow', root.querySelector('i').dispatchEvent(new Event('s', { bubbles: true, composed })));
flush('slotted', b.dispatchEvent(new Event('s', { bubbles: true })));
