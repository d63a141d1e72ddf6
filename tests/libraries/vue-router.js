// vue-router 3 in each mode: links, guards, nested, named and lazy routes, keep-alive and the browser's history.
const Vue = require('vue');
const VueRouter = require('vue-router');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
const wait = (ms = 30) => new Promise(resolve => setTimeout(resolve, ms));
Vue.config.warnHandler = message => show('warn', message);
console.error = console.warn = message => show('console', String(message));
window.scrollTo = (...where) => show('scroll', ...where);
Vue.use(VueRouter);

const traced = (name, options) => ({
  name,
  mixins: [Object.fromEntries(['created', 'activated', 'deactivated', 'destroyed'].map(hook => [hook, () => show(hook, name)]))],
  beforeRouteEnter: (to, from, next) => (show('enter', name), next(vm => show('entered', vm.$options.name))),
  beforeRouteUpdate: (to, from, next) => (show('update', name, to.params), next()),
  beforeRouteLeave(to, from, next) { show('leave', name); next(!this.dirty); },
  ...options,
});

const routes = () => [
  { path: '/', name: 'home', alias: '/start', component: traced('home', { data: () => ({ n: 0 }), template: '<button @click="n++">{{ n }}</button>' }) },
  {
    path: '/users/:id(\\d+)',
    props: true,
    meta: { area: 'users' },
    component: traced('user', { props: ['id'], template: '<section>user {{ id }}<router-view class="main"/><router-view name="side"/></section>' }),
    children: [
      { path: '', name: 'user', component: { template: '<p>profile</p>' } },
      {
        path: 'posts/:tags*',
        components: { default: { props: ['q'], template: '<p>posts {{ q }} {{ $route.params.tags }}</p>' }, side: { template: '<aside>side</aside>' } },
        props: { default: route => ({ q: route.query.q, extra: 'attr' }) },
      },
    ],
  },
  { path: '/form', component: traced('form-page', { data: () => ({ dirty: true }), template: '<form/>' }) },
  { path: '/lazy', component: () => wait(5).then(() => ({ __esModule: true, default: traced('lazy', { template: '<i>lazy</i>' }) })) },
  { path: '/broken', component: () => Promise.reject(new Error('no chunk')) },
  { path: '/old/:id', redirect: to => ({ name: 'user', params: to.params, hash: '#top' }) },
  { path: '/admin', beforeEnter: (to, from, next) => next({ path: '/', query: { from: to.path } }) },
  { path: '*', component: { template: '<p>no {{ $route.params.pathMatch }}</p>' } },
];

const template = `<div><nav>
  <router-link to="/" exact>home</router-link>
  <router-link :to="{ name: 'user', params: { id: 7 } }" active-class="on">seven</router-link>
  <router-link to="/lazy" custom v-slot="{ href, navigate, isActive }"><b :title="href" @click="navigate">{{ isActive }}</b></router-link>
  <router-link to="/form" tag="li" replace><a>form</a></router-link>
</nav><keep-alive exclude="form-page"><router-view/></keep-alive></div>`;

async function drive(mode, base) {
  console.log('==', mode);
  history.replaceState(null, '', base || '/');
  const router = new VueRouter({ mode, base, routes: routes(), scrollBehavior: to => to.hash && { x: 0, y: 5 } });
  router.beforeEach((to, from, next) => (show('each', from.fullPath, to.fullPath), next()));
  router.beforeResolve((to, from, next) => (show('resolve', to.matched.map(it => it.path)), next()));
  router.afterEach(to => show('after', to.name, to.redirectedFrom));
  router.onError(error => show('onError', error.message));
  router.onReady(() => show('ready'));
  const vm = new Vue({ router, template }).$mount(document.body.appendChild(document.createElement('div')));
  const page = async label => (await wait(), console.log(label, location.href, vm.$el.innerHTML));
  const go = async to => {
    await router.push(to).catch(error => show('failure', VueRouter.isNavigationFailure(error), error.type, error.message));
    await page('at');
  };
  const click = (selector, options) =>
    vm.$el.querySelector(selector).dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, ...options }));

  if (mode === 'abstract') await router.push('/');
  await page('start');
  click('button');
  click('a:nth-child(2)');
  await page('clicked');
  await go('/users/8/posts/a/b?q=é x&list=1&list=2&flag#end');
  show('route', { ...vm.$route, matched: vm.$route.matched.map(it => it.meta) }, Object.isFrozen(vm.$route));
  router.back();
  await page('back');
  router.forward();
  await page('forward');
  click('b', { ctrlKey: true });
  click('b');
  await page('lazy');
  for (const to of ['/lazy', '/start', '/old/3', '/admin', '/broken', '/nowhere/at all']) await go(to);
  click('li a');
  await page('form');
  await go('/');
  router.currentRoute.matched[0].instances.default.dirty = false;
  router.addRoute({ path: '/added', component: { render: h => h('hr') } });
  await go('/added');
  if (mode === 'hash') location.hash = '#/users/1';
  await page('typed');
  show('resolved', router.resolve({ path: '../x', query: { a: [1, null] } }).href, router.getRoutes().map(it => it.path));
  vm.$destroy();
  vm.$el.remove();
}

(async () => {
  await drive('hash');
  await drive('history', '/app/');
  await drive('abstract');
})();
