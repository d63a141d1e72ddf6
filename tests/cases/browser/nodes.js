const show = (label, value) => console.log(label + ": " + JSON.stringify(value));
const fails = (label, work) => {
  try { work(); show(label, "no error"); } catch (error) { show(label, [error.name, error.message]); }
};

document.body.innerHTML = '<div id="a" class="x y"><p>one</p>two<!--three--><p name="n">four</p></div>';
const div = document.getElementById('a');
const [p, text, comment, last] = div.childNodes;
show('identity', [div === document.body.firstChild, div.childNodes === div.childNodes, div.children === div.children]);
show('kinds', [document, document.doctype, p, text, comment].map((n) => [n.nodeType, n.nodeName, n.nodeValue, n.textContent]));
show('tags', [document, text, comment, div.childNodes, div.children, div.classList, div.attributes, window].map(String));
show('position', [p.compareDocumentPosition(last), last.compareDocumentPosition(p), div.compareDocumentPosition(p), p.compareDocumentPosition(div)]);
show('contains', [div.contains(div), div.contains(text), p.contains(div), div.contains(null)]);
show('clone', [div.cloneNode().outerHTML, div.cloneNode(true).isEqualNode(div), div.cloneNode().isConnected]);
p.before('a', last);
p.after(document.createElement('hr'), p.previousSibling);
text.replaceWith('b', 'c');
div.prepend('first');
div.append('x', 'y');
show('moved', [div.innerHTML, div.childNodes.length, div.childElementCount]);
div.normalize();
show('normalized', div.childNodes.length);
for (const where of ['beforebegin', 'afterbegin', 'beforeend', 'afterend']) p.insertAdjacentHTML(where, `<i>${where}</i>`);
p.insertAdjacentText('afterEnd', '<');
last.outerHTML = '<b>1</b><b>2</b>';
show('adjacent', div.outerHTML);
div.replaceChildren('only');
const only = div.firstChild;
only.appendData('!');
only.insertData(0, '>');
only.replaceData(1, 2, 'ON');
show('data', [only.splitText(3).data, only.data, only.wholeText, only.substringData(1, 99), only.length]);
show('constructed', [new Text('t').data, new Comment().data, new DocumentFragment().nodeName, new Document().contentType]);

fails('cycle', () => div.appendChild(document.body));
fails('stranger', () => div.removeChild(p));
fails('not a node', () => div.appendChild({}));
fails('too few', () => div.insertBefore(p));
fails('this', () => Element.prototype.setAttribute.call(only, 'a', 'b'));
fails('constructor', () => new Node());
fails('offset', () => only.splitText(99));
fails('position', () => div.insertAdjacentHTML('nowhere', ''));
try { div.removeChild(p); } catch (e) { show('exception', [e instanceof DOMException, e instanceof Error, e.code, String(e)]); }

document.title = '  a   b ';
show('document', [document.title, document.head.innerHTML, document.compatMode, document.URL, document.activeElement === document.body]);
const other = document.implementation.createHTMLDocument('t');
show('other', [other.documentElement.outerHTML, other.defaultView, other.URL, other.importNode(div, true).ownerDocument === other]);
show('adopted', [other.adoptNode(div).ownerDocument === other, document.body.innerHTML]);
const xml = new DOMParser().parseFromString('<a xmlns="u" xmlns:p="v"><p:b c="1"/></a>', 'text/xml');
const b = xml.documentElement.firstChild;
show('xml', [new XMLSerializer().serializeToString(xml), b.tagName, b.lookupNamespaceURI('p'), b.lookupPrefix('v'), b.isDefaultNamespace('u')]);
show('bad xml', new DOMParser().parseFromString('<a>', 'text/xml').documentElement.nodeName);
show('html', new DOMParser().parseFromString('<p>x', 'text/html').body.innerHTML);
show('rect', p.getBoundingClientRect());
