// Elements that are given the same `on` share its invokers, so Vue can remove only the last one's listener,
// and a `.once` listener also uses up those before it.
(async () => {
  const Thrice = { template: '<div><slot/><p><slot/></p><i><slot/></i></div>' };
  const Forward = { template: '<div><b v-on="$listeners"/><b v-on="$listeners"/></div>' };
  const Copy = {
    render(h) {
      const [node] = this.$slots.default;
      return h('div', [h('b', node.data), h('b', node.data)]);
    },
  };
  const templates = [
    '<thrice><b v-on="on ? { click } : {}"/></thrice>',
    '<forward v-on="on ? { click } : {}"/>',
    '<copy><b v-on="on ? { click } : {}"/></copy>',
    '<thrice><b @click.once="click"/></thrice>',
    '<forward @click.once="click"/>',
    '<copy><b @click.once="click"/></copy>',
  ];
  for (const template of templates) {
    for (const order of ['slice', 'reverse']) {
      let clicks = 0;
      const methods = { click: () => clicks++ };
      const vm = new Vue({ components: { Thrice, Forward, Copy }, data: { on: true }, methods, template }).$mount();
      const seen = [];
      for (const on of [true, false]) {
        vm.on = on;
        await Vue.nextTick();
        seen.push([...vm.$el.querySelectorAll('b')][order]().map(b => (b.click(), clicks)).join());
        vm.$children[0].$emit('click');
      }
      console.log([template, order, ...seen, clicks].join(' '));
    }
  }
})();
