// A component with neither template nor render function leaves a comment with a curious text.
const Vue = require('vue');
Vue.config.warnHandler = message => console.log(message);
console.log(new Vue({ render: h => h('p', [h({ name: 'blank' })]) }).$mount().$el.outerHTML);
