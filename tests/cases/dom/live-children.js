// `childNodes`, `children` and ids, read between changes.
let seed = 1, hash = 0;
const random = n => (seed = seed * 48271 % 2147483647) % n;
const note = value => { for (const char of String(value)) hash = (hash * 31 + char.charCodeAt(0)) % 1000003; };
const parent = document.body, { childNodes, children } = parent;
for (let step = 1; step <= 600; step++) {
  const node = random(2) ? document.createElement('p') : document.createTextNode('');
  Object.assign(node, { textContent: step, id: 'n' + random(40) });
  const other = childNodes[random(childNodes.length + 1)];
  if (random(3) || !other) parent.insertBefore(node, other ?? null);
  else if (random(2)) other.remove();
  else other.replaceWith(node);
  for (const list of [childNodes, children]) {
    for (const index of [0, 1, 3, 4, list.length >> 1, list.length - 3, list.length - 1, list.length]) note(list[index]?.textContent);
  }
  note([childNodes.length, children.length, parent.childElementCount]);
  note([document.getElementById('n' + random(40))?.id, parent.querySelector('#n' + random(40))?.textContent]);
  if (step % 200 === 0) console.log(`${childNodes.length} ${children.length} ${hash}`);
}
