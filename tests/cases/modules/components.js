import Vue from 'vue'
import Counter from './lib/Counter'
import form from './lib/form'
const html = vm => vm.$el.outerHTML.replace(/(data-v-|--|_loud_)[0-9a-f]{5,8}/g, '$1HASH').replace(/src=".*\/lib/, 'src="lib')
const counter = new Vue(Counter).$on('step', n => console.log('step', n)).$mount()
counter.$el.click()
const vm = new Vue(form).$mount(document.body.appendChild(document.createElement('div')))
const [row, text, box] = vm.$el.children
row.click()
text.value = ' b '
text.dispatchEvent(new Event('input'))
for (const key of ['a', 'Enter']) text.dispatchEvent(new KeyboardEvent('keyup', { key }))
box.click()
await Vue.nextTick()
console.log(html(counter))
console.log(html(vm), vm.seen.join())
