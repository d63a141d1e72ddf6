module.exports = 'manual store'
