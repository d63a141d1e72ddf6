// Nodes that a library copies, in a render or outside one, render like the originals.
const copies = {
  spread: node => ({ ...node }),
  assigned: node => Object.assign(Object.create(Object.getPrototypeOf(node)), node),
  constructed: node => new node.constructor(node.tag, node.data, node.children, node.text, node.elm, node.context, node.componentOptions),
};
const Child = { props: ['n'], render(h) { return h('b', this.n); } };
for (const [name, copy] of Object.entries(copies)) {
  const vm = new Vue({
    render: h => h('div', [h('p', { key: 1, class: 'a' }, ['x', h('i')]), h(Child, { props: { n: 2 } }), h(), h('svg', [h('g')])].map(copy)),
  }).$mount();
  console.log(`${name}: ${vm.$el.outerHTML}`);
}
new Vue({ render(h) { console.log('sniffed: ' + h('p').hasOwnProperty('componentOptions')); return h('p'); } }).$mount();
console.log('keys: ' + Object.keys(new Vue().$createElement('p')));
