// A template's errors and functions read as they were written, with no trace of how names are looked up.
Vue.config.errorHandler = (error, vm, info) => console.log(info + ': ' + error);
const vm = new Vue({
  data: { user: { tags: [] }, Kind: 1 },
  template: '<p><a @click="user.save(1)"/><a @click="user.tags.drop()"/><a @click="new Kind()"/><b :make="() => user.tags"/></p>',
}).$mount();
vm.$el.querySelectorAll('a').forEach(link => link.click());
console.log(vm.$el.outerHTML);
