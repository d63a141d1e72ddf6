// With `config.async` off, a child that forces its parent's render before its own first one makes the patch throw.
Vue.config.async = false;
Vue.config.errorHandler = (error, vm, info) => console.log(`${info}: ${error.message}`);
const Child = { template: '<p/>', beforeMount() { this.$parent.$forceUpdate(); } };
console.log(new Vue({ components: { Child }, template: '<child/>' }).$mount().$el.outerHTML);
