// Prints `verdicts/expected.json` from the report of real Jest 29:
//   jest --rootDir verdicts --ci --json | node record.js > verdicts/expected.json
const { basename } = require('path')

const withoutStack = message => message.split('\n    at ')[0].trimEnd()
const messagesOf = test => (test.status === 'failed' ? test.failureMessages.map(withoutStack) : [])
const { testResults } = JSON.parse(require('fs').readFileSync(0, 'utf8'))
const files = testResults.map(({ name, status, assertionResults }) => [
  basename(name),
  { status, tests: assertionResults.map(test => [test.fullName, test.status, ...messagesOf(test)]) }
])
console.log(JSON.stringify(Object.fromEntries(files.sort(([a], [b]) => a.localeCompare(b))), null, 2))
