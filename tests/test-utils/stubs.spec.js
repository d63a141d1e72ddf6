import Vue from 'vue'
import { RouterLinkStub, mount, shallowMount } from '@vue/test-utils'

const child = () => ({ name: 'Child', props: ['a', 'fn'], render: h => h('b', 'real') })

test('shallowMount shows props and children on a stub', () => {
  const Child = child()
  const wrapper = shallowMount({
    components: { MyChild: Child },
    template: '<div><my-child :a="[1, () => {}]" :fn="() => {}" id="x">text</my-child></div>'
  })
  expect(wrapper.element.innerHTML).toBe('<my-child-stub fn="[Function]" a="1,[Function]" id="x">text</my-child-stub>')
  expect(wrapper.findComponent(Child).props('a')[0]).toBe(1)
})

test('a component that is passed as a value is stubbed by its name', () => {
  const render = h => h('div', [h(child()), h(Vue.extend({ render: h => h('i') }))])
  expect(shallowMount({ render }).element.innerHTML).toBe('<child-stub></child-stub><anonymous-stub></anonymous-stub>')
  const stubs = { child: { render: h => h('u') } }
  expect(mount({ render }, { stubs }).element.innerHTML).toBe('<u></u><i></i>')
})

test('a stub renders the scoped slots that do not throw', () => {
  const wrapper = shallowMount({
    components: { Child: child() },
    template: '<Child><template #a>a</template><template #b="{ x }">{{ x.y }}</template></Child>'
  })
  expect(wrapper.html()).toBe('<child-stub>a</child-stub>')
})

test('a functional component gets a functional stub', () => {
  const Fn = { functional: true, props: ['a'], render: h => h('b') }
  const wrapper = shallowMount({ components: { Fn }, template: '<div><Fn a="1" class="c">x</Fn></div>' })
  expect(wrapper.element.innerHTML).toBe('<fn-stub a="1" class="c">x</fn-stub>')
  expect(wrapper.findComponent(Fn).exists()).toBe(true)
})

test('named stubs apply at any depth, registered or not', () => {
  const Middle = { components: { Child: child() }, template: '<p><child/><other/></p>' }
  const wrapper = mount({ components: { Middle }, template: '<middle/>' }, { stubs: ['child', 'other'] })
  expect(wrapper.element.innerHTML).toBe('<child-stub></child-stub><other-stub></other-stub>')
})

test('shallowMount keeps a component that stands in for itself', () => {
  const Child = child()
  expect(shallowMount({ components: { Child }, template: '<child/>' }, { stubs: { Child } }).html()).toBe('<b>real</b>')
})

test('transitions are stubbed unless turned off', () => {
  const component = () => ({ template: '<transition name="x"><p/></transition>' })
  expect(mount(component()).html()).toBe('<transition-stub name="x">\n  <p></p>\n</transition-stub>')
  expect(mount(component(), { stubs: { transition: false } }).html()).toBe('<p></p>')
})

test('a string is a template', () => {
  const error = jest.spyOn(console, 'error').mockImplementation(() => {})
  expect(mount({ template: '<child/>' }, { stubs: { child: '<i>s</i>' } }).html()).toBe('<i>s</i>')
  expect(error.mock.calls[0][0]).toMatch('Using a string for stubs is deprecated')
  expect(() => mount({ template: '<p/>' }, { stubs: { child: '<Child />' } })).toThrow('circular reference')
})

test.each([
  [1, 'options.stubs must be an object or an Array'],
  [[1], 'each item in an options.stubs array must be a string'],
  [{ a: 1 }, 'options.stub values must be passed a string or component']
])('stubs: %j is refused', (stubs, message) => {
  expect(() => mount({ template: '<p/>' }, { stubs })).toThrow(`[vue-test-utils]: ${message}`)
})

test('RouterLinkStub', () => {
  const wrapper = mount({ template: '<p><router-link to="/a">x</router-link></p>' }, { stubs: { RouterLink: RouterLinkStub } })
  expect(wrapper.html()).toBe('<p><a>x</a></p>')
  expect(wrapper.findComponent(RouterLinkStub).props('to')).toBe('/a')
})
