// Inline styles, style sheets and computed styles.
const log = (...values) => console.log(values.map(String).join(' '))
const el = document.body.appendChild(document.createElement('p'))
const { style } = el
style.color = '#f00'
style['font-size'] = '1.50em'
style.width = 10
style.zIndex = 0
style.madeUp = 'kept'
style.setProperty('--gap', ' 1px')
log(el.outerHTML, style.length, style[0], Array.from(style).join(), style.madeUp, 'transform' in style, 'madeDown' in style)
style.setProperty('top', '0', 'important')
log(el.getAttribute('style'), '|', style.cssText, style.getPropertyPriority('top'))
log(style.removeProperty('color'), el.getAttribute('style'))
el.setAttribute('style', 'MARGIN:0 auto;nope:1')
log(el.outerHTML, style.marginLeft, style === el.style)
style.marginTop = '1px'
log(el.outerHTML)
el.style = 'border: 1px solid red; flex: 1'
log(style.borderColor, style.flexBasis, style.cssText)
style.cssText = ''
log(el.outerHTML)

const sheet = document.head.appendChild(document.createElement('style'))
sheet.textContent = `#a { display: flex; color: red } /* later wins */ .b { display: grid; transition-duration: 1s }
  @media screen { .b { opacity: .5 } } @media print { .b { opacity: 0 } } body { visibility: hidden }`
el.id = 'a'
el.className = 'b'
el.innerHTML = '<span></span>'
const read = node => ['display', 'color', 'opacity', 'visibility', 'transitionDuration', 'backgroundColor', 'pointerEvents'].map(name => getComputedStyle(node)[name]).join('|')
log(read(el), read(el.firstChild))
log(document.styleSheets.length, sheet.sheet === document.styleSheets[0], [...sheet.sheet.cssRules].map(rule => rule.cssText).join('\n'))
sheet.sheet.insertRule('span { display: none }', 5)
el.style.display = 'block'
log(read(el), read(el.firstChild), sheet.sheet.cssRules[5].selectorText)
sheet.remove()
for (const html of ['<div hidden>', '<li>', '<table>', '<button disabled>', '<input>', '<input type="hidden">', '<dialog>', '<h1>', '<a>', '<select>']) {
  el.innerHTML = html
  const computed = getComputedStyle(el.firstChild)
  log(html, read(el.firstChild), computed.fontSize, computed.padding, computed.borderTopWidth, computed.boxSizing)
}
