// The state of form controls, and how it follows attributes, the tree and a reset.
const make = html => {
  document.body.innerHTML = html
  return document.body.firstChild
}
const show = (...values) => console.log(JSON.stringify(values))

const values = {
  text: ['a\r\nb'],
  email: [' a@b.c ', 'a@'],
  url: [' http://a ', 'a'],
  number: ['1.5', '1.', '+1', '.5', '1e3', 'x', '-0'],
  range: ['', '500', '-1', '7.5'],
  color: ['#ABCDEF', 'red'],
  date: ['2020-02-29', '2021-02-29', '2020-1-1'],
  month: ['1969-12', '2020-13'],
  week: ['2020-W53', '2021-W53'],
  time: ['09:30', '09:30:01.500', '24:00'],
  'datetime-local': ['2020-01-02 03:04:00', '2020-01-02T03:04:05'],
  checkbox: ['x'],
}
for (const [type, list] of Object.entries(values)) {
  for (const value of list) {
    const input = make(`<input type="${type}">`)
    input.value = value
    show(type, value, input.value, input.valueAsNumber, input.valueAsDate, input.validity.valid, input.selectionEnd)
  }
}

let input = make('<input value="a">')
input.setAttribute('value', 'b')
show(input.value)
input.value = 'typed'
input.setAttribute('value', 'c')
show(input.value, input.cloneNode().value)
input.setSelectionRange(1, 3, 'backward')
show(input.selectionStart, input.selectionEnd, input.selectionDirection)
input.setRangeText('XYZ')
show(input.value, input.selectionStart, input.selectionEnd)
input.type = 'checkbox'
show(input.outerHTML)

input = make('<input type="number" min="0" max="1" step="0.1" value="0.2">')
input.stepUp()
show(input.value, input.validity.stepMismatch)
input.stepUp(20)
show(input.value)
input.value = '0.25'
show(input.validity.stepMismatch, input.validationMessage)
input.stepDown()
show(input.value)

input = make('<input required pattern="[a-z]+">')
input.addEventListener('invalid', () => console.log('invalid'))
show(input.checkValidity(), input.validity.valueMissing)
input.value = 'a1'
show(input.validity.patternMismatch)
input.value = 'a'
input.setCustomValidity('taken')
show(input.validationMessage, input.validity.customError)

input = make('<input type="file">')
show(input.files.length, input.files === input.files, input.value)

const select = make('<select><option disabled>a</option><optgroup><option> b  b </option></optgroup><option value="3">c</select>')
show(select.value, select.selectedIndex, select.length, select.type)
select.value = 'none'
show(select.value, select.selectedIndex)
select.add(new Option('d'), 0)
show(select.value, select.options[2].index)
select.options[3].selected = true
show(select.value, [...select.selectedOptions].map(option => option.text))
select.remove(3)
show(select.value)
select.multiple = true
select.options[2].selected = true
show([...select.selectedOptions].map(option => option.text))
select.options.length = 5
show(select.outerHTML)

const form = make(`<form><input name="r" type="radio" value="1" checked><input name="r" type="radio" value="2" checked>
  <label>t<textarea name="t">a\r\nb</textarea></label><output>o</output><fieldset disabled><input required></fieldset></form>`)
const { r, t } = form.elements
show(r.length, r.value, r[0].checked, t.value, t.labels.length, t.form === form, form.length, form.checkValidity())
r[0].checked = true
t.value = 'x'
form.querySelector('output').value = 'changed'
show(r.value, t.value, t.defaultValue)
form.reset()
show(r.value, t.value, form.querySelector('output').value)
