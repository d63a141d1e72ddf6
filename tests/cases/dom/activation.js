// What clicks and focus do by default, and the order of their events.
const log = (...values) => console.log(values.map(String).join(' '))
document.body.innerHTML = `<form id="form">
  <label id="label"><span id="span"></span><input id="box" type="checkbox"></label>
  <input id="one" type="radio" name="r"><input id="two" type="radio" name="r">
  <input id="text" required><button id="send"><b id="bold"></b></button><input id="clear" type="reset">
  <button id="off" disabled></button></form>
  <details id="details"><summary id="summary"></summary></details><a id="link" href="#there"></a><p id="plain"></p>`
const $ = id => document.getElementById(id)
let seen = []
for (const type of ['click', 'input', 'change', 'submit', 'reset', 'invalid', 'focus', 'focusin', 'blur', 'focusout', 'toggle']) {
  document.addEventListener(type, event => {
    seen.push(`${type}@${event.target.id}${event.relatedTarget ? `>${event.relatedTarget.id}` : ''}`)
    if (type === 'submit') event.preventDefault()
  }, true)
}
const step = (name, action) => {
  seen = []
  const result = action()
  log(name, seen.join(' '), String(result))
}

step('label', () => ($('span').click(), $('box').checked))
step('cancelled', () => {
  $('box').addEventListener('click', event => event.preventDefault(), { once: true })
  $('box').click()
  return $('box').checked
})
step('radios', () => ($('one').click(), $('two').click(), $('two').click(), $('one').checked))
step('invalid', () => $('bold').click())
step('submit', () => (($('text').value = 'a'), $('send').click()))
step('reset', () => ($('clear').click(), $('box').checked))
step('disabled', () => ($('off').click(), $('off').focus()))
step('focus', () => ($('text').focus(), $('text').focus(), $('plain').focus(), $('link').focus(), document.activeElement.id))
step('blur', () => ($('text').blur(), $('link').blur(), document.activeElement.tagName))
step('removed', () => ($('text').focus(), $('text').remove(), document.activeElement.tagName))
step('detached', () => {
  const box = $('box').cloneNode()
  box.addEventListener('change', () => seen.push('change'))
  box.click()
  return box.checked
})
step('summary', () => ($('summary').click(), $('details').open))
step('link', () => ($('link').click(), location.hash))
setTimeout(() => log(seen.join(' '), location.hash), 20)
