// `context.slots` follows `$scopedSlots` at each render, and not each time that it is read.
const leaf = { template: '<i/>' };
const passer = {
  render(h) { return h(leaf, { scopedSlots: this.$scopedSlots }); },
  setup(props, context) { Vue.onUpdated(() => console.log(Object.keys(context.slots).join())); },
};
const vm = new Vue({
  data: { n: 1 },
  components: { passer },
  template: '<passer><template v-if="n" #foot="props">x</template></passer>',
}).$mount();
vm.n++;
vm.$nextTick(() => vm.n++);
