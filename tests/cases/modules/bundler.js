import './lib/look.module.scss'
import look from './lib/look.module.scss'
import logo from './lib/logo.svg'
import text from './lib/logo.svg?raw'
const show = (...values) => console.log(JSON.stringify(values))
show(Object.keys(look), logo.endsWith('/lib/logo.svg'), text, require('!raw-loader!./lib/logo.svg') === text)
const pages = require.context('./lib/pages', true, /\.js$/)
show(pages.keys(), pages.keys().map(key => pages(key).default), require.context('./lib/pages', false).keys())
show(import.meta.glob('./lib/pages/**/*.js', { eager: true, import: 'default' }))
show((await import.meta.glob(['./lib/pages/**', '!**/deep/*'])['./lib/pages/home.js']()).default)
show(import.meta.env.DEV, import.meta.env.BASE_URL, import.meta.url.endsWith('/bundler.js'), require.main === module)
delete require.cache[require.resolve('./lib/pages/home')]
show(pages('./home.js') !== (delete require.cache[pages.resolve('./home.js')], pages('./home.js')))
for (const name of ['./none', 'node:child_process']) {
  try { require(name) } catch (error) { show(error.message.replace(/'[^']*bundler.js'/, 'HERE')) }
}
