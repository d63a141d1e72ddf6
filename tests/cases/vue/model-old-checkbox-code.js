// Libraries that were compiled before Vue 2.5 name the event of a checkbox's v-model `__c`.
const on = { __c: () => console.log('model'), change: () => console.log('own handler') };
const vm = new Vue({ render: h => h('input', { attrs: { type: 'checkbox' }, on }) }).$mount();
vm.$el.dispatchEvent(new Event('change'));
console.log(Object.keys(on).join());
