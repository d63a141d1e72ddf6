const show = (label, value) => console.log(label + ": " + JSON.stringify(value));
const fails = (label, work) => {
  try { work(); show(label, "no error"); } catch (error) { show(label, [error.name, error.message]); }
};

document.body.innerHTML = '<div><p>text</p></div>';
const div = document.querySelector('div');
const names = (list) => [...list].map((node) => node.nodeName);
const describe = (r) => [r.type, r.target.nodeName, names(r.addedNodes), names(r.removedNodes), r.previousSibling?.nodeName, r.attributeName, r.oldValue];
const observer = new MutationObserver((records, self) => show('records ' + (self === observer), records.map(describe)));
observer.observe(div, { childList: true, subtree: true, attributeOldValue: true, characterDataOldValue: true });
fails('no options', () => observer.observe(div, {}));
div.firstChild.firstChild.data = 'changed';
div.classList.add('a');
div.className = 'b';
div.append(document.createElement('hr'));
Promise.resolve().then(() => {
  div.innerHTML = '<i></i>';
  show('taken', observer.takeRecords().map(describe));
  div.id = 'dropped';
  observer.disconnect();

  div.innerHTML = '<my-box size="1"></my-box>';
  class Box extends HTMLElement {
    static get observedAttributes() { return ['size']; }
    constructor() { super(); show('constructed', this.localName); }
    connectedCallback() { show('connected', this.getAttribute('size')); }
    disconnectedCallback() { show('disconnected', this.getAttribute('size')); }
    attributeChangedCallback(...args) { show('changed', args); }
  }
  customElements.whenDefined('my-box').then((found) => show('defined', found === Box));
  customElements.define('my-box', Box);
  const box = document.createElement('my-box');
  box.setAttribute('size', '2');
  box.setAttribute('other', '2');
  div.append(box, new Box());
  box.remove();
  show('instances', [box instanceof Box, div.firstChild instanceof Box, customElements.get('my-box') === Box]);
  fails('twice', () => customElements.define('my-box', class extends HTMLElement {}));
  fails('bad name', () => customElements.define('box', class extends HTMLElement {}));
});
