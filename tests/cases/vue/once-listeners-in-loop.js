// The nodes that a later render makes under v-once have no elements, and Vue throws when it removes their listeners.
const template = '<ul><li v-for="i in 2" :key="i" v-once><b @click="n++">{{ n }}</b></li></ul>';

for (const rendersAgain of [false, true]) {
  const vm = new Vue({ data: { n: 0 }, template }).$mount();
  if (rendersAgain) vm._update(vm._render());
  try {
    vm.$destroy();
    console.log('destroyed');
  } catch (error) {
    console.log(String(error));
  }
}
