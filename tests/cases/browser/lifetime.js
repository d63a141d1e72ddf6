const show = (label, value) => console.log(label + ": " + JSON.stringify(value));

// Makes enough nodes and objects for trees to be freed and for the collector to run, many times over.
const churn = () => {
  for (let i = 0; i < 1500; i++) {
    const junk = document.createElement('div');
    junk.innerHTML = '<p><b>x</b><i>y</i></p>'.repeat(4);
    junk.lastChild.addEventListener('click', () => junk);
    junk.lastChild.payload = Array.from({ length: 8 }, () => ({ junk }));
  }
};
const tagged = (root) => {
  root.innerHTML = '<p></p><template><u></u></template><span></span>';
  root.firstChild.mark = 'kept';
  root.firstChild.addEventListener('ping', () => show('listener', root.nodeName));
  root.children[1].content.firstChild.mark = 'in template';
  root.lastChild.attachShadow({ mode: 'open' }).mark = 'in shadow';
  return root;
};
const check = (label, root) => {
  show(label, [root.firstChild.mark, root.children[1].content.firstChild.mark, root.lastChild.shadowRoot.mark]);
  root.firstChild.dispatchEvent(new Event('ping'));
};

tagged(document.body);
const leaf = tagged(document.createElement('div')).lastChild;
const list = tagged(document.createElement('nav')).childNodes;
const weak = new WeakMap([[document.body.firstChild, tagged(document.createElement('main'))]]);
const foreign = tagged(new DOMParser().parseFromString('', 'text/html').body).ownerDocument.createElement('a');
const observer = new MutationObserver(() => {});
const holder = document.createElement('div');
holder.append(tagged(document.createElement('aside')));
observer.observe(holder, { childList: true });
holder.textContent = '';
churn();
check('document', document.body);
check('held by a leaf', leaf.parentNode);
check('held by a list', list[0].parentNode);
check('held by a WeakMap', weak.get(document.body.firstChild));
check('held by a node of the same document', foreign.ownerDocument.body);
check('held by a record', observer.takeRecords()[0].removedNodes[0]);
