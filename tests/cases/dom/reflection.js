// Properties that mirror attributes: defaults, conversions and what they write.
const log = (...values) => console.log(values.map(String).join(' '))
const members = {
  div: 'title lang dir hidden draggable translate tabIndex accessKey align offsetWidth',
  a: 'href target download rel text tabIndex draggable',
  input: 'type name defaultValue defaultChecked readOnly maxLength minLength size src min placeholder',
  textarea: 'rows cols wrap defaultValue',
  button: 'type value formNoValidate',
  select: 'multiple size',
  option: 'label value defaultSelected',
  form: 'action method enctype acceptCharset noValidate',
  label: 'htmlFor',
  img: 'src width crossOrigin border',
  canvas: 'height',
  td: 'colSpan rowSpan scope ch',
  ol: 'start reversed',
  li: 'value',
  meter: 'value max low optimum',
  progress: 'value',
  video: 'muted volume controls poster',
  meta: 'httpEquiv',
  details: 'open',
}
for (const [tag, names] of Object.entries(members)) {
  for (const name of names.split(' ')) {
    const initial = document.createElement(tag)[name]
    const results = ['Rtl', 'post', 7, 0, null, true].map(value => {
      const el = document.createElement(tag)
      try {
        el[name] = value
      } catch (error) {
        return error.name
      }
      return JSON.stringify(el[name]) + [...el.attributes].map(it => `[${it.name}=${it.value}]`)
    })
    log(`${tag}.${name}`, JSON.stringify(initial), results.join(' '))
  }
}
for (const tag of ['a', 'b', 'h3', 'th', 'audio', 'foo', 'foo-bar', 'template']) {
  log(tag, Object.prototype.toString.call(document.createElement(tag)))
}
log(new Image(1, 2).outerHTML, new Image() instanceof HTMLImageElement, new Audio('a.mp3').outerHTML)
log(new Option('a', '1', true, false).outerHTML, new Option('a', '1', true, false).selected)

const link = document.createElement('a')
log(link.protocol, JSON.stringify(link.host))
link.href = '/a b?q=1#h'
log(link.origin, link.pathname, link.search, link.hash, String(link))
link.hash = 'other'
link.port = '81'
log(link.getAttribute('href'))

const el = document.createElement('p')
el.setAttribute('data-foo-bar', '1')
el.dataset.someKey = 2
el.dataset[3] = 'three'
delete el.dataset.fooBar
log(el.outerHTML, Object.keys(el.dataset).sort().join(), 'someKey' in el.dataset, el.dataset.missing)

el.innerHTML = '<svg class="a"><g tabindex="0"></g></svg>'
const svg = el.firstChild
log(svg instanceof SVGSVGElement, svg.className.baseVal, svg.firstChild.ownerSVGElement === svg, svg.firstChild.tabIndex)

const table = document.createElement('table')
table.insertRow().insertCell().textContent = 'b'
table.createTHead().insertRow(0).insertCell(0)
table.createCaption()
table.insertRow(1)
log(table.outerHTML, table.rows.length, table.rows[2].rowIndex, table.rows[2].sectionRowIndex)
table.deleteRow(-1)
table.deleteTHead()
log(table.outerHTML)
