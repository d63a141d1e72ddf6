import Vue from 'vue';
import VueRouter from 'vue-router';
import BookList from '@/views/BookList';

Vue.use(VueRouter);

export default new VueRouter({
  mode: 'history',
  routes: [
    { path: '/', component: BookList },
    { path: '/books/:id', component: () => import('@/views/BookPage.vue'), props: ({ params }) => ({ id: Number(params.id) }) },
  ],
});
