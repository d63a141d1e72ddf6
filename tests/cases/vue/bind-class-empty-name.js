// An empty name in a class object leaves its space behind, unless it comes first.
for (const value of [{ a: true, '': true }, { '': true, a: true }, { a: true, '': true, b: true }, [{ '': true }, 'b'], ['a', { '': true, b: 1 }]]) {
  console.log(new Vue({ render: h => h('p', { staticClass: 's', class: value }) }).$mount().$el.outerHTML);
}
