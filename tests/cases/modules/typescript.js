import Decorated from './lib/decorated'
console.log(JSON.stringify(require('./lib/typed')))
console.log(new Decorated().value(), new Decorated().extra)
