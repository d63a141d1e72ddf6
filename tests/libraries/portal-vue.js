// portal-vue 2, which hands one component's VNodes to another.
const Vue = require('vue');
const PortalVue = require('portal-vue');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
Vue.config.warnHandler = message => show('warn', message);
console.error = console.warn = message => show('console', String(message));
Vue.use(PortalVue.default);

const Counter = {
  inject: { place: { default: 'nowhere' } },
  data: () => ({ n: 0 }),
  template: '<button @click="$emit(\'count\', ++n)">{{ place }} {{ n }}</button>',
  mounted() { show('mounted under', this.$parent.$options.name); },
  destroyed: () => show('destroyed'),
};

(async () => {
  document.body.innerHTML = '<div id="app"></div><div id="outside"><hr></div>';
  const vm = new Vue({
    el: '#app',
    components: { Counter, Side: { provide: { place: 'side' }, template: '<aside><slot/></aside>' } },
    data: { to: 'one', disabled: false, text: 'hi', order: 1, open: true, rows: ['a', 'b'] },
    methods: { show },
    template: `<main>
      <portal :to="to" :disabled="disabled" name="first"><counter ref="counter" @count="show('count', $event)"/><p>{{ text }}</p></portal>
      <portal to="many" name="x" :order="order"><i v-for="row in rows" :key="row">{{ row }}</i></portal>
      <portal to="many" name="y" :order="2" v-if="open"><b>second</b></portal>
      <portal to="scoped" name="z" v-slot="{ label }"><u v-if="open">{{ label }} {{ text }}</u></portal>
      <side><portal-target name="one" @change="(now, before) => show('change', now, before)">empty</portal-target></side>
      <portal-target name="two" tag="section"/>
      <portal-target name="many" multiple/>
      <portal-target name="scoped" slim :slot-props="{ label: 'given' }"/>
      <mounting-portal v-if="open" mount-to="#outside" name="m" to="away" append><em>{{ text }}</em></mounting-portal>
    </main>`,
  });
  const page = async label => (await new Promise(resolve => setTimeout(resolve)), console.log(label, document.body.innerHTML));
  await page('mounted');
  document.querySelector('button').click();
  vm.text = 'changed';
  await page('clicked');
  show('ref', vm.$refs.counter.n);
  vm.rows.reverse().push('c');
  vm.order = 3;
  await page('ordered');
  vm.to = 'two';
  await page('moved');
  vm.disabled = true;
  await page('disabled');
  vm.open = false;
  await page('closed');
  const { Wormhole } = PortalVue;
  Wormhole.open({ to: 'one', from: 'script', passengers: [vm.$createElement('h1', 'by hand')] });
  await page('by hand');
  show('wormhole', Wormhole.hasTarget('one'), Wormhole.hasSource('y'), Wormhole.hasContentFor('two'));
  vm.$destroy();
  await page('destroyed');
})();
