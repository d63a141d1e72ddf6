// Pinia 2 on Vue 2.7's Composition API: option and setup stores, patches, subscriptions and plugins.
const Vue = require('vue');
const { PiniaVuePlugin, createPinia, defineStore, mapActions, mapState, mapStores, mapWritableState, storeToRefs } = require('pinia');

const { computed, isReactive, isRef, markRaw, ref, watch } = Vue;
const show = (label, ...values) => console.log(label, JSON.stringify(values));
Vue.config.warnHandler = message => show('warn', message);
console.error = console.warn = message => show('console', String(message));
Vue.use(PiniaVuePlugin);

const useUser = defineStore('user', () => {
  const name = ref('Ada');
  const initial = computed(() => name.value[0]);
  watch(name, (now, before) => show('renamed', now, before));
  return { name, initial, rename: to => (name.value = to) };
});
const useTodos = defineStore('todos', {
  state: () => ({ list: [], filter: { done: false }, title: 'Todo' }),
  getters: {
    shown: state => state.list.filter(todo => todo.done === state.filter.done),
    summary() { return `${useUser().initial}: ${this.shown.length} of ${this.list.length}`; },
  },
  actions: {
    add(text) { return this.list.push({ text, done: false }); },
    async load() {
      await new Promise(resolve => setTimeout(resolve, 5));
      this.$patch(state => state.list.push({ text: 'loaded', done: true }));
      return 'ok';
    },
    fail() { throw new Error('refused'); },
  },
});

const List = {
  setup() {
    const todos = useTodos();
    return { ...storeToRefs(todos), user: useUser() };
  },
  template: '<ul :title="user.name"><li v-for="todo in shown" :key="todo.text" @click="todo.done = true">{{ todo.text }}</li></ul>',
};

(async () => {
  const pinia = createPinia();
  pinia.use(({ store, options }) => {
    show('plugin', store.$id, Object.keys(options.actions));
    return { api: markRaw({ id: store.$id }) };
  });
  const vm = new Vue({
    pinia,
    components: { List },
    computed: { ...mapStores(useUser), ...mapState(useTodos, ['summary']), ...mapWritableState(useTodos, ['title']) },
    methods: mapActions(useTodos, ['add']),
    template: '<div><h1>{{ title }} {{ summary }} {{ userStore.name }}</h1><list/></div>',
  }).$mount();
  const page = async label => (await Vue.nextTick(), console.log(label, vm.$el.outerHTML));
  const todos = useTodos();
  const stop = todos.$subscribe(({ type, payload }, state) => show('changed', type, payload, state.list.length));
  todos.$onAction(({ name, args, after, onError }) => {
    after(result => show('after', name, args, result));
    onError(error => show('failed', name, error.message));
  });
  await page('mounted');
  vm.add('milk');
  vm.add('eggs');
  vm.title = 'Shopping';
  await page('added');
  vm.$el.querySelector('li').click();
  useUser().rename('Grace');
  await page('clicked');
  await todos.load();
  todos.$patch({ filter: { done: true } });
  await page('patched');
  try { todos.fail(); } catch (error) { show('caught', error.message); }
  stop();
  show('shape', isReactive(todos), isRef(storeToRefs(todos).title), Object.keys(storeToRefs(todos)), Object.keys(todos), todos.api);
  show('state', pinia.state.value);
  todos.$reset();
  await page('reset');
  todos.$state = { list: [{ text: 'given', done: false }] };
  await page('replaced');
  useUser().$dispose();
  useUser(createPinia()).rename('Other');
  show('apart', useUser(pinia).name);
  vm.$destroy();
})();
