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

// A root's slots are a frozen object, on which nothing can be kept.
const shows = { render(h) { return h('p', this.$scopedSlots.default()); } };
const root = new Vue({ data: { n: 1 }, render(h) { return h(shows, { scopedSlots: this.$scopedSlots }, [this.n]); } });
root.$mount().n++;
root.$nextTick(() => console.log(root.$el.outerHTML));
