// Rows that come out the same still call the handlers of their new place, and a patch still undoes outside changes.
(async () => {
  const calls = [];
  const vm = new Vue({
    data: { rows: ['a', 'b', 'c', 'd', 'e'].map(id => ({ id, tags: { on: false } })), wide: true, none: null },
    methods: { hit(id, index) { calls.push(id + index); } },
    template: `<div>
      <ul v-if="wide"><li v-for="(row, i) in rows" :key="row.id" :class="row.tags"><b @click="hit(row.id, i)">{{ row.id }}</b><i :title="none"/></li></ul>
      <ul v-else><li v-for="(row, i) in rows"><b @click="hit(row.id, -i)">{{ row.id }}</b><input :value="row.id"></li></ul>
    </div>`,
  }).$mount();
  const step = async (label, change) => {
    change();
    await Vue.nextTick();
    vm.$el.querySelectorAll('b').forEach(b => b.click());
    console.log(`${label}: ${calls.splice(0)} ${vm.$el.innerHTML} ${[...vm.$el.querySelectorAll('input')].map(i => i.value)}`);
  };
  await step('same', () => vm.$forceUpdate());
  await step('removed', () => vm.rows.splice(1, 1));
  await step('reversed', () => vm.rows.reverse());
  await step('class object', () => { vm.rows[0].tags.on = true; });
  await step('outside attribute', () => { vm.$el.querySelector('i').title = 'x'; vm.$forceUpdate(); });
  await step('unkeyed', () => { vm.wide = false; });
  await step('outside value', () => { vm.$el.querySelector('input').value = 'x'; vm.$forceUpdate(); });
  await step('shifted', () => vm.rows.unshift({ id: 'z', tags: {} }));
  await step('keyed again', () => { vm.wide = true; });
  console.log('invoker: ' + typeof vm._vnode.children[0].children[0].children[0].data.on.click.fns);
})();
