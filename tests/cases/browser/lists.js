const show = (label, value) => console.log(label + ": " + JSON.stringify(value));
const fails = (label, work) => {
  try { work(); show(label, "no error"); } catch (error) { show(label, [error.name, error.message]); }
};

document.body.innerHTML = '<ul><li id="a" class="x">1</li><li name="b" class="x y">2</li></ul>';
const ul = document.querySelector('ul');
const live = ul.getElementsByClassName('x');
const fixed = ul.querySelectorAll('li');
ul.insertAdjacentHTML('beforeend', '<li class="x">3</li>');
show('lengths', [live.length, fixed.length, ul.childNodes.length, document.getElementsByTagName('LI').length]);
show('indexing', [live[2].textContent, live[3], live.item(3), fixed.item(1).textContent, fixed.item(2), 2 in live, 3 in live]);
show('names', [live.a === fixed[0], live.namedItem('b') === fixed[1], live.c, document.getElementsByName('b').length]);
show('keys', [Object.keys(live), Object.getOwnPropertyNames(live), Object.keys(fixed), Object.keys(ul.childNodes)]);
show('iteration', [[...live].length, Array.from(fixed.keys()), [].slice.call(ul.childNodes).length, typeof live.forEach]);
ul.childNodes.forEach((node, index) => show('each', [index, node.textContent]));
show('classes', [live instanceof HTMLCollection, fixed instanceof NodeList, Array.isArray(fixed)]);

const li = fixed[1];
li.className = ' x  y x ';
show('tokens', [li.classList.length, li.classList[1], [...li.classList], li.classList.value, li.classList.contains('y')]);
li.classList.add('z', 'x');
show('toggle', [li.classList.toggle('y'), li.classList.toggle('q', false), li.classList.replace('x', 'z'), li.className]);
ul.classList.remove('none');
show('untouched', ul.hasAttribute('class'));
fails('empty token', () => li.classList.add(''));
fails('two tokens', () => li.classList.add('a b'));

const attr = li.getAttributeNode('name');
attr.value = 'c';
show('attr', [attr === li.attributes[0], attr === li.attributes.name, attr.ownerElement === li, li.getAttribute('NAME'), attr.nodeType]);
li.removeAttributeNode(attr);
show('moved attr', [attr.ownerElement, attr.value, ul.setAttributeNode(attr), ul.getAttribute('name')]);
li.setAttributeNS('http://www.w3.org/1999/xlink', 'xlink:href', '#');
show('map', [...li.attributes].map((a) => [a.name, a.localName, a.prefix, a.namespaceURI, a.value]));
show('toggled', [li.toggleAttribute('hidden'), li.getAttributeNames(), li.toggleAttribute('hidden'), li.hasAttributes()]);
li.ariaLabel = 'label';
show('aria', [li.getAttribute('aria-label'), li.role]);
fails('in use', () => li.setAttributeNode(attr));
