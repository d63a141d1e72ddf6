Vue.component('data-grid', {
  template: '#data-grid',
  props: { rows: Array, columns: Array, query: String },
  data: () => ({ sortKey: null, direction: 'ascending' }),
  computed: {
    shown() {
      const { sortKey, query } = this;
      const sign = this.direction === 'ascending' ? 1 : -1;
      const matches = row => this.columns.some(column => `${row[column]}`.toLowerCase().includes(query.toLowerCase()));
      return this.rows.filter(matches).sort((a, b) => sign * ((a[sortKey] > b[sortKey]) - (a[sortKey] < b[sortKey])));
    },
  },
  methods: {
    sortBy(column) {
      this.direction = column === this.sortKey && this.direction === 'ascending' ? 'descending' : 'ascending';
      this.sortKey = column;
    },
  },
});

new Vue({
  el: '#app',
  data: {
    query: '',
    planets: [
      { name: 'Mercury', moons: 0, radius: 2440 },
      { name: 'Venus', moons: 0, radius: 6052 },
      { name: 'Earth', moons: 1, radius: 6371 },
      { name: 'Mars', moons: 2, radius: 3390 },
    ],
  },
});
