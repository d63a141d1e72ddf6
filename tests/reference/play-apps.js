// Answers each line of JSON, the source of an app, with what app-driver.js records of it on real Vue and jsdom.
'use strict';
const fs = require('fs');
const readline = require('readline');
const vm = require('vm');
const { JSDOM, VirtualConsole } = require('jsdom');

// Vue keeps an event from listeners that are newer than it, by the clock. In jsdom that is chance within a millisecond.
let now = Date.now();
Date.now = () => ++now;

function openPage() {
  const page = new JSDOM('', { url: 'http://localhost/', runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  const run = code => vm.runInContext(code, page.getInternalVMContext());
  page.window.Date.now = Date.now;
  run(fs.readFileSync(require.resolve('./app-driver.js'), 'utf8'));
  run(fs.readFileSync(require.resolve('vue/dist/vue.js'), 'utf8'));
  Object.assign(page.window.Vue.config, { productionTip: false, devtools: false });
  return run;
}

(async () => {
  let run = openPage();
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const lines = await run(`'use strict'; play(${JSON.parse(line)})`);
    if (lines.at(-1) === 'broken') run = openPage();
    process.stdout.write(JSON.stringify(lines) + '\n');
  }
})();
