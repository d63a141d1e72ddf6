// Vue warns of a missing handler, and stumbles over it when it next updates the listeners.
Vue.config.warnHandler = message => console.log(message);
const mount = (template, more) => new Vue({ template, data: { none: null }, ...more }).$mount();

try {
  mount('<p @click="none"/>').$destroy();
} catch (error) {
  console.log(String(error));
}

async function main() {
  const mended = mount('<p @click="none"/>');
  mended.none = () => console.log('clicked');
  await Vue.nextTick();
  mended.$el.click();
  mended.$destroy();

  // On a component, it takes every other handler of that event with it.
  const parent = mount('<child @pick="none"/>', { components: { child: { template: '<p/>' } } });
  const child = parent.$children[0].$on('pick', when => console.log(`picked ${when}`));
  child.$emit('pick', 'before');
  parent.$forceUpdate();
  await Vue.nextTick();
  child.$emit('pick', 'after');
}
main();
