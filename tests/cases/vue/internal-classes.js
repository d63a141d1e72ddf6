// Libraries reach Observer, Dep and Watcher through `constructor`, and make their own.
const vm = new Vue({ data: { n: 1, raw: null }, computed: { c: () => 0 } });
const Observer = vm.$data.__ob__.constructor;
const Dep = vm.$data.__ob__.dep.constructor;
const Watcher = vm._computedWatchers.c.constructor;
console.log([Observer, Dep, Watcher].map(it => it.name).join());
console.log(`${vm.$data.__ob__ instanceof Observer} ${vm._computedWatchers.c instanceof Watcher}`);

const raw = Object.defineProperty({ a: 1 }, '__ob__', { value: new Observer({}) });
vm.raw = raw;
console.log(`left plain: ${'value' in Object.getOwnPropertyDescriptor(raw, 'a')}`);

const dep = new Dep();
let outside = 10;
const lazy = new Watcher(vm, () => (dep.depend(), vm.n + outside), () => {}, { lazy: true });
const read = () => (lazy.dirty && lazy.evaluate(), Dep.target && lazy.depend(), lazy.value);
new Watcher(vm, read, (now, before) => console.log(`${before} to ${now}`), { sync: true });
vm.n++;
outside = 20;
dep.notify();
console.log(`no target: ${!Dep.target}`);
