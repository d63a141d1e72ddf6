/** Runs `work` on an element of the page that holds `html`. */
function inside(html, work, tag = 'div') {
  const parent = document.body.appendChild(document.createElement(tag));
  parent.innerHTML = html;
  const result = work(parent);
  parent.remove();
  return result;
}
const children = (n, work) => inside(range(n, i => `<p id="p${i}" class="c">${i}</p>`).join(''), work);
const count = (n, test) => range(n, test).filter(Boolean).length;

scale('children: childNodes', 100_000, n => children(n, parent => count(n, i => i < parent.childNodes.length && parent.childNodes[i])));
scale('children: children', 100_000, n => children(n, parent => count(n, i => i < parent.childElementCount && parent.children[i])));
scale('children: siblings', 100_000, n => children(n, parent => {
  let steps = 0;
  for (let node = parent.firstChild; node; node = node.nextSibling) steps++;
  for (let node = parent.lastElementChild; node; node = node.previousElementSibling) steps++;
  return steps;
}));
scale('children: read and write in turn', 50_000, n => children(n, parent => count(n, i => parent.children[i].textContent = 'x')));
scale('children: append and count', 50_000, n => children(0, parent =>
  count(n, () => parent.appendChild(document.createElement('p')) && parent.childNodes.length)));
scale('children: prepend, remove first', 100_000, n => children(0, parent =>
  count(n, () => parent.insertBefore(document.createElement('p'), parent.firstChild)) + count(n, () => parent.removeChild(parent.firstChild))));
scale('children: remove through the list', 50_000, n => children(n, parent => count(n, () => parent.removeChild(parent.childNodes[0]))));
scale('children: clone, serialize, text', 100_000, n => children(n, parent => parent.cloneNode(true).innerHTML.length + parent.textContent.length));
scale('children: by class name', 50_000, n => children(n, parent => {
  const live = parent.getElementsByClassName('c');
  return count(n, i => i < live.length && live[i]);
}));
scale('children: getElementById', 50_000, n => children(n, () => count(n, i => document.getElementById('p' + i))));
scale('children: querySelector of an id', 20_000, n => children(n, parent => count(n, i => parent.querySelector('#p' + i))));
scale('children: querySelectorAll', 100_000, n => children(n, parent =>
  ['div > .c', 'p:nth-child(2n)', 'p:last-of-type', 'p + p'].map(selector => [...parent.querySelectorAll(selector)].length)));
scale('children: matches, closest, contains', 50_000, n => children(n, parent =>
  [...parent.children].filter(child => child.matches('.c') && child.closest('div') && parent.contains(child)).length));
scale('children: events that bubble', 50_000, n => children(n, parent => {
  let heard = 0;
  parent.addEventListener('click', () => heard++);
  for (const child of [...parent.children]) child.click();
  return heard;
}));
scale('children: computed style', 20_000, n => children(n, parent => [...parent.children].filter(child => window.getComputedStyle(child).display === 'block').length));
scale('children: mutation records', 50_000, n => children(n, parent => {
  const observer = new window.MutationObserver(() => {});
  observer.observe(parent, { subtree: true, attributes: true, childList: true });
  for (const child of [...parent.children]) child.title = 'x';
  parent.textContent = '';
  return observer.takeRecords().length;
}));
scale('options: append, read, select', 20_000, n => inside('', select => {
  range(n, i => select.appendChild(new window.Option('o' + i, i)));
  select.value = n - 1;
  return [select.selectedIndex, count(n, i => select.options[i].selected)];
}, 'select'));
scale('controls of a form', 20_000, n => inside(range(n, i => `<input name="i${i}" value="${i}">`).join(''), form =>
  [count(n, i => form.elements[i].form), [...new window.FormData(form)].length, form.checkValidity()], 'form'));
scale('rows of a table', 20_000, n => inside('<tr><td>a</td></tr>'.repeat(n), table => count(n, i => table.rows[i].cells[0]), 'table'));
scale('listeners of one event', 20_000, n => children(0, parent => {
  let heard = 0;
  const listeners = range(n, () => () => heard++);
  listeners.forEach(listener => parent.addEventListener('click', listener));
  parent.click();
  listeners.forEach(listener => parent.removeEventListener('click', listener));
  return heard;
}));
scale('keys in storage', 20_000, n => {
  const storage = window.sessionStorage;
  range(n, i => storage.setItem('k' + i, i));
  return [storage.length, count(n, i => storage.getItem('k' + i)), range(n, i => storage.removeItem('k' + i)).length];
});
