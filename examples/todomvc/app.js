const FILTERS = { all: () => true, active: todo => !todo.done, completed: todo => todo.done };

new Vue({
  el: '#app',
  directives: { focus: { inserted: element => element.focus() } },
  filters: { items: count => `${count} ${count === 1 ? 'item' : 'items'}` },
  data: {
    todos: JSON.parse(localStorage.getItem('todos') ?? '[]'),
    draft: '',
    editing: null,
    filter: 'all',
    filters: Object.keys(FILTERS),
  },
  computed: {
    shown: vm => vm.todos.filter(FILTERS[vm.filter]),
    left: vm => vm.todos.filter(FILTERS.active).length,
    allDone: {
      get: vm => vm.left === 0,
      set(done) {
        for (const todo of this.todos) todo.done = done;
      },
    },
  },
  watch: {
    todos: { deep: true, handler: todos => localStorage.setItem('todos', JSON.stringify(todos)) },
  },
  created() {
    window.addEventListener('hashchange', this.followHash);
    this.followHash();
  },
  methods: {
    followHash() {
      const name = location.hash.slice(2);
      this.filter = this.filters.includes(name) ? name : 'all';
    },
    add() {
      const id = Math.max(0, ...this.todos.map(todo => todo.id)) + 1;
      if (this.draft) this.todos.push({ id, title: this.draft, done: false });
      this.draft = '';
    },
    rename(todo, title) {
      todo.title = title.trim();
      this.editing = null;
      if (!todo.title) this.remove(todo);
    },
    remove(todo) {
      this.todos.splice(this.todos.indexOf(todo), 1);
    },
    clearCompleted() {
      this.todos = this.todos.filter(FILTERS.active);
    },
  },
});
