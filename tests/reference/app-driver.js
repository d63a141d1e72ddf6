// Plays the apps that app-grammar.txt makes, and records all that can be seen of them.
// The same script runs in vuelet and on jsdom, before Vue is loaded.
'use strict';

let lines = [];
let instances = [];
let later = [];
// How much was recorded when an error got into Vue's own code, whose state is then unsound.
let brokenAt;
let overflowed;

const MAX_LINES = 50000;
const record = (...parts) => void lines.push(parts.map(show).join(' '));

// Vue does not notice watchers that wake each other for ever. Each of them logs first, so a throw ends the loop.
function log(...parts) {
  if (lines.length < MAX_LINES) return record(...parts);
  brokenAt ??= lines.length;
  throw new RangeError('endless');
}

function breaks(error) {
  overflowed ||= /call stack/.test(error.message);
  record('throws', error.name);
  brokenAt ??= lines.length;
}

// With `config.async` off, Vue patches inside a promise's callback.
const watched = promise => ({ then: (...callbacks) => promise.then(...callbacks).catch(breaks), catch() {} });

// Time passes only when a step says so.
let timers = 0;
window.setTimeout = window.requestAnimationFrame = run => (later.push({ id: ++timers, run }), timers);
window.clearTimeout = id => void (later = later.filter(timer => timer.id !== id));
window.getComputedStyle = el =>
  /slow-/.test(el.getAttribute('class'))
    ? { WebkitTransitionDuration: '0.1s', WebkitTransitionDelay: '0s', WebkitTransitionProperty: 'all' }
    : {};

function show(value, depth) {
  if (typeof value === 'function') return 'function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value._isVue) return value.who || 'built-in';
  if (value instanceof Node) return value.nodeName;
  if (value instanceof Event) return `${value.type}:${show(value.target)}`;
  if ('componentOptions' in value) return showNode(value);
  if (depth === 'deep') return '…';
  if (Array.isArray(value)) return `[${value.map(item => show(item, depth))}]`;
  return `{${Object.keys(value).map(key => `${key}:${show(value[key], depth === 'inner' ? 'deep' : 'inner')}`)}}`;
}

function showNode(node) {
  if (!node.tag) return `${node.isComment ? '!' : ''}"${node.text}"`;
  const { data, componentOptions: options } = node;
  const fields = Object.keys(data || {}).filter(key => !/normalizedStyle|pendingInsert/.test(key));
  const component = options ? show(options.propsData) + show(options.listeners) + show(options.children) : '';
  const flags = ['isStatic', 'isCloned', 'isOnce', 'ns'].filter(flag => node[flag]);
  return `<${node.tag} ${node.key} ${fields} ${flags} ${show(data && data.attrs)} ${component}>${show(node.children)}`;
}

const rows = (...ids) => ids.map(id => ({ id, text: `row${id}`, on: id % 2 === 0 }));
const hooks = (names, make) => Object.fromEntries(names.split(' ').map(name => [name, make(name)]));

// Every name that a template may use is on every component, so loop and slot variables always shadow one.
const members = store => ({
  ...hooks(
    'created beforeMount mounted beforeUpdate updated activated deactivated beforeDestroy destroyed',
    name => function () { log(this, name); }
  ),
  beforeCreate() {
    this.who = `${this.constructor.options.name}#${instances.push(this)}`;
  },
  props: { value: {}, label: { type: String, default: 'none' }, isOn: Boolean, things: { default: () => rows(8) } },
  data: () => ({
    a: true, b: false, n: 1, s: 'x', list: rows(1, 2, 3), obj: { title: 't', id: 'o' }, picked: [], choice: null,
    view: 'child-a', item: rows(7)[0], i: 0, p: {}, paint: { color: 'red' }, marks: { one: true }, store,
  }),
  computed: {
    double() { return log(this, 'computes double'), this.n * 2; },
    shown() { return log(this, 'computes shown'), this.list.filter(row => row.on || this.a); },
    both: { get() { return `${this.s}${this.store.count}`; }, set(text) { this.s = text; } },
  },
  filters: { wrap: (value, edge = '|') => edge + show(value) + edge },
  directives: {
    spy: hooks('bind inserted update componentUpdated unbind', name => (el, binding, node, old) => {
      const { value, oldValue, arg, modifiers } = binding;
      log(name, el, !!el.parentNode, value, oldValue, arg, modifiers, node.context, node.tag, old && old.tag);
    }),
    mark: (el, { value }) => el.setAttribute && el.setAttribute('data-mark', show(value)),
  },
  methods: {
    note(...args) { log(this, 'notes', ...args); },
    read(value) { return log(this, 'reads', value), value; },
    fail() { throw new RangeError('on purpose'); },
    slowly(el, done) { log(this, 'waits for', el); setTimeout(done); },
  },
});

// A component can use only those after it, so every app is finite.
function link({ components, functional, wrappers }) {
  const mixin = members(Vue.observable({ count: 0, on: false }));
  const define = (options, name) => ({ name, mixins: [mixin], ...options });
  const leaf = define({ template: '<i :title="label">{{ value }}<slot :n="n" :item="item"/></i>' }, 'leaf');
  const shared = { leaf };
  functional.forEach((options, index) => (shared[`fn-${index}`] = { functional: true, ...options }));
  wrappers.forEach((options, index) => (shared[`wrap-${index}`] = define(options, `wrap-${index}`)));
  return components.reduceRight(([a, b], options, index) => {
    const own = {
      'child-a': a,
      'child-b': b,
      'lazy-a': () => watched(Promise.resolve(a)),
      'lazy-b': () => ({
        component: watched(new Promise(done => setTimeout(() => done(b)))),
        loading: leaf,
        delay: index % 2,
      }),
    };
    return [define({ ...options, components: { ...shared, ...own } }, `c${index}`), a];
  }, [leaf, leaf])[0];
}

// Several times quicker than jsdom's selectors.
function elements(parent, name = /./, found = []) {
  for (let el = parent.firstElementChild; el; el = el.nextElementSibling) {
    if (name.test(el.localName)) found.push(el);
    elements(el, name, found);
  }
  return found;
}

function snapshot(host, isNosy) {
  record(host.innerHTML);
  for (const control of elements(host, /input|textarea|option/)) {
    record(control.value, control.checked, control.selected);
  }
  // Looking makes objects that vuelet otherwise does without, so only some apps look.
  if (!isNosy) return;
  record(elements(host).map(el => `${(el.born ||= lines.length)}${show(el.__vue__ || '')}`));
  for (const vm of instances.filter(vm => !vm._isDestroyed)) {
    record(vm, vm.$el, vm.$parent, vm.$children, vm.$refs, vm.$attrs, vm.$listeners, Object.keys(vm.$scopedSlots));
  }
}

function tools(host) {
  const pick = (items, index, act) => void (items.length && act(items[index % items.length]));
  const fire = (el, type, fields) => el.dispatchEvent(Object.assign(new Event(type, { bubbles: true }), fields));
  return {
    change: (index, act) => pick(instances.filter(vm => !vm._isDestroyed), index, act),
    click: index => pick(elements(host), index, el => (el.click ? el.click() : fire(el, 'click'))),
    send: (index, type, fields) => pick(elements(host), index, el => fire(el, type, fields)),
    enter: (index, text, type) =>
      pick(elements(host, /input|textarea|select/), index, el => {
        if (el.options) pick(el.options, text.length, option => (option.selected = !option.selected));
        else if (/checkbox|radio/.test(el.type)) return el.click();
        else el.value = text;
        fire(el, el.options ? 'change' : type);
      }),
    focus: index => pick(elements(host, /input|textarea/), index, el => el.focus()),
    wait: () => later.splice(0).forEach(timer => timer.run()),
  };
}

// Stands in for a server's markup. Joining its texts, as parsing would, makes some apps mismatch.
function serve(App) {
  const vm = new App().$mount();
  const copy = vm.$el.cloneNode(true);
  vm.$destroy();
  if (instances.length % 3 === 0) copy.normalize();
  if (copy.setAttribute) copy.setAttribute('data-server-rendered', 'true');
  return copy;
}

// An error in a flush leaves the scheduler waiting for good, even if a hook's caller then handled it.
async function schedulerWorks() {
  const probe = new Vue({ data: { n: 0 }, watch: { n() { this.hasRun = true; } } });
  probe.n++;
  await null;
  return probe.hasRun;
}

// What one app does. The last line says whether it broke Vue.
async function play(app) {
  [lines, instances, later, brokenAt, overflowed] = [[], [], [], undefined, false];
  let root;
  Vue.config.async = !app.isSync;
  Vue.config.warnHandler = (message, vm, trace) =>
    /^Error compiling/.test(message) || record('warns', message, trace);
  Vue.config.errorHandler = (error, vm, info) => {
    overflowed ||= /call stack/.test(error.message);
    record('fails', error.name, vm, info);
    if (info === 'nextTick') brokenAt ??= lines.length;
  };
  const host = document.body.appendChild(document.createElement('main'));
  const mount = () => {
    const App = Vue.extend(link(app));
    host.append(app.isServed ? serve(App) : document.createElement('div'));
    root = new App().$mount(host.firstChild);
  };
  for (const step of [mount, ...app.steps, () => root.$destroy()]) {
    try {
      step(tools(host));
    } catch (error) {
      breaks(error);
    }
    for (let turn = 0; turn < 8; turn++) await null;
    if (brokenAt) break;
    snapshot(host, app.isNosy);
  }
  host.remove();
  if (!(await schedulerWorks())) brokenAt ??= lines.length;
  // Where the stack runs out depends on the engine.
  if (overflowed || lines.length >= MAX_LINES) return ['endless', 'broken'];
  // The ids of constructors and instances depend on the apps that came before.
  const seen = lines.slice(0, brokenAt).map(line => line.replace(/(vue-component|__transition)-\d+/g, '$1'));
  return [...seen, brokenAt ? 'broken' : 'done'];
}

// Prints a line of JSON for each app. A replaced `_c` makes vuelet run the plain render code instead of its plan.
async function playAll(apps, isPlain) {
  if (isPlain) Vue.mixin({ beforeCreate() { this._c = this._c; } });
  for (const app of apps) console.log(JSON.stringify(await play(app)));
}
