// A recursive tree, six levels deep, with provide and inject, and events that climb it.
let nextId = 0;
const grow = depth => ({ id: ++nextId, name: 'Node ' + nextId, children: depth ? [1, 2, 3].map(() => grow(depth - 1)) : [] });
const leaf = vm => (vm.$children.length ? leaf(vm.$children[0]) : vm);

const Branch = {
  name: 'Branch',
  inject: ['theme'],
  props: { node: Object, depth: { type: Number, default: 0 } },
  data: () => ({ open: true }),
  template: `<li :class="[theme.name, 'depth-' + depth]" :aria-expanded="String(open)">
    <span @click="$emit('pick', node.id)">{{ node.name }}</span>
    <ul v-if="open && node.children.length">
      <branch v-for="child in node.children" :key="child.id" :node="child" :depth="depth + 1" @pick="$emit('pick', $event)"/>
    </ul>
  </li>`,
};

bench(new Vue({
  components: { Branch },
  data: { root: null, picked: 0, theme: { name: 'light' } },
  provide() { return { theme: this.theme }; },
  template: '<ul :title="picked"><branch v-if="root" :node="root" @pick="picked = $event"/></ul>',
}), {
  create(vm) { vm.root = grow(5); },
  theme(vm) { vm.theme.name = vm.theme.name === 'light' ? 'dark' : 'light'; },
  pick(vm) { leaf(vm).$el.firstChild.dispatchEvent(new window.Event('click')); },
  collapse(vm) { vm.$children[0].$children[1].open = false; },
  destroy(vm) { vm.root = null; },
}, { warm: 8, rounds: 10 });
