// Of a slot that is shown twice, Vue can remove only the second copy's listener.
(async () => {
  let clicks = 0;
  const vm = new Vue({
    components: { Twice: { template: '<div><slot/><p><slot/></p></div>' } },
    data: { on: true },
    methods: { click: () => clicks++ },
    template: '<twice><b v-on="on ? { click } : {}"/></twice>',
  }).$mount();
  for (const on of [true, false]) {
    vm.on = on;
    await Vue.nextTick();
    console.log([...vm.$el.querySelectorAll('b')].map(b => (b.click(), clicks)).join());
  }
})();
