// A render that is interrupted by another of the same instance loses the dependencies that it had until then.
Vue.config.async = false;
const Child = { mounted() { this.$parent.$forceUpdate(); }, template: '<i/>' };
const vm = new Vue({ components: { Child }, data: { n: 0 }, template: '<p>{{ n }}<child/></p>' }).$mount();
vm.n++;
console.log(vm.$el.outerHTML);
vm.$forceUpdate();
vm.n++;
console.log(vm.$el.outerHTML);
