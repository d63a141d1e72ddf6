// An app that uses each part of Vue that keeps references, and the loops that leaks.rs measures.
const store = Vue.observable({ count: 0 });

const Row = {
  props: ['row', 'value'],
  inject: ['theme'],
  computed: { label() { return this.row + store.count; } },
  watch: { value() {} },
  template: `<li :class="theme" v-on="$listeners"><slot :label="label"/></li>`,
};
const Through = { render() { return this.$slots.default[0]; } };
const Bold = { functional: true, render: (h, { data, children }) => h('b', data, children) };
const screen = name => ({
  name,
  setup() {
    const seen = Vue.ref(0);
    Vue.watch(() => store.count, (count, old, onCleanup) => onCleanup(() => seen));
    Vue.onActivated(() => seen.value++);
    return { seen };
  },
  template: `<p @click.once="seen++">{{ seen }}</p>`,
});
const components = { Row, Through, Bold, one: screen('one'), two: screen('two'), three: screen('three') };

const App = Vue.extend({
  components,
  directives: { spy: { inserted() {}, componentUpdated() {} } },
  provide: { theme: 'dark' },
  data: () => ({ n: 0, text: '' }),
  template: `<ul>
    <row v-model="text" :key="n % 3" :row="n" ref="row" @click="n++" v-slot="{ label }"><bold>{{ label }}</bold></row>
    <through><input v-model="text" v-spy :style="{ top: n + 'px' }"></through>
  </ul>`,
});

const Screens = Vue.extend({
  components,
  data: () => ({ n: 0 }),
  template: `<div>
    <transition mode="out-in" :duration="10" @after-enter="$emit('entered')">
      <keep-alive max="2"><component :is="['one', 'two', 'one', 'three'][n % 4]"/></keep-alive>
    </transition>
  </div>`,
});

const mount = Component => new Component().$mount(document.body.appendChild(document.createElement('div')));

async function repeat(count, work) {
  for (let i = 0; i < count; i++) await work();
}

function mountAndDestroy(count) {
  return repeat(count, () => {
    const app = mount(App);
    app.$destroy();
    app.$el.remove();
  });
}

let app;

function renderAgain(count) {
  app ??= mount(App);
  return repeat(count, () => (app.n++, store.count++, app.$nextTick()));
}

function switchScreens(count) {
  app ??= mount(Screens);
  return repeat(count, () => new Promise(resolve => app.$once('entered', resolve).n++));
}
