const show = (label, value) => console.log(label + ": " + JSON.stringify(value));
const fails = (label, work) => {
  try { work(); show(label, "no error"); } catch (error) { show(label, [error.name, error.message]); }
};

const reset = () => {
  document.body.innerHTML = '<div><p>Hello <b>big</b></p><hr><p>wide <i>world</i></p></div>';
  const range = document.createRange();
  range.setStart(document.querySelector('p').firstChild, 2);
  range.setEnd(document.querySelector('i').firstChild, 3);
  return range;
};
const html = (node) => [...node.childNodes].map((child) => child.outerHTML ?? child.data).join('');
const ends = (r) => [r.startContainer.nodeName, r.startOffset, r.endContainer.nodeName, r.endOffset];
let range = reset();
show('read', [String(range), range.commonAncestorContainer.nodeName, html(range.cloneContents()), range.intersectsNode(document.querySelector('hr'))]);
show('points', [range.comparePoint(document.body, 0), range.isPointInRange(document.querySelector('b'), 0), range.compareBoundaryPoints(Range.START_TO_END, range)]);
show('extracted', [html(range.extractContents()), html(document.body), ends(range)]);
range.insertNode(range.createContextualFragment('<u>1</u><u>2</u>'));
show('inserted', [html(document.body), ends(range)]);
range = reset();
range.startContainer.insertData(0, '>>');
show('live', ends(range));
range.setEnd(range.startContainer, 6);
range.surroundContents(document.createElement('em'));
show('surrounded', [html(document.body), ends(range)]);
fails('offset', () => range.setStart(document.body, 9));

const selection = getSelection();
show('empty', [selection.type, selection.anchorNode, selection === document.getSelection()]);
selection.addRange(reset());
show('selected', [selection.type, String(selection), selection.containsNode(document.querySelector('hr'))]);
selection.extend(document.body, 0);
show('extended', [selection.anchorOffset, selection.focusNode.nodeName, String(selection)]);
selection.selectAllChildren(document.querySelector('p'));
selection.deleteFromDocument();
show('deleted', [selection.isCollapsed, html(document.body)]);

reset();
const filter = (node) => ({ P: NodeFilter.FILTER_SKIP, B: NodeFilter.FILTER_REJECT })[node.nodeName] ?? NodeFilter.FILTER_ACCEPT;
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ALL, { acceptNode: filter });
const run = (source, step) => { const seen = []; for (let node; (node = source[step]()); ) seen.push(node.data ?? node.nodeName); return seen; };
for (const step of ['nextNode', 'previousNode', 'firstChild', 'nextSibling', 'previousSibling', 'parentNode', 'lastChild']) show(step, run(walker, step));
const iterator = document.createNodeIterator(document.body, NodeFilter.SHOW_ELEMENT);
const seen = [];
for (let node; (node = iterator.nextNode()); ) {
  seen.push(node.nodeName);
  if (node.nodeName === 'P') node.replaceWith(...node.childNodes);
}
show('iterating while removing', [seen, run(iterator, 'previousNode')]);
