// Repeated keys confuse the keyed diff: it may reuse a node twice, or throw.
Vue.config.warnHandler = () => {};

for (const [before, after] of [['abcd', 'xbbyz'], ['abcde', 'xaybcaz'], ['abcde', 'cabxayz'], ['aab', 'baa']]) {
  const vm = new Vue({
    data: { keys: before },
    template: '<p><b v-for="(key, index) in keys" :key="key">{{ key }}{{ index }} </b></p>',
  }).$mount();
  vm.keys = after;
  try {
    vm._update(vm._render());
    console.log(`${before} to ${after}: ${vm.$el.textContent}`);
  } catch (error) {
    console.log(`${before} to ${after}: ${error}`);
  }
  vm.$destroy();
}
