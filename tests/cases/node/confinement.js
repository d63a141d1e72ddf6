const fs = require('fs')
const attempts = [() => fs.readdirSync('/'), () => fs.readdirSync(__dirname + '/..'.repeat(40)), () => fs.writeFileSync(__dirname + '/new', '')]
for (const attempt of attempts) {
  try { attempt() } catch (error) { console.log(error.code) }
}
console.log(fs.existsSync(__dirname + '/new'))
