// Vue keeps normalized slots on the object that it was given, so a second component that is given it sees the first's.
const inner = { render(h) { return h('p', Object.keys(this.$scopedSlots).join()); } };
const outer = {
  render(h) {
    const scopedSlots = this.$scopedSlots;
    const first = h(inner, { scopedSlots }, [h('b', { slot: 'extra' })]);
    return h('div', [first, h(inner, { scopedSlots })]);
  },
};
const vm = new Vue({ components: { outer }, template: '<outer><template #head="p">head</template></outer>' }).$mount();
console.log(vm.$el.outerHTML);
console.log(Object.keys(vm.$children[0].$scopedSlots).join());
