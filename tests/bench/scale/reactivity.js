const holder = (map, template = '<p/>', options) => ({ data: { map }, template, ...options });
const changeAll = vm => { for (const key in vm.map) vm.map[key]++; };
const child = (n, options, bind) => holder(keyed(n), `<child ${bind}/>`, { components: { Child: { template: '<p/>', ...options } } });
const names = n => Object.keys(keyed(n));

scale('keys: observe, change', 100_000, n => play(holder(keyed(n)), changeAll));
scale('keys: set', 100_000, n => play(holder({}), vm => names(n).forEach(key => vm.$set(vm.map, key, 1))));
scale('keys: delete', 10_000, n => play(holder(keyed(n)), vm => names(n).forEach(key => vm.$delete(vm.map, key))));
scale('keys that are numbers: set, delete', 50_000, n => play(holder({}, '<p><i v-for="value in map"/></p>'),
  vm => range(n, i => vm.$set(vm.map, i * 7, i)), vm => range(n, i => vm.$delete(vm.map, i * 7))));
scale('keys: v-for', 50_000, n => play(holder(keyed(n), '<p><i v-for="(value, key) in map" :key="key">{{ value }}</i></p>'), changeAll));
scale('keys: v-bind', 10_000, n => play(holder(keyed(n), '<p v-bind="map"/>'), changeAll, vm => { vm.map = {}; }));
scale('keys: class', 50_000, n => play(holder(keyed(n), '<p :class="map"/>'), changeAll));
scale('keys: style', 2_000, n => play(holder(Object.fromEntries(range(n, i => ['--k' + i, 'a'])), '<p :style="map"/>'), vm => { vm.map = {}; }));
scale('keys: print', 50_000, n => play(holder(keyed(n), '<p>{{ map }}</p>'), changeAll));
scale('keys: deep watch', 50_000, n => play(
  holder(keyed(n, i => ({ i })), '<p/>', { watch: { map: { deep: true, handler() {} } } }), vm => vm.map.k0.i++));
scale('keys: copy', 50_000, n => play(holder(keyed(n)), vm => { vm.map = { ...vm.map }; }, vm => { vm.map = Object.assign({}, vm.map); }));
scale('keys of data', 20_000, n => play({ data: keyed(n), template: '<p>{{ k0 }}</p>' }, vm => names(n).forEach(key => vm[key]++)));
scale('keys from setup', 20_000, n => play({ setup: () => keyed(n, Vue.ref), template: '<p>{{ k0 }}</p>' }, vm => names(n).forEach(key => vm[key]++)));
scale('props', 10_000, n => play(child(n, { props: names(n) }, 'v-bind="map"'), changeAll));
scale('attributes passed on', 10_000, n => play(child(n, { inheritAttrs: false }, 'v-bind="map"'), changeAll));
scale('events of a component', 10_000, n => play({ ...child(0, {}, 'v-on="map"'), data: { map: keyed(n, () => () => {}) } },
  vm => names(n).forEach(name => vm.$children[0].$emit(name)), vm => vm.$forceUpdate(), vm => { vm.map = {}; }));
scale('events of an element', 10_000, n => play(holder(keyed(n, () => () => {}), '<p v-on="map"/>'), vm => vm.$forceUpdate(), vm => { vm.map = {}; }));
scale('methods', 20_000, n => play({ methods: keyed(n, i => () => i), template: '<p>{{ k0() }}</p>' }));
scale('provided values', 10_000, n => play({ ...child(0, { inject: names(n) }, ''), provide: keyed(n) }));
scale('computed values', 20_000, n => play(
  holder(keyed(1), `<p><i v-for="i in ${n}">{{ _self['k' + (i - 1)] }}</i></p>`, { computed: keyed(n, i => vm => vm.map.k0 + i) }), changeAll));
scale('watchers of one value', 50_000, n => {
  let stops;
  return play(holder(keyed(1)), vm => { stops = range(n, () => vm.$watch('map.k0', () => {})); }, changeAll, () => stops.forEach(stop => stop()));
});
scale('watchers that wake others', 50_000, n => play(holder(keyed(2 * n)), vm => range(n, i => {
  vm.$watch('map.k' + i, () => vm.map['k' + (n + i)]++);
  vm.$watch('map.k' + (n + i), () => {});
}), vm => range(n, i => vm.map['k' + i]++)));
scale('effects in a scope', 50_000, async n => {
  const source = Vue.ref(0), scope = Vue.effectScope();
  let sum = 0;
  scope.run(() => range(n, () => Vue.effectScope().run(() => Vue.watchEffect(() => { sum += source.value; }))));
  source.value++;
  await Vue.nextTick();
  scope.stop();
  return sum;
});
scale('items: push, set, pop', 100_000, n => play(holder([]),
  vm => range(n, i => vm.map.push(i)), vm => range(n, i => vm.$set(vm.map, i, 0)), vm => range(n, () => vm.map.pop())));
scale('items: shift', 50_000, n => play(holder(range(n)), vm => range(n, () => vm.map.shift())));
scale('items: splice from the middle', 10_000, n => play(holder(range(n, i => ({ i }))), vm => range(n, () => vm.map.splice(vm.map.length >> 1, 1))));
scale('callbacks of nextTick', 100_000, async n => (await Promise.all(range(n, () => Vue.nextTick()))).length);
