// Watchers that are queued during a flush go after a waiting post watcher with a lower id, however many they are.
const Row = {
  props: ['name', 'source'],
  watch: { 'source.n'() { console.log(`${this.name} watches`); } },
  beforeUpdate() { console.log(`${this.name} updates`); },
  template: '<p><slot/></p>',
};
const source = Vue.observable({ n: 0 });
new Vue({
  components: { Row },
  setup() {
    Vue.watch(() => source.n, () => console.log('post'), { flush: 'post' });
    return { source };
  },
  template: `<div>{{ source.n }}<Row v-for="name in 'abcde'" :key="name" :name="name" :source="source">text</Row></div>`,
}).$mount();
source.n++;
