// An app takes over markup that a server rendered, and renders afresh where that does not match.
Vue.config.warnHandler = message => console.log(`warning: ${message.slice(0, 60)}`);
console.warn = label => console.log(label);

function serve(html) {
  document.body.innerHTML = html;
  document.body.firstChild.setAttribute('data-server-rendered', 'true');
  return [...document.body.querySelectorAll('*')];
}

function show(label, served) {
  console.log(`${label}: ${document.body.innerHTML} kept ${served.map(el => el.isConnected)}`);
}

const counter = {
  data: () => ({ n: 1 }),
  template: '<b @click="n++">{{ n }}</b>',
  mounted() { console.log(`mounted in the page: ${this.$el.isConnected}`); },
};

async function main() {
  let served = serve('<div class="off"><b>stale</b><p></p><i>x</i></div>');
  const template = '<div :class="marks"><counter/><p>filled</p><i v-html="`x`"/></div>';
  const app = new Vue({ el: served[0], components: { counter }, data: { marks: { on: false } }, template });
  show('hydrated', served);
  served[1].click();
  app.marks.on = true;
  await Vue.nextTick();
  show('updated', served);

  served = serve('<div><b>1</b><u></u></div>');
  new Vue({ el: served[0], components: { counter }, template: '<div><counter/><p/></div>' });
  show('mismatched', served);

  served = serve('<div><b>1</b></div>');
  let arrive;
  new Vue({ el: served[0], components: { lazy: resolve => void (arrive = resolve) }, template: '<div><lazy/></div>' });
  show('waiting', served);
  arrive(counter);
  await Vue.nextTick();
  served[1].click();
  await Vue.nextTick();
  show('arrived', served);

  served = serve('<div><b>1</b></div>');
  const slow = () => ({ component: new Promise(() => {}), loading: { template: '<u>loading</u>' }, delay: 1 });
  new Vue({ el: served[0], components: { slow }, template: '<div><slow/></div>' });
  await new Promise(resolve => setTimeout(resolve, 20));
  show('still loading', served);

  document.body.innerHTML = '<p>old</p>';
  served = [document.body.firstChild];
  new Vue({ template: '<p>asked</p>' }).$mount(served[0], true);
  show('without a mark', served);
}
main();
