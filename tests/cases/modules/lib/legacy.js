module.exports = function legacy() { return 'legacy' }
module.exports.named = 'named'
module.exports.top = this === exports
