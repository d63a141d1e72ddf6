// A child that rendered nothing has no position, so the group's render fails and Vue mounts its old tree again.
Vue.config.errorHandler = (error, vm, info) => console.log(`${error.name} in ${info}`);
const row = { render() {}, mounted: () => console.log('mounted'), destroyed: () => console.log('destroyed') };
const template = '<div><transition-group><row key="a" :title="n"/></transition-group></div>';
const vm = new Vue({ components: { row }, data: { n: 0 }, template }).$mount();
vm.n++;
vm.$nextTick(() => console.log(vm.$el.outerHTML));
