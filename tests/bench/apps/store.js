// A Vuex store of 2,000 nested records, of which a page shows 50. Most of the work is the app's own JavaScript.
const Vuex = require('vuex');
Vue.use(Vuex);

const response = JSON.stringify(Array.from({ length: 2000 }, (_, id) =>
  ({ id, title: 'Issue ' + id, votes: id * 31 % 97, open: id % 3 > 0, author: { name: 'User ' + id % 40 }, labels: ['bug', 'ui'] })));

const store = new Vuex.Store({
  state: { issues: [], query: '' },
  getters: {
    matching: state => state.issues.filter(issue => issue.open && issue.title.includes(state.query)),
    page: (state, { matching }) => matching.slice().sort((a, b) => b.votes - a.votes).slice(0, 50),
  },
  mutations: {
    load(state, issues) { state.issues = issues; },
    search(state, query) { state.query = query; },
    rename(state, issue) { issue.author.name += '!'; },
  },
});

bench(new Vue({
  store,
  components: {
    Issue: { props: ['issue'], template: '<li>{{ issue.title }} by {{ issue.author.name }}<i v-for="label in issue.labels">{{ label }}</i></li>' },
  },
  computed: Vuex.mapGetters(['matching', 'page']),
  template: '<div><p>{{ matching.length }} open</p><ul><issue v-for="issue in page" :key="issue.id" :issue="issue"/></ul></div>',
}), {
  load() { store.commit('load', JSON.parse(response)); },
  search() { store.commit('search', '1'); },
  edit(vm) { store.commit('rename', vm.page[0]); },
  save() { JSON.stringify(store.state); },
  clear() { store.commit('load', []); store.commit('search', ''); },
}, { warm: 8, rounds: 10 });
