// Rows without keys get them from their index, even if the rows are constant and their siblings come and go.
const template = '<div><p v-for="i in before" :key="i"/><b v-for="i in 3"/></div>';
const vm = new Vue({ data: { before: 2 }, template }).$mount();
for (const before of [1, 3, 0]) {
  vm.before = before;
  vm._update(vm._render());
  console.log(`${vm.$el.innerHTML} ${vm._vnode.children.map(node => node.key)}`);
}

// A row that the patch pairs with another one is no clone.
const shifting = '<div><p v-for="i in n"/><template v-for="i in n"><p/><p v-if="false"/></template></div>';
const other = new Vue({ data: { n: 3 }, template: shifting }).$mount();
other.n = 2;
other._watcher.run();
console.log(other._vnode.children.map(node => node.isCloned).join());
