// An error that is handled while a call's arguments are evaluated must not disturb that call.
const fail = () => { throw new Error('inner'); };
const outer = () => { fail(); };
const show = (label, value) => console.log(`${label}: ${value}`);
let handled = 0;
Vue.config.errorHandler = () => { handled++; };
window.addEventListener('error', event => { handled++; event.preventDefault(); });

show('executor', typeof new Promise(() => { outer(); }).catch(() => {}));
show('hook', new Vue({ created() { outer(); } })._isVue);
show('data', new Vue({ data() { outer(); } })._isVue);
show('render', new Vue({ render() { outer(); } }).$mount().$el.nodeName);
show('template', new Vue({ methods: { outer() { outer(); } }, template: '<p>{{ outer() }}</p>' }).$mount().$el.nodeName);
show('directive', new Vue({ directives: { x() { outer(); } }, template: '<p v-x/>' }).$mount().$el.nodeName);
show('event', new Vue().$on('x', () => { outer(); }).$emit('x')._isVue);
show('watcher', typeof new Vue().$watch(() => { outer(); }, () => {}));
const target = document.createElement('p');
target.addEventListener('x', () => { outer(); });
show('listener', target.dispatchEvent(new Event('x')));
show('handled', handled);
