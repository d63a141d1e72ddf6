// Long lists are searched through indexes, which must give the order that Vue's own searches give.
let seed = 1;
const random = n => (seed = seed * 48271 % 2147483647) % n;
const digest = items => [items.length, items.reduce((hash, item) => (hash * 31 + Number(item)) % 1000003, 0)];
const pick = () => Array.from({ length: 300 }, (_, id) => [random(1000), id]).sort((a, b) => a[0] - b[0]).slice(random(200)).map(it => it[1]);

async function play(rounds) {
  let made = 0;
  const vm = new Vue({
    components: { Row: { props: ['id', 'flip'], template: '<b v-if="flip"/><i v-else/>' } },
    directives: { mark: { bind(el) { el.id = ++made; } } },
    data: { ids: pick(), flip: false },
    template: `<div>
      <p><row v-for="id in ids" :key="id" :id="id" :flip="flip" ref="rows"/></p>
      <ul><li v-for="id in ids" :key="id" ref="items">{{ id }}</li></ul>
      <div ref="loose"><template v-for="id in ids"><component :is="['a', 'b', 'i', 'u', 'q'][id % 5]" v-mark/></template></div>
    </div>`,
  }).$mount();
  for (let round = 0; round < rounds; round++) {
    Object.assign(vm, { ids: pick(), flip: random(2) });
    await vm.$nextTick();
  }
  const { rows, items, loose } = vm.$refs;
  console.log([vm.$children.map(row => row.id), rows.map(row => row.id), items.map(item => item.textContent),
    [...loose.children].map(child => child.id)].map(digest).join(' '));
}
play(1).then(() => play(2)).then(() => play(6));
