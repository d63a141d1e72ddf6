const show = (...values) => console.log(JSON.stringify(values))
show(count, this)
import self, { count, increment, reset, alias } from './lib/counter'
import * as counter from './lib/counter.js'
import legacy, { named } from './lib/legacy'
import * as wrapped from './lib/legacy'
import * as all from './lib/all'
import { even, early } from './lib/even'
import data, { list } from './lib/data'
increment()
increment()
show({ count, alias }, self(), self.name, counter.nested, Object.keys(counter), counter.__esModule)
reset()
show(count, all.count, all.a, all.named, all.counter === counter, Object.keys(all))
show(legacy(), named, legacy.top, Object.keys(wrapped), wrapped.default === legacy)
show(even(4), early, data, list)
counter.increment = () => 'replaced'
show(increment(), (count => count)('shadowed'))
try { count = 1 } catch (error) { show(error.message) }
try { undeclared = 1 } catch (error) { show(error.name) }
const __dirname = 'mine'
show(__dirname, typeof require, require('./lib/counter') === counter)
import('./lib/legacy').then(module => show(module.default(), module.named))
import('./missing').catch(error => show(error.code))
