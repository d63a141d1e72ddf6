// Placed in front of a file of cases. A case does work in proportion to `n`, and gives a result to compare with Vue's.
const cases = new Map();
const scale = (name, size, work) => cases.set(name, work);

const range = (n, make = i => i) => Array.from({ length: n }, (_, i) => make(i));
const keyed = (n, make = i => i) => Object.fromEntries(range(n, i => ['k' + i, make(i)]));

/** Shuffles in place, the same way each time. */
function shuffle(items) {
  for (let i = items.length - 1, seed = 1; i > 0; i--) {
    seed = seed * 48271 % 2147483647;
    const j = seed % (i + 1), item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}

/** Mounts an app in the page, makes each change in turn, and gives the length of the markup after each. */
async function play(options, ...changes) {
  const vm = new Vue(options).$mount(document.body.appendChild(document.createElement('div')));
  const lengths = [vm.$el.outerHTML.length];
  for (const change of changes) {
    change(vm);
    await vm.$nextTick();
    lengths.push(vm.$el.outerHTML.length);
  }
  vm.$destroy();
  vm.$el.remove();
  return lengths;
}

async function runCases(wanted) {
  for (const [name, n] of wanted) {
    const result = await cases.get(name)(n);
    if (result !== undefined) console.log(name, JSON.stringify(result));
  }
}
