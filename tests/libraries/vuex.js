// Vuex 3: state, getters, modules, plugins, strict mode and the component helpers.
const Vue = require('vue');
const Vuex = require('vuex');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
Vue.config.warnHandler = message => show('warn', message);
Vue.config.errorHandler = (error, vm, info) => show('error', error.message, info);
console.error = console.warn = message => show('console', String(message));
Vue.use(Vuex);

const cart = {
  namespaced: true,
  state: () => ({ items: [], coupons: {} }),
  getters: {
    total: state => state.items.reduce((sum, item) => sum + item.price * item.count, 0),
    byId: state => id => state.items.find(item => item.id === id),
    taxed: (state, getters, rootState) => getters.total * (1 + rootState.tax),
  },
  mutations: {
    add: (state, item) => state.items.push({ count: 1, ...item }),
    more: (state, index) => state.items[index].count++,
    coupon: (state, code) => Vue.set(state.coupons, code, true),
    dropCoupon: (state, code) => Vue.delete(state.coupons, code),
    sort: state => state.items.sort((a, b) => a.price - b.price),
  },
  actions: {
    async buy({ commit, dispatch, getters }, item) {
      await new Promise(resolve => setTimeout(resolve, 5));
      commit('add', item);
      await dispatch('count', null, { root: true });
      return getters.total;
    },
    refuse: () => Promise.reject(new Error('sold out')),
    reset: { root: true, handler: ({ state }) => state.items.length },
  },
  modules: { wishes: { state: () => ({ list: ['kite'] }), getters: { wished: state => state.list.join() } } },
};

const store = new Vuex.Store({
  strict: true,
  state: { count: 0, tax: 0.25, user: { name: 'Ada' } },
  getters: { double: state => (show('computing double'), state.count * 2) },
  mutations: { increment: (state, { by = 1 } = {}) => (state.count += by), rename: (state, name) => (state.user.name = name) },
  actions: { count: ({ commit }) => commit('increment') },
  modules: { cart },
  plugins: [it => it.subscribe(mutation => show('mutation', mutation))],
});

const Basket = {
  template: `<ul :title="wished"><li v-for="(item, i) in items" :key="item.id" @click="more(i)">{{ item.id }} x{{ item.count }}</li>
    <li v-for="(_, code) in coupons">{{ code }}</li><li>{{ total }} / {{ taxed }}</li></ul>`,
  computed: {
    ...Vuex.createNamespacedHelpers('cart').mapState(['items', 'coupons']),
    ...Vuex.mapGetters('cart', ['total', 'taxed', 'wished']),
  },
  methods: Vuex.mapMutations('cart', ['more']),
  updated: () => show('basket updated'),
};

(async () => {
  const vm = new Vue({
    store,
    components: { Basket },
    template: '<div><input v-model="name"><b>{{ name }} {{ count }} {{ double }} {{ extra }}</b><basket/></div>',
    computed: {
      ...Vuex.mapState({ count: 'count', extra: state => state.extra && state.extra.n }),
      ...Vuex.mapGetters(['double']),
      name: { get() { return this.$store.state.user.name; }, set(name) { this.$store.commit('rename', name); } },
    },
    methods: Vuex.mapActions({ buy: 'cart/buy' }),
  }).$mount(document.body.appendChild(document.createElement('div')));
  const page = async label => (await Vue.nextTick(), console.log(label, vm.$el.outerHTML));
  await page('mounted');

  const unwatch = store.watch((state, getters) => getters['cart/total'], (now, before) => show('total', now, before));
  store.subscribeAction({
    before: action => show('before', action.type),
    after: action => show('after', action.type),
    error: (action, state, error) => show('failed', action.type, error.message),
  });
  show('cached', store.getters.double, store.getters.double);
  store.commit({ type: 'increment', by: 3 });
  show('bought', await vm.buy({ id: 'tea', price: 4 }), await vm.buy({ id: 'cup', price: 2.5 }));
  await store.dispatch('cart/refuse').catch(error => show('caught', error.message));
  show('root action', await store.dispatch('reset'), store.getters['cart/byId']('cup'));
  await page('filled');

  vm.$el.querySelector('li').click();
  store.commit('cart/sort');
  store.commit('cart/coupon', 'SPRING');
  const input = vm.$el.querySelector('input');
  input.value = 'Grace';
  input.dispatchEvent(new Event('input'));
  await page('edited');
  unwatch();
  store.commit('cart/dropCoupon', 'SPRING');

  store.registerModule('extra', { state: () => ({ n: 1 }), mutations: { bump: state => state.n++ } });
  store.commit('bump');
  await page('registered');
  show('has', store.hasModule('extra'), store.hasModule(['cart', 'wishes']), Object.keys(store.getters));
  store.unregisterModule('extra');
  await page('unregistered');

  store.hotUpdate({ getters: { double: state => state.count * 20 } });
  await page('hot');
  store.replaceState(JSON.parse(JSON.stringify({ ...store.state, count: 1 })));
  await page('replaced');

  store.state.cart.items[0].count = 9;
  store.commit('missing');
  store.dispatch('missing');
  try { store.state = {}; } catch (error) { show('thrown', error.message); }
  await page('misused');
  show('state', store.state, store._vm._data.$$state === store.state, vm.$children[0].$store === store);

  const logger = { log: (...parts) => show('log', parts.slice(2)), group() {}, groupCollapsed() {}, groupEnd() {} };
  new Vuex.Store({ state: { list: [] }, mutations: { add: (state, it) => state.list.push(it) }, plugins: [Vuex.createLogger({ logger })] })
    .commit('add', { a: 1 });
})();
