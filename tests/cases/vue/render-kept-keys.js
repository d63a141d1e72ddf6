// Rows that come out the same are still replaced if their key is NaN, and warned of if they share one.
(async () => {
  const seen = [];
  Vue.config.warnHandler = message => seen.push(message.slice(0, 28));
  const Row = { created() { seen.push('created'); }, template: '<b/>' };
  for (const keys of [[NaN], [1, 1], [1, 2]]) {
    const template = '<div><p><row v-for="key in keys" :key="key"/></p><p><i v-for="key in keys" :key="key"/></p></div>';
    const vm = new Vue({ components: { Row }, data: { keys }, template }).$mount();
    for (let round = 0; round < 2; round++) {
      const before = vm.$el.querySelector('i');
      seen.length = 0;
      vm.$forceUpdate();
      await Vue.nextTick();
      console.log(`${keys}: ${seen} ${before === vm.$el.querySelector('i')}`);
    }
  }

  // Hydration does not check keys, so the first update does.
  const host = document.createElement('div');
  host.innerHTML = '<p data-server-rendered="true"><i></i><i></i></p>';
  seen.length = 0;
  new Vue({ template: '<p><i v-for="i in 2" key="same"/></p>' }).$mount(host.firstChild).$forceUpdate();
  await Vue.nextTick();
  console.log(`hydrated: ${seen}`);
})();
