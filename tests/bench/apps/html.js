// 100 articles given as v-html, 130 KB in all, then read back through the DOM.
const article = (id, edition) => `<h2 id="a${id}">Article ${id}, edition ${edition}</h2>` +
  `<p class="text">Some <em>marked-up</em> text &amp; a <a href="/to/${id}?a=1">link</a>, long enough to wrap.</p>`.repeat(10) +
  '<ul><li>One</li><li>Two</li></ul><table><tbody><tr><td>A</td><td>B</td></tr></tbody></table>';
const editions = [1, 2].map(edition => Array.from({ length: 100 }, (_, id) => ({ id, html: article(id, edition) })));

bench(new Vue({
  data: { articles: [] },
  template: '<main><article v-for="article in articles" :key="article.id" v-html="article.html"/></main>',
}), {
  create(vm) { vm.articles = editions[0]; },
  replace(vm) { vm.articles = editions[1]; },
  query(vm) { Array.from(vm.$el.querySelectorAll('article > p.text a[href]'), link => link.getAttribute('href')); },
  text(vm) { vm.$el.textContent; },
  clear(vm) { vm.articles = []; },
}, { warm: 5, rounds: 8 });
