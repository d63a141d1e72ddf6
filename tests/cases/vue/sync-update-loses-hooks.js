// A parent that is updated at once, while its `<keep-alive>` mounts, loses the `mounted` hooks from inside that.
Vue.config.async = false;
Vue.config.errorHandler = (error, vm, info) => console.log(`${error.name} in ${info}`);
const inner = {
  template: '<i/>',
  created() { this.$parent.$forceUpdate(); },
  mounted() { console.log('inner mounted'); },
};
const vm = new Vue({
  components: { inner },
  template: '<div><keep-alive><inner/></keep-alive></div>',
  mounted() { console.log('outer mounted'); },
}).$mount();
console.log(vm.$el.outerHTML);
