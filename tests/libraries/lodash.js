// lodash 4: the functions that lean on the engine (type tags, regular expressions, `Function`, timers) and on Vue's data.
const Vue = require('vue');
const _ = require('lodash');
const fp = require('lodash/fp');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
const wait = ms => new Promise(resolve => setTimeout(resolve, ms));
const users = [
  { name: 'Zoë', age: 36, tags: ['a', 'b'] }, { name: 'ada', age: 36, tags: [] }, { name: 'Bob', age: 7, tags: ['b'], boss: { name: 'Zoë' } },
];

class Point { constructor() { this.x = 1; } }
const samples = {
  undefined, null: null, nan: NaN, zero: -0, text: 'a', boxed: Object(1), symbol: Symbol('s'), list: [1], plain: { a: 1 }, bare: Object.create(null),
  point: new Point(), date: new Date(0), pattern: /a\/b/gi, error: new TypeError('x'), map: new Map([[1, { a: 2 }]]), set: new Set([1]),
  weak: new WeakMap(), bytes: new Uint8Array([1, 2]), buffer: new ArrayBuffer(2), args: (function () { return arguments; })(1),
  arrow: () => 1, async: async () => 1, native: Math.max, promise: Promise.resolve(), element: document.createElement('p'),
  nodes: document.querySelectorAll('body'), observed: Vue.observable({ a: [1] }),
};
const predicates = Object.keys(_).filter(name => /^is[A-Z]/.test(name) && _[name].length === 1);
for (const [name, value] of Object.entries(samples)) {
  const copy = _.cloneDeep({ value }).value;
  show(name, predicates.filter(it => _[it](value)).join(' '), copy === value, _.isEqual(copy, value), _.size(value));
}

const TEXTS = ['fooBar baz_QUX-1st', 'Déjà vu, ÆON', '  XMLHttpRequest2 ', '👩‍👩‍👧 <b>&"\'', ''];
for (const name of 'camelCase kebabCase snakeCase startCase capitalize deburr escape escapeRegExp words trim toArray upperFirst'.split(' ')) {
  show(name, TEXTS.map(text => _[name](text)));
}
show('pad', _.pad('é', 6, '_-'), _.truncate('one two three four', { length: 12, separator: /,? +/ }), _.unescape('&lt;&#39;'));
show('template', _.template('<% _.each(users, u => { %><%- u.name %>|<% }) %>${ n }<%= n + 1 %>')({ users, n: 1 }));
show('numbers', _.round(1.005, 2), _.ceil(6040, -2), _.toNumber('0b101'), _.toInteger('3.9'), _.clamp(9, 1, 5), _.meanBy(users, 'age'), _.range(0, 1, 0.25));
show('order', _.orderBy(users, ['age', it => it.name.toLowerCase()], ['desc', 'asc']).map(it => it.name), _.sortBy([3, undefined, NaN, 1, null, '2']));
show('group', _.groupBy(users, 'age'), _.countBy(users, 'tags.length'), _.keyBy(users, 'name').Bob, _.partition(users, { age: 7 })[0]);
show('sets', _.uniq(_.times(300, n => n % 3)), _.xorBy([1.2, 2.1], [2.3, 3], Math.floor), _.difference(_.range(250), _.range(1, 250)));
show('lists', _.chunk('abcde', 2), _.zip([1, 2], 'ab'.split('')), _.flattenDeep([1, [[2], [3, [4]]]]), _.sortedIndex([1, 3], 2), _.shuffle(_.range(40)).length);
show('paths', _.get(users, '[2].boss["name"]'), _.set({}, 'a[1].b', 1), _.has(users, '0.tags.1'), _.omit(users[2], 'boss.name', 'tags'), _.toPath('a[0]..b'));
show('merge', _.merge({ a: [{ b: 1 }] }, { a: [{ c: 2 }, 3] }, JSON.parse('{"__proto__":{"x":1}}')), {}.x, _.defaultsDeep({ a: { b: 1 } }, { a: { b: 2, c: 3 } }));
show('chain', _(_.range(1000)).map(n => n * n).filter(n => n % 2).take(3).value(), _.chain(users).flatMap('tags').uniq().join().value());
show('functions', _.curry((a, b, c) => [a, b, c])(1)(_, 3)(2), _.flow(_.add, String)(1, 2), _.partialRight(parseInt, 2)('11'), _.attempt(JSON.parse, '{').name);
show('fp', fp.flow(fp.filter({ age: 36 }), fp.map('name'), fp.join('+'))(users), fp.set('a.b', 1, {}), require('lodash/isEqual')(users, require('lodash/cloneDeep')(users)));
const cycle = { list: [] };
cycle.list.push(cycle);
show('cycle', _.isEqual(cycle, _.cloneDeep(cycle)), String(_.clone(samples.pattern)), _.memoize(_.uniqueId)('a'));

(async () => {
  const vm = new Vue({
    data: { users, query: '' },
    template: '<p>{{ query }}: {{ names }}</p>',
    computed: { names() { return _.map(_.sortBy(this.users, 'name'), 'name').join(); } },
    methods: { search: _.debounce(function (query) { this.query = query; }, 20) },
  }).$mount();
  show('observed', _.keys(vm.users[0]), '__ob__' in _.cloneDeep(vm.users), _.isPlainObject(vm.$data), _.isPlainObject(vm));
  ['a', 'ab', 'abc'].forEach(query => vm.search(query));
  _.assign(vm.users[0], { name: 'Cy' });
  const calls = [];
  _.times(3, _.throttle(n => calls.push(n), 20));
  await wait(150);
  show('timers', vm.$el.outerHTML, calls);
})();
