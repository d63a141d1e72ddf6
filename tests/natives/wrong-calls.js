// Calls every native function that can be reached, with wrong arguments, a wrong `this`, and callbacks that call it again.
// `SEED` and `ROUNDS` choose other and more calls.
const Vue = require('vue')
const utils = require('@vue/test-utils')

const { apply, construct, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect
const log = console.log.bind(console)
const rounds = Number(process.env.ROUNDS || 4)
let seed = Number(process.env.SEED || 1)
const below = limit => (seed = (seed * 48271) % 2147483647) % limit

// These would end the run, or take apart what this script itself needs.
const SKIPPED =
  /\.(exit|freeze|seal|preventExtensions|setPrototypeOf|__proto__|definePropert.*|__define.*|deleteProperty|assign|mixin|Temporal.*|std(out|err).*)$/

const component = () => ({
  props: ['p'],
  data: () => ({ a: 1, list: [1] }),
  computed: { c() { return this.a } },
  components: { kept: { render: h => h('i') } },
  template: `<div><slot/><input v-model="a"><transition><b v-for="n in list" :key="n"/></transition>
    <keep-alive><kept/></keep-alive></div>`,
})

function instances() {
  const box = document.createElement('div')
  box.innerHTML = `<form><input value=é😀><input type=number><input type=date><input type=radio><select><option>a</select>
    <textarea>é</textarea><button></button><label></label><output></output></form><table><tr><td>x</table><a href=/a>é😀</a>
    <style>a{top:0}</style><svg></svg><img><video></video><iframe></iframe><template></template><canvas></canvas><!--c-->`
  document.body.replaceChildren(box)
  const range = document.createRange()
  range.selectNodeContents(box)
  const wrapper = utils.mount(component())
  const { vm } = wrapper
  const classes = [URLSearchParams, XMLHttpRequest, FormData, Headers, Response, AbortController, FileReader, DOMParser,
    XMLSerializer, TextEncoder, TextDecoder, Blob, Intl.NumberFormat, Intl.DateTimeFormat, Map, Date]
  return [
    box, ...box.querySelectorAll('*'), box.lastChild, box.querySelector('a').firstChild, document, window, range,
    document.createDocumentFragment(), document.createAttribute('a'), getSelection(), box.style, box.classList,
    box.attributes, box.children, box.dataset, document.createTreeWalker(box), document.createNodeIterator(box),
    document.styleSheets[0], document.styleSheets[0].cssRules[0], location, history, localStorage,
    new URL('http://localhost/a?b'), new MutationObserver(() => {}), new MouseEvent('a'), new CustomEvent('a'), /a/g,
    ...classes.map(Class => new Class()),
    vm, vm._vnode, vm._watcher, vm._data.__ob__, vm._data.__ob__.dep, vm.list, vm.$options, Vue.extend(component()),
    Vue.ref(1), Vue.computed(() => 1), Vue.effectScope(), wrapper, wrapper.findAll('b'), wrapper.find('none'),
    jest.fn(), expect(1), expect(jest.fn()), expect({ a: [1] }), expect('é😀'), expect(() => {}), expect.any(Number),
  ]
}

// Each function below `roots`, with the object that has it.
function functions(roots) {
  const queue = roots.map(root => [root, ''])
  const [seen, found] = [new Set(), new Map()]
  for (const [owner, path] of queue) {
    if (Object(owner) !== owner || seen.has(owner) || path.split('.').length > 6) continue
    seen.add(owner)
    for (const key of ownKeys(owner)) {
      const name = `${path}.${String(key)}`
      if (SKIPPED.test(name)) continue
      const { value = owner === window ? window[key] : undefined, get, set } = getOwnPropertyDescriptor(owner, key) || {}
      for (const it of [value, get, set]) if (typeof it === 'function' && !found.has(it)) found.set(it, owner)
      queue.push([value, name])
    }
    queue.push([getPrototypeOf(owner), path])
  }
  return found
}

let call
let depth
function again() {
  try {
    if (depth++ < 2) call()
  } catch {}
  return 1
}

const values = () => [
  undefined, null, true, 0, 1, -1, 1.5, NaN, 300, 1n, '', 'a', 'é😀', '\ud800', '\0', '0', 'a.b', '<p>', '%', '*', Symbol(),
  [], [null], [[1], 'a'], [, 1], {}, Object.create(null), Object.freeze({ a: 1 }), { length: 2 }, component(), class {},
  () => {}, () => { throw 1 }, again, { toString: again, valueOf: again }, { get a() { return again() } },
  new Proxy({}, { get: again, has: again }),
]

test('wrong calls', () => {
  let pool = instances()
  const modules = 'vue-template-compiler assert buffer events path querystring url util'.split(' ').map(it => require(it))
  const found = functions([Vue, utils, jest, expect, ...modules, ...pool])
  let count = 0
  for (const [native, owner] of found) {
    try {
      if (count++ % 200 === 0) pool = instances()
    } catch {}
    const wrong = values()
    const fitting = pool.filter(it => Object.prototype.isPrototypeOf.call(owner, it))
    const any = () => (below(4) ? wrong[below(wrong.length)] : pool[below(pool.length)])
    for (let round = 0; round < rounds; round++) {
      const self = below(5) ? fitting[below(fitting.length)] || owner : any()
      const args = Array.from({ length: below(5) }, any)
      call = below(8) ? () => apply(native, self, args) : () => construct(native, args)
      depth = 0
      try {
        call()
      } catch {}
    }
  }
  log(`Functions called: ${count}`)
}, 600000)
