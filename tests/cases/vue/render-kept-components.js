// A component whose placeholder comes out the same is still updated from it.
(async () => {
  const seen = [];
  Vue.config.warnHandler = message => seen.push(message.slice(0, 24));
  const Row = {
    props: { id: { validator: id => seen.push(`checks ${id}`) }, size: Number },
    updated() { seen.push(`updated ${this.id}`); },
    template: '<b @click="$emit(\'pick\')">{{ id }}{{ size }}<slot :id="id"/></b>',
  };
  const vm = new Vue({
    components: { Row },
    data: { ids: ['a', 'b'], size: 1, first: true, plain: Object.freeze({ note: { text: 'x' } }) },
    methods: { pick(id) { seen.push(`picks ${id}`); } },
    template: `<div>
      <p v-if="first"><row id="first" @pick="pick(1)"/></p><p><row id="second" @pick="pick(2)"/></p>
      <ul><li v-for="id in ids" :key="id"><row :id="id" :size="size" @pick="pick(id)" v-slot="it">{{ it.id }}{{ plain.note.text }}</row></li></ul>
    </div>`,
  }).$mount();
  const step = async (label, change) => {
    change();
    await Vue.nextTick();
    vm.$el.querySelectorAll('b').forEach(b => b.click());
    console.log(`${label}: ${seen.splice(0)} ${vm.$el.textContent}`);
  };
  const row = id => vm.$children.find(child => child.id === id);
  await step('mounted', () => {});
  await step('same', () => vm.$forceUpdate());
  await step('what a slot reads is not reactive', () => { vm.plain.note.text = 'y'; vm.$forceUpdate(); });
  await step('prop written by the child', () => { row('a').size = 5; });
  await step('and put back', () => vm.$forceUpdate());
  await step('wrong type', () => { vm.size = 'big'; });
  await step('still wrong', () => vm.$forceUpdate());
  await step('reversed', () => { vm.size = 2; vm.ids.reverse(); });
  await step('patched into its sibling', () => { vm.first = false; });
  await step('and back', () => { vm.first = true; });
  const [listeners, placeholder] = [row('a').$listeners, row('b').$vnode];
  await step('looked at', () => vm.$forceUpdate());
  console.log(`new objects: ${listeners !== row('a').$listeners} ${placeholder !== row('b').$vnode}`);
})();
