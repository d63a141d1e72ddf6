import { ErrorWrapper, Wrapper, WrapperArray, config, mount } from '@vue/test-utils'

config.showDeprecationWarnings = false

const Item = { name: 'list-item', props: ['n'], template: '<li class="item">{{ n }}</li>' }
const list = () =>
  mount({
    components: { Item },
    template: `<ul><Item v-for="n in 3" :key="n" :n="n" ref="items"/><li ref="last" v-html="'<i>raw</i>'"/></ul>`
  })

describe('finding', () => {
  test('CSS yields the component whose root matches', () => {
    expect(list().find('.item').vm.n).toBe(1)
    expect(list().findAll('li').wrappers.map(it => it.text())).toEqual(['1', '2', '3', 'raw'])
    expect(list().findAllComponents('li')).toHaveLength(3)
  })

  test('by component, name and ref', () => {
    const wrapper = list()
    for (const selector of [Item, { name: 'ListItem' }, { name: 'list-item' }, { ref: 'items' }]) {
      expect(wrapper.findAllComponents(selector).wrappers.map(it => it.props('n'))).toEqual([1, 2, 3])
    }
    expect(wrapper.findComponent({ ref: 'last' }).text()).toBe('raw')
    expect(wrapper.findComponent({ name: 'other' }).exists()).toBe(false)
    expect([wrapper.find('li').is(Item), wrapper.is(Item), wrapper.is('ul'), wrapper.contains('b')]).toEqual([true, false, true, false])
  })

  test('markup from v-html is found in the DOM', () => {
    const raw = list().find('i')
    expect([raw.text(), raw.vnode, raw.name()]).toEqual(['raw', null, 'I'])
    expect(() => raw.findComponent(Item)).toThrow('cannot find a Vue instance on a DOM node')
  })

  test('nothing found', () => {
    expect(list().find('b')).toBeInstanceOf(ErrorWrapper)
    expect(() => list().find('b').text()).toThrow('find did not return b, cannot call text() on empty Wrapper')
    expect(() => list().find('i').get('b')).toThrow('Unable to find b within: <i>raw</i>')
    expect(() => list().find('[')).toThrow('wrapper.find() must be passed a valid CSS selector')
  })

  test('arrays', () => {
    const items = list().findAll('.item')
    expect([items.at(-1).text(), items.filter(it => it.text() > 1).length, items.is('li')]).toEqual(['3', 2, true])
    expect(() => items.at(-4)).toThrow('no item exists at -4 (normalized to -1)')
    expect(() => items.text()).toThrow('text must be called on a single wrapper')
    expect(() => list().findAll('b').trigger('x')).toThrow('trigger cannot be called on 0 items')
    expect(list().findAll('b').exists()).toBe(false)
    const setChecked = jest.fn()
    new WrapperArray([{ setChecked }]).setChecked()
    expect(setChecked).toHaveBeenCalledWith(true)
  })
})

describe('reading', () => {
  test('attributes and classes', () => {
    const wrapper = mount({ computed: { $style: () => ({ red: 'r_1 x' }) }, template: '<p id="a" class="b r_1"> t </p>' })
    expect(wrapper.attributes()).toEqual({ id: 'a', class: 'b r_1' })
    expect([wrapper.attributes('id'), wrapper.attributes('x'), wrapper.text()]).toEqual(['a', undefined, 't'])
    expect([wrapper.classes(), wrapper.classes('b'), wrapper.classes('c')]).toEqual([['b', 'red'], true, false])
  })

  test.each([
    ['<p><i/></p>', true],
    ['<p v-show="false"><i/></p>', false],
    ['<p style="opacity: 0"><i/></p>', false],
    ['<p><i hidden/></p>', false],
    ['<details><i/></details>', false],
    ['<details><summary><i/></summary></details>', true]
  ])('isVisible in %s', (template, visible) => {
    expect(mount({ template }).find('i').isVisible()).toBe(visible)
  })

  test('isEmpty', () => {
    expect(['<p/>', '<p><i v-if="false"/></p>', '<p>x</p>'].map(template => mount({ template }).isEmpty())).toEqual([true, true, false])
  })

  test('emitted events', () => {
    const wrapper = mount({ template: '<p/>', created() { this.$emit('a', 1, 2) } })
    wrapper.vm.$emit('b')
    wrapper.vm.$emit('a')
    expect(wrapper.emitted()).toEqual({ a: [[1, 2], []], b: [[]] })
    expect([wrapper.emitted('c'), wrapper.emittedByOrder()[1]]).toEqual([undefined, { name: 'b', args: [] }])
  })

  test('a wrapper is read-only, and its class can be extended', () => {
    Wrapper.prototype.tag = function () { return this.element.tagName }
    expect(list().tag()).toBe('UL')
    expect(Object.keys(list())).toEqual(['isFunctionalComponent', '_emitted', '_emittedByOrder'])
    expect(() => { list().vm = 1 }).toThrow('wrapper.vm is read-only')
  })

  test('overview', () => {
    const log = jest.spyOn(console, 'log').mockImplementation(() => {})
    const wrapper = mount({ data: () => ({ a: 'x' }), computed: { b: () => 2 }, template: '<p/>' })
    wrapper.vm.$emit('e', 1, { c: 1, d: 2 })
    wrapper.overview()
    expect(log.mock.calls[0][0]).toBe(
      '\nWrapper (Visible):\n\nHtml:\n    <p></p>\n\nData: {\n    a: x\n}\n\nComputed: {\n    b: 2\n}\n\n' +
        'Emitted: {\n    e: [\n        0: [ 1, {c:1, d:2} ]\n    ]\n}\n'
    )
  })
})

describe('changing', () => {
  test('setData merges objects and replaces the rest', async () => {
    const wrapper = mount({ data: () => ({ a: { x: 1 }, b: { x: 1 }, c: [1, 2] }), template: '<p>{{ a.y }}</p>' })
    await wrapper.setData({ a: { y: 2 }, b: {}, c: [3] })
    expect([wrapper.vm.$data, wrapper.text()]).toEqual([{ a: { x: 1, y: 2 }, b: {}, c: [3] }, '2'])
  })

  test('setProps', async () => {
    const same = {}
    const wrapper = mount({ props: ['a', 'b'], template: '<p>{{ b }}</p>' }, { propsData: { a: same } })
    await wrapper.setProps({ b: 1, title: 't' })
    expect(wrapper.html()).toBe('<p title="t">1</p>')
    expect(() => wrapper.setProps({ a: same })).toThrow('same object of the existing a property')
    expect(() => list().find('li').setProps({})).toThrow('only be called for top-level component')
  })

  test('setMethods renders at once', () => {
    const wrapper = mount({ methods: { f: () => 1 }, template: '<p>{{ f() }}</p>' })
    wrapper.setMethods({ f: () => 2 })
    expect(wrapper.text()).toBe('2')
  })

  test('form controls', async () => {
    const wrapper = mount({
      data: () => ({ text: '', on: false, pick: '', one: '', many: [] }),
      template: `<form><textarea v-model.lazy="text"/><input type="checkbox" v-model="on">
        <input type="radio" value="r" v-model="pick">
        <select v-model="one"><optgroup><option>a</option><option>b</option></optgroup></select>
        <select multiple v-model="many"><option>a</option><option>b</option></select></form>`
    })
    wrapper.find('textarea').setValue('t')
    await wrapper.findAll('input').setChecked()
    wrapper.findAll('option').at(1).setSelected()
    await wrapper.find('[multiple]').setValue(['a', 'b'])
    expect(wrapper.vm.$data).toEqual({ text: 't', on: true, pick: 'r', one: 'b', many: ['a', 'b'] })
    expect(() => wrapper.find('input').setValue('x')).toThrow('Use wrapper.setChecked() instead')
    expect(() => wrapper.find('[type=radio]').setChecked(false)).toThrow('with parameter false')
    expect(() => wrapper.setSelected()).toThrow('cannot be called on this element')
  })

  test('trigger', () => {
    const seen = []
    const on = event => seen.push(event)
    const wrapper = mount(
      { methods: { on }, template: '<p @keyup.enter="on" @click="on" @own="on"><input disabled><a href="#"/></p>' },
      { attachTo: document.body }
    )
    wrapper.find('input').trigger('click')
    wrapper.trigger('keyup.esc')
    wrapper.trigger('keyup.enter')
    wrapper.find('a').trigger('click', { button: 2, extra: 1 })
    wrapper.find('a').trigger('own')
    expect(seen.map(event => event.constructor)).toEqual([KeyboardEvent, MouseEvent, Event])
    expect([seen[0].key, seen[0].keyCode, seen[1].button, seen[1].extra]).toEqual(['Enter', 13, 2, 1])
    wrapper.find('a').trigger('focus')
    expect(document.activeElement.tagName).toBe('A')
    expect(() => wrapper.trigger('click', { target: {} })).toThrow('you cannot set the target value')
  })
})
