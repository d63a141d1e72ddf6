// Which elements each kind of selector finds.
const log = (...values) => console.log(values.map(String).join(' '))
document.body.innerHTML = `<ul id="ul" lang="en"><li id="a" class="x Y" data-n="1">a</li><li id="b" title="p q"></li><li id="c" tabindex="-1"><i id="i"></i></li></ul>
  <form id="form"><input id="box" type="checkbox" checked><input id="text" required placeholder="p"><button id="go"></button>
  <fieldset id="set" disabled><select id="select"><option id="option"></option></select></fieldset></form>
  <a id="link" href="/x.pdf"></a><svg id="svg" viewBox="0 0 1 1"><linearGradient id="gradient"/></svg>`
document.getElementById('c').focus()
for (const selector of [
  'LI', '.x.Y', '.y', '#a + li', '#a ~ *', 'ul > li:last-child i', 'li:nth-child(odd)', 'li:nth-last-of-type(2)', 'li:empty',
  '[data-n="1"]', '[title~=q]', '[href$=".PDF" i]', '[TYPE=CHECKBOX]', 'li:not(.x, #b)', ':is(i, a)', 'li:has(> i)', 'li:lang(en)',
  ':checked', ':disabled', 'input:enabled', ':required', ':invalid', ':focus', 'ul:focus-within', ':link', ':default',
  ':placeholder-shown', 'input:read-only', ':scope > ul', 'a::before', 'linearGradient', '[viewBox]', ' li , i ', '[id=a i]', '[xlink:href]', '[title=p:q]',
  '[data-n=1]', '[tabindex=-1]', '[href=/x.pdf]', '[title=p q]', '[data-n="1"', 'li:not([tabindex^="-"])',
  '', 'li >', '> li', '#1', '.', 'li,', ':nope', 'li:contains(a)', '[a=]', '[ref=""]',
]) {
  try {
    log(selector, '=>', [...document.body.querySelectorAll(selector)].map(el => el.id).join())
  } catch (error) {
    log(selector, '=>', error.name)
  }
}
const i = document.getElementById('i')
log(i.closest('li').id, i.matches('ul i'), i.closest('form'), i.parentNode.querySelector('ul i') === i)
