// Answers each line of JSON, a list of pairs of expressions, with the judgement of Jest's own packages.
const { expect } = require('expect')
const { JSDOM } = require('jsdom')
const { format, plugins } = require('pretty-format')

globalThis.document = new JSDOM('', { url: 'http://localhost/' }).window.document
const options = { escapeRegex: true, escapeString: false, printBasicPrototype: false, printFunctionName: false, plugins: Object.values(plugins) }
const judge = require('./judge-values')(expect, value => format(value, options))

require('readline').createInterface({ input: process.stdin }).on('line', line => console.log(JSON.stringify(JSON.parse(line).map(judge))))
