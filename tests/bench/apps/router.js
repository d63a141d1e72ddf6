// Vue Router with nested views, guards, 50 links and a page that is kept alive. Most of the work is the router's.
const VueRouter = require('vue-router');
Vue.use(VueRouter);

const Home = { name: 'Home', template: '<div><p v-for="n in 100" :key="n">News {{ n }}</p></div>' };
const User = { props: ['id'], template: '<article><h1>User {{ id }}</h1><router-view/></article>' };
const Posts = { template: '<ul><li v-for="n in 100" :key="n">Post {{ n }} of {{ $route.params.id }}</li></ul>' };

const router = new VueRouter({
  mode: 'abstract',
  routes: [
    { path: '/', component: Home },
    { path: '/users/:id', component: User, props: true, children: [{ path: 'posts', component: Posts }] },
  ],
});
router.beforeEach((to, from, next) => next());

bench(new Vue({
  router,
  template: `<div>
    <nav><router-link v-for="n in 50" :key="n" :to="'/users/' + n">User {{ n }}</router-link></nav>
    <keep-alive include="Home"><router-view/></keep-alive>
  </div>`,
}), {
  enter() { router.push('/users/1/posts'); },
  changeParam() { router.push('/users/2/posts?sort=date'); },
  goHome() { router.push('/'); },
}, { warm: 30, rounds: 30 });
