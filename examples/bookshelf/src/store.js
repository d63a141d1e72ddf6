import Vue from 'vue';
import Vuex from 'vuex';

Vue.use(Vuex);

export default new Vuex.Store({
  strict: true,
  state: { books: [], read: [], status: 'loading' },
  getters: {
    book: state => id => state.books.find(book => book.id === id),
    unread: state => state.books.length - state.read.length,
  },
  mutations: {
    loaded: (state, books) => Object.assign(state, { books, status: 'ready' }),
    failed: state => Object.assign(state, { status: 'failed' }),
    markRead: (state, id) => state.read.push(id),
  },
  actions: {
    async load({ commit }) {
      try {
        const response = await fetch('/api/books');
        commit('loaded', await response.json());
      } catch {
        commit('failed');
      }
    },
  },
});
