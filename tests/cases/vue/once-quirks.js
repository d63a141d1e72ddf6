// What Vue does to v-once nodes that are rendered again: it loses their listeners, and destroys the wrong rows.
const seen = [];
let template = '<ul><li v-for="i in 1" :key="i"><b v-once @click="click"/></li></ul>';
for (const rendersAgain of [false, true]) {
  const vm = new Vue({ methods: { click: () => seen.push('click') }, template }).$mount();
  if (rendersAgain) vm._update(vm._render());
  vm.$destroy();
  vm.$el.querySelector('b').click();
  console.log(`after it is destroyed: ${seen.splice(0)}`);
}

let count = 0;
const Row = { data: () => ({ id: ++count }), destroyed() { seen.push(this.id); }, template: '<i>{{ id }}</i>' };
template = '<div><p :key="key"><row v-for="i in 2" :key="i" v-once/></p></div>';
const vm = new Vue({ components: { Row }, data: { key: 1 }, template }).$mount();
for (const key of [1, 2, 2, 3]) {
  vm.key = key;
  vm._update(vm._render());
  console.log(`${vm.$el.innerHTML} destroyed: ${seen.splice(0)}`);
}

const Pass = { functional: true, render: (h, { children }) => children };
const created = function () { this._c = this._c; };
console.log(new Vue({ components: { Pass }, created, template: '<p><pass v-once>a</pass></p>' }).$mount().$el.outerHTML);
