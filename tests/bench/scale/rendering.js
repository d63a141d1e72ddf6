const rows = (n, from = 0) => range(n, i => ({ id: from + i, label: 'row ' + i }));
const list = (n, item, options) => ({ data: { rows: rows(n), shared: 0 }, template: `<ul>${item}</ul>`, ...options });
const KEYED = '<li v-for="row in rows" :key="row.id">{{ row.label }}</li>';
const ROWS = '<row v-for="row in rows" :key="row.id" :row="row"/>';
const Row = { props: ['row'], template: '<li>{{ row.label }}</li>' };
const withRows = (n, row = Row) => list(n, ROWS, { components: { Row: row } });
const clear = vm => { vm.rows = []; };
const reverse = vm => vm.rows.reverse();
const shuffled = vm => { vm.rows = shuffle(vm.rows.slice()); };
const replace = vm => { vm.rows = rows(vm.rows.length, vm.rows.length); };
const bump = vm => vm.shared++;

scale('keyed rows: reverse, clear', 100_000, n => play(list(n, KEYED), reverse, clear));
scale('keyed rows: shuffle', 100_000, n => play(list(n, KEYED), shuffled));
scale('keyed rows: replace all', 100_000, n => play(list(n, KEYED), replace));
scale('keyed rows: push one at a time', 100_000, n => play(list(0, KEYED), vm => rows(n).forEach(row => vm.rows.push(row))));
scale('unkeyed rows: reverse, clear', 100_000, n => play(list(n, '<li v-for="row in rows">{{ row.label }}</li>'), reverse, clear));
scale('unkeyed rows: change of tag', 50_000, n => play(
  list(n, '<hr v-if="shared"><br v-else><template v-for="row in rows"><b v-if="shared"/><i v-else/></template>'), bump));
scale('rows with refs: shuffle, clear', 100_000, n => play(list(n, KEYED.replace('>', ' ref="rows">')), shuffled, clear));
scale('rows with refs that were read', 10_000, n => play(list(n, KEYED.replace('>', ' ref="rows">')), vm => vm.$refs.rows, clear));
scale('rows with handlers and directives', 20_000, n => play(
  list(n, KEYED.replace('>', ' v-show="shared" :style="{ color: \'red\' }" @click="shared = row.id">')), bump, clear));
scale('rows that read their list', 20_000, n => play(list(n, '<li v-for="(row, i) in rows">{{ rows[i].label }} of {{ rows.length }}</li>'), reverse));
scale('rows in a slot', 50_000, n => play(
  list(n, `<box>${KEYED}</box>`, { components: { Box: { template: '<div><slot/></div>' } } }), reverse, clear));
scale('rows in a transition group', 10_000, n => play(list(n, `<transition-group :css="false">${KEYED}</transition-group>`), reverse, clear));
scale('rows from a render function', 50_000, n => play(
  list(n, '', { render(h) { return h('ul', this.rows.map(row => [h('li', { key: row.id }, row.label)])); } }), shuffled, clear));
scale('components: reverse, clear', 100_000, n => play(withRows(n), reverse, clear));
scale('components: shuffle, replace all', 30_000, n => play(withRows(n), shuffled, replace));
scale('components: all change, last first', 30_000, n => play(withRows(n), vm => [...vm.rows].reverse().forEach(row => row.label += '!')));
scale('components that share a value', 30_000, n => play(withRows(n, { props: ['row'], template: '<li>{{ $root.shared }}</li>' }), bump, clear));
scale('components on an event bus', 5_000, n => play(withRows(n, {
  ...Row,
  created() { this.$root.$on('ping', this.hear); },
  destroyed() { this.$root.$off('ping', this.hear); },
  methods: { hear() { this.row.label += '!'; } },
}), vm => vm.$emit('ping'), clear));
scale('components kept alive', 5_000, n => play({
  components: { Row },
  data: { shared: 0 },
  template: '<ul><keep-alive><row :key="shared" :row="{ label: shared }"/></keep-alive></ul>',
}, ...range(n, () => bump)));
scale('nested components', 1_500, n => play({
  components: { Nest: { name: 'Nest', props: ['n'], template: '<b>{{ $root.shared }}<nest v-if="n" :n="n - 1"/></b>' } },
  data: { shared: 0 },
  template: `<nest :n="${n}"/>`,
}, ...range(10, () => bump)));
scale('root instances', 20_000, n => range(n, () => new Vue({ render: h => h('p') }).$mount()).map(vm => vm.$destroy()).length);
scale('registered components', 10_000, n => play({
  components: keyed(n, i => ({ render: h => h('p', i) })),
  template: `<div><component v-for="i in ${n}" :key="i" :is="'k' + (i - 1)"/></div>`,
}));
scale('named slots', 10_000, n => play({
  components: { Box: { template: '<div><slot v-for="(slot, name) in $scopedSlots" :name="name"/></div>' } },
  data: { names: Object.keys(keyed(n)), shared: 0 },
  template: '<box><template v-for="name in names" #[name]>{{ shared }}</template></box>',
}, bump));
scale('options of a select', 20_000, n => play(
  list(n, '<select v-model="shared"><option v-for="row in rows" :key="row.id" :value="row.id">{{ row.label }}</option></select>'),
  vm => { vm.shared = n - 1; }, reverse, clear));
scale('radio buttons in a group', 10_000, n => play(
  list(n, '<input v-for="row in rows" :key="row.id" type="radio" name="r" :value="row.id" v-model="shared">'), bump, clear));
scale('elements in a template', 10_000, n => play(list(0, range(n, i => `<li :id="shared + ${i}">{{ shared }}</li><li>${i}</li>`).join('')), bump));
scale('interpolations in a text', 5_000, n => play(list(0, '<li>{{ shared }}, {{ shared }}</li>'.repeat(n)), bump));
scale('characters of text', 10_000_000, n => play({ data: { text: 'é<a&'.repeat(n / 4) }, template: '<p :title="text">{{ text }}</p>' }));
scale('elements in v-html', 100_000, n => play({ data: { html: '<p>a<b>c</b></p>'.repeat(n / 2) }, template: '<div v-html="html"/>' }, vm => { vm.html = ''; }));
