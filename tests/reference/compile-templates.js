// Answers each line of JSON, {template, options, browser}, with what Vue's compiler makes of it.
'use strict';
const fs = require('fs');
const readline = require('readline');
const { JSDOM } = require('jsdom');
const compiler = require('vue-template-compiler');

// The browser build keeps its `compile` to itself.
const { window } = new JSDOM('', { runScripts: 'outside-only' });
const browserBuild = fs.readFileSync(require.resolve('vue/dist/vue.js'), 'utf8');
window.eval(browserBuild.replace('Vue.compile = compileToFunctions', 'Vue.compile = createCompiler(baseOptions).compile'));
Object.assign(window.Vue.config, { productionTip: false, devtools: false });

let warnings = 0;
console.error = window.console.error = () => warnings++;

/** @param {{type: string, content: string, start: number}} block */
const describeBlock = block => block && [block.type, block.content, block.start];

/** @param {{template: string, options: object, browser: boolean, sfc: object}} input */
function answer({ template, options, browser, sfc }) {
  warnings = 0;
  const compile = browser ? window.Vue.compile : compiler.compile;
  const { render, staticRenderFns, errors, tips } = compile(template, { ...options, outputSourceRange: true });
  // Vue's code frame never ends if its range reaches the end of CRLF text.
  const framed = template.includes('\r') ? [] : errors;
  const frames = framed.map(error => compiler.generateCodeFrame(template, error.start, error.end));
  const file = compiler.parseComponent(template, sfc);
  const blocks = [file.template, file.script, file.scriptSetup, ...file.styles, ...file.customBlocks].map(describeBlock);
  return { render, staticRenderFns, errors, tips, warnings, frames, blocks, blockErrors: file.errors };
}

readline.createInterface({ input: process.stdin }).on('line', line => {
  let result;
  try {
    result = answer(JSON.parse(line));
  } catch (error) {
    result = { threw: String(error) };
  }
  fs.writeSync(1, JSON.stringify(result) + '\n');
});
