// A plain slot ignores its props, but the component still depends on the object that it binds to them.
const child = {
  data: () => ({ bound: { n: 1 } }),
  template: '<p><slot v-bind="bound"/></p>',
  updated: () => console.log('updated'),
};
const vm = new Vue({ components: { child }, template: '<child>plain</child>' }).$mount();
vm.$children[0].bound.n++;
vm.$nextTick(() => console.log(vm.$el.outerHTML));
