module.exports = 'real store'
