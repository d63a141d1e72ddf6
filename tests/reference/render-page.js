// What `vuelet render PAGE --script STEPS` must print, from real Vue on jsdom: node render-page.js PAGE [STEPS]
// The steps have to `await` each helper.
'use strict';
const fs = require('fs');
const path = require('path');
const { JSDOM, ResourceLoader, VirtualConsole } = require('jsdom');

const KEY_CODES = { Enter: 13, Escape: 27 };
const SETTLE_MS = 1000;

/** @param {number} ms */
const wait = (ms = 0) => new Promise(resolve => setTimeout(resolve, ms));

/** @param {Window} window */
function helpers(window) {
  const find = target => (typeof target === 'string' ? window.document.querySelector(target) : target);
  const trigger = async (target, type, fields) => {
    const Event = type.startsWith('key') ? window.KeyboardEvent : /click|mouse/.test(type) ? window.MouseEvent : window.Event;
    const proceeds = find(target).dispatchEvent(new Event(type, { bubbles: true, cancelable: true, ...fields }));
    await window.Promise.resolve();
    return proceeds;
  };
  const click = async element => {
    if (element.disabled) return;
    if (await trigger(element, 'mousedown')) await element.focus();
    await trigger(element, 'mouseup');
    await trigger(element, 'click');
  };
  const type = async (element, text) => {
    await element.focus();
    element.value = text;
    await trigger(element, 'input');
    await trigger(element, 'change');
  };
  const press = async (element, key) => {
    const fields = { key, keyCode: KEY_CODES[key] };
    const proceeds = (await trigger(element, 'keydown', fields)) && key === 'Enter' && (await trigger(element, 'keypress', fields));
    if (proceeds && element.form) element.form.requestSubmit();
    await trigger(element, 'keyup', fields);
  };
  const step = action => (target, ...rest) => action(find(target), ...rest).then(() => wait());
  const html = target => find(target).outerHTML;
  const text = target => find(target).textContent.trim();
  return { find, html, text, wait, click: step(click), type: step(type), press: step(press), trigger: step(trigger) };
}

/** @param {Window} window @param {string | undefined} steps */
async function drive(window, steps) {
  const scope = helpers(window);
  const AsyncFunction = drive.constructor;
  if (steps) await new AsyncFunction(...Object.keys(scope), fs.readFileSync(steps, 'utf8'))(...Object.values(scope));
  await wait(SETTLE_MS);
  window.document.querySelectorAll('body > script').forEach(script => script.remove());
  console.log(window.document.body.innerHTML.trim());
  window.close();
}

/** @param {string} page @param {string | undefined} steps */
function render(page, steps) {
  const vue = fs.readFileSync(require.resolve('vue/dist/vue.js'), 'utf8') + ';Vue.config.productionTip=Vue.config.devtools=false';
  const resources = new ResourceLoader();
  resources.fetch = (url, { element }) => {
    const read = () => (/\/vue(@2.*|(\.min)?\.js)$/.test(url) ? vue : fs.readFileSync(path.join(page, '..', element.getAttribute('src'))));
    return element.localName === 'script' ? Object.assign(Promise.resolve(Buffer.from(read())), { abort() {} }) : null;
  };
  const virtualConsole = new VirtualConsole().sendTo(console);
  const options = { url: 'http://localhost/', pretendToBeVisual: true, runScripts: 'dangerously', resources, virtualConsole };
  const { window } = new JSDOM(fs.readFileSync(page, 'utf8'), options);
  window.addEventListener('load', () => wait().then(() => drive(window, steps)));
}

module.exports = { drive };
if (require.main === module) render(process.argv[2], process.argv[3]);
