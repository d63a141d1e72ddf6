import Vue from 'vue'
import { config, createLocalVue, createWrapper, enableAutoDestroy, mount, resetAutoDestroyState } from '@vue/test-utils'

let logged
beforeEach(() => {
  logged = []
  jest.spyOn(console, 'error').mockImplementation(message => logged.push(String(message)))
})

test('a mount takes two uids, and one more for scoped slots', () => {
  const next = () => new Vue()._uid
  const first = next()
  expect(mount({ template: '<p/>' }).vm._uid).toBe(first + 2)
  expect(mount({ template: '<p/>' }, { scopedSlots: {} }).vm._uid).toBe(first + 5)
  expect(next()).toBe(first + 6)
})

test('props, attributes and listeners', () => {
  const done = jest.fn()
  const wrapper = mount(
    { props: ['a'], template: '<p>{{ a }}</p>' },
    { propsData: { a: 1, b: 2 }, attrs: { id: 'x' }, listeners: { done } }
  )
  wrapper.vm.$emit('done', 3)
  expect(wrapper.html()).toBe('<p id="x" b="2">1</p>')
  expect(done).toHaveBeenCalledWith(3)
})

test('other options extend the component', async () => {
  const [own, given] = [jest.fn(), jest.fn()]
  const wrapper = mount(
    { data: () => ({ a: 1, b: 1 }), computed: { c: () => 1 }, watch: { a: own }, template: '<p>{{ a }}{{ b }}{{ c }}</p>' },
    { data: () => ({ b: 2 }), computed: { c: () => 3 }, watch: { a: given } }
  )
  await wrapper.setData({ a: 4 })
  expect(wrapper.text()).toBe('423')
  expect(own).not.toHaveBeenCalled()
  expect(given).toHaveBeenCalledWith(4, 1)
})

test('mocks reach children and constructors, and stay in their mount', () => {
  const Child = Vue.extend({ render(h) { return h('i', this.$t) } })
  const wrapper = mount({ components: { Child }, template: '<p>{{ $t }}<child/></p>' }, { mocks: { $t: 'x' } })
  expect(wrapper.text()).toBe('xx')
  expect(Vue.prototype.$t).toBeUndefined()
})

test('provide and parentComponent', () => {
  const key = Symbol('key')
  const wrapper = mount(
    { inject: { a: key, b: 'b' }, template: '<p>{{ a }}{{ b }}{{ $parent.c }}</p>' },
    { provide: { [key]: 1 }, parentComponent: { provide: () => ({ b: 2 }), data: () => ({ c: 3 }) } }
  )
  expect(wrapper.text()).toBe('123')
})

test('slots', () => {
  const wrapper = mount(
    { template: '<div><slot/><slot name="b"/></div>' },
    { slots: { default: ['text {{ 1 + 1 }}', { template: '<i/>' }], b: '<b><u>static</u></b>' } }
  )
  expect(wrapper.element.innerHTML).toBe('text 2<i></i><b><u>static</u></b>')
  expect(() => mount({ template: '<p/>' }, { slots: { default: 1 } })).toThrow('slots[key] must be a Component')
})

test.each([
  ['<b>{{ props.n }}</b>'],
  ['<b slot-scope="item">{{ item.n }}</b>'],
  ['<b slot-scope="{ n }">{{ n }}</b>'],
  ['<template #default="{ n }"><b>{{ n }}</b></template>'],
  ['<template v-slot:default="item"><b>{{ item.n }}</b></template>'],
  [function (props) { return this.$createElement('b', props.n) }]
])('scoped slot %#', slot => {
  const wrapper = mount({ template: '<p><slot :n="7"/></p>' }, { scopedSlots: { default: slot } })
  expect(wrapper.html()).toBe('<p><b>7</b></p>')
  expect(logged).toEqual([])
})

test('functional components', () => {
  const component = { functional: true, props: ['a'], render: (h, { props, children }) => h('p', [props.a, children]) }
  const wrapper = mount(component, { context: { props: { a: 'x' }, children: ['y', h => h('i')] } })
  expect(wrapper.html()).toBe('<p>xy<i></i></p>')
  expect([wrapper.vm, wrapper.isFunctionalComponent]).toEqual([undefined, true])
  expect(() => wrapper.props()).toThrow('cannot be called on a mounted functional component')
  expect(() => mount({ template: '<p/>' }, { context: {} })).toThrow('only be used when mounting a functional')
})

test('attachTo replaces its target, but never the body', () => {
  document.body.innerHTML = '<div id="here"></div>'
  const wrappers = ['#here', document.body].map(attachTo => mount({ template: '<p/>' }, { attachTo }))
  expect(document.body.innerHTML).toBe('<p></p><p></p>')
  wrappers.forEach(wrapper => wrapper.destroy())
  expect(document.body.innerHTML).toBe('')
  expect(() => mount({ template: '<p/>' }, { attachTo: 1 })).toThrow('should be a valid HTMLElement')
})

test('a local Vue keeps its plugins to itself', () => {
  const plugin = { install(Local) { plugin.installed = true; Local.prototype.$mark = 'x' } }
  const localVue = createLocalVue()
  localVue.use(plugin)
  localVue.component('Global', { render: h => h('i') })
  expect(mount({ template: '<p>{{ $mark }}<Global/></p>' }, { localVue }).html()).toBe('<p>x<i></i></p>')
  expect([Vue.prototype.$mark, Vue.component('Global')]).toEqual([undefined, undefined])
  expect(localVue.config).not.toBe(Vue.config)
  expect(localVue.version).toBe(Vue.version)
})

test('what a component throws reaches the test and the local handler', () => {
  const component = () => ({ template: '<p/>', mounted() { throw new Error('no') } })
  expect(() => mount(component())).toThrow('no')
  const errorHandler = jest.fn()
  expect(() => mount(component(), { localVue: createLocalVue({ errorHandler }) })).toThrow('no')
  expect(errorHandler.mock.calls.map(([error, , info]) => [error.message, info])).toEqual([['no', 'mounted hook']])
})

test('config gives defaults, and silences deprecations', () => {
  config.mocks.$a = 1
  expect(mount({ template: '<p>{{ $a }}</p>' }, { methods: { f() {} } }).text()).toBe('1')
  expect(logged).toEqual([expect.stringContaining('overwriting methods via the `methods` property is deprecated')])
  config.showDeprecationWarnings = false
  mount({ template: '<p/>' }).isVueInstance()
  expect(logged).toHaveLength(1)
  Object.assign(config, { mocks: {}, showDeprecationWarnings: true })
})

test('createWrapper takes an instance or an element', () => {
  const vm = new Vue({ render: h => h('p', [h('i', 'x')]) }).$mount()
  expect(createWrapper(vm).find('i').text()).toBe('x')
  expect(createWrapper(vm.$el).find('i').vnode).toBeNull()
})

test('enableAutoDestroy', () => {
  let cleanUp
  enableAutoDestroy(hook => { cleanUp = hook })
  const wrapper = mount({ template: '<p/>' })
  cleanUp()
  expect(wrapper.exists()).toBe(false)
  expect(() => enableAutoDestroy(() => {})).toThrow('cannot be called more than once')
  resetAutoDestroyState()
  wrapper.text()
  expect(logged).toEqual(['[vue-test-utils]: Operations on destroyed component are discouraged'])
})
