const show = (label, value) => console.log(label + ": " + JSON.stringify(value));
const fails = (label, work) => {
  try { work(); show(label, "no error"); } catch (error) { show(label, [error.name, error.message]); }
};

show('self', [window === globalThis, self === top, window instanceof Window, document.defaultView === window, innerWidth, screen.width]);
show('absent', ['matchMedia', 'ResizeObserver', 'IntersectionObserver', 'PointerEvent', 'DragEvent', 'TransitionEvent'].map((name) => typeof window[name]));
show('navigator', [/jsdom\/24/.test(navigator.userAgent), navigator.language, navigator.platform, navigator.plugins.length]);
show('crypto', [crypto.randomUUID().length, crypto.getRandomValues(new Uint32Array(8)).some(Boolean)]);
show('rect', new DOMRect(1, 2, -3, 4));

localStorage.setItem('a', 1);
localStorage.b = {};
localStorage[3] = 'three';
show('storage', [localStorage.a, localStorage.getItem('b'), localStorage.getItem('c'), localStorage.length, sessionStorage.length, localStorage.key(1)]);
delete localStorage.b;
localStorage.removeItem(3);
show('stored', [localStorage, 'a' in localStorage]);
const setItem = Storage.prototype.setItem;
Storage.prototype.setItem = (...args) => show('spied', args);
localStorage.setItem('k', 'v');
Storage.prototype.setItem = setItem;
fails('quota', () => localStorage.setItem('big', 'x'.repeat(5e6)));

for (const cookie of ['a=1', 'b=2; path=/', 'c=3; path=/other', 'a=4', 'd=5; max-age=0', 'e=6; domain=example.com', 'f=7', 'f=; expires=Thu, 01 Jan 1970 00:00:00 GMT']) {
  document.cookie = cookie;
}
show('cookies', document.cookie);

for (const type of ['popstate', 'hashchange', 'message']) addEventListener(type, (e) => show(type, [e.state, e.oldURL, e.newURL, e.data]));
const settle = () => new Promise((resolve) => setTimeout(resolve, 30));
(async () => {
  history.pushState({ n: 1 }, '', '/a/b?q=1');
  show('pushed', [location.href, location.pathname, location.search, history.length, history.state, document.URL]);
  fails('other origin', () => history.pushState(null, '', 'http://example.com/'));
  location.hash = 'x y';
  show('hash', [location.hash, history.length, history.state]);
  await settle();
  location.replace('#z');
  await settle();
  history.back();
  await settle();
  history.go(-1);
  await settle();
  show('back at the start', [String(location), history.length, Object.keys(location).sort()]);
  postMessage('hello', '*');
})();
