// vue-class-component and vue-property-decorator. Node has no decorator syntax, so they are applied as TypeScript does.
const Vue = require('vue');
const { default: Component, createDecorator, mixins } = require('vue-class-component');
const { Emit, Inject, InjectReactive, Model, Prop, PropSync, Provide, ProvideReactive, Ref, VModel, Watch } = require('vue-property-decorator');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
Vue.config.warnHandler = message => show('warn', message);
console.error = console.warn = message => show('console', String(message));

function component(options, members, Class) {
  for (const [key, decorator] of Object.entries(members)) {
    const descriptor = Object.getOwnPropertyDescriptor(Class.prototype, key);
    decorator(Class.prototype, key, descriptor);
    if (descriptor) Object.defineProperty(Class.prototype, key, descriptor);
  }
  return Component(options)(Class);
}

Component.registerHooks(['beforeRouteEnter']);
const Uncached = createDecorator((options, key) => (options.computed[key].cache = false));
const Greets = component({}, {}, class Greets extends Vue {
  greeting = 'Hello';
  created() { show('mixin created', this.greeting); }
  greet(name) { return `${this.greeting}, ${name}`; }
});

const Field = component(
  { template: '<label :class="theme">{{ label }} {{ size }} {{ shout }} {{ level }} {{ on }}<input ref="box" v-model="text"></label>' },
  {
    label: Prop({ type: String, required: true }), size: Prop({ type: Number, default: 3 }), text: PropSync('title', { type: String }),
    on: Model('toggle', { type: Boolean }), theme: Inject(), level: InjectReactive(), box: Ref(), changed: Watch('title', { immediate: true }),
    saveAll: Emit(), later: Emit('done'), calls: Uncached,
  },
  class Field extends mixins(Greets) {
    static kind = 'field';
    history = [this.label];
    unset = undefined;
    get shout() { return this.greet(this.label).toUpperCase(); }
    set shout(value) { this.greeting = value; }
    get calls() { return (Field.count = (Field.count || 0) + 1); }
    changed(now, before) { this.history.push([now, before]); }
    saveAll(times) { return this.history.length * times; }
    async later() { return 'awaited'; }
    beforeRouteEnter() {}
    mounted() { show('mounted', this.box.tagName, Object.keys(this.$data)); }
  },
);
const Wide = component({}, {}, class Wide extends Field {
  greet(name) { return `${Field.options.methods.greet.call(this, name)}!`; }
});
const Toggle = component({}, { checked: VModel({ type: Boolean }) }, class Toggle extends Vue {
  render(h) { return h('button', { on: { click: () => (this.checked = !this.checked) } }, String(this.checked)); }
});

const App = component(
  {
    components: { Field, Wide, Toggle },
    template: `<div><field ref="field" label="name" :title.sync="title" v-model="on" @save-all="note" @done="note"/>
      <wide label="wide" size="big"/><toggle v-model="on"/>{{ title }}</div>`,
  },
  { theme: Provide(), level: ProvideReactive() },
  class App extends Vue {
    theme = 'dark';
    level = 1;
    title = 'first';
    on = false;
    note(...values) { show('event', ...values); }
  },
);

(async () => {
  const vm = new App().$mount();
  const { field } = vm.$refs;
  const page = async label => (await Vue.nextTick(), console.log(label, vm.$el.outerHTML));
  await page('first');
  field.box.value = 'second';
  field.box.dispatchEvent(new Event('input'));
  field.shout = 'Hi';
  vm.level++;
  vm.$el.querySelector('button').click();
  await page('changed');
  show('emit', field.saveAll(2), await field.later(), field.history, field.calls, field.calls);
  show('class', field instanceof Field, vm.$children[1] instanceof Field, Field.kind, Wide.super === Field, Field.options.name);
  show('options', Object.keys(Field.options.methods), Object.keys(Field.options.props), typeof Field.options.beforeRouteEnter);
  show('statics', Object.keys(Field));
})();
