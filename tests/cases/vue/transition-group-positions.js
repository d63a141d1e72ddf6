// A group whose children can move records where each was, and where it is now.
(async () => {
  window.getComputedStyle = () => ({
    transitionDuration: '1s', transitionDelay: '0s', transitionProperty: 'transform',
    WebkitTransitionDuration: '1s', WebkitTransitionDelay: '0s', WebkitTransitionProperty: 'transform',
  });
  const template = '<transition-group><p v-for="n in list" :key="n"/></transition-group>';
  const vm = new Vue({ data: { list: [1, 2] }, template }).$mount();
  vm.list.reverse();
  await Vue.nextTick();
  console.log(vm.$children[0].prevChildren.map(child => Object.keys(child.data).filter(key => /pos/i.test(key))).join(' '));
})();
