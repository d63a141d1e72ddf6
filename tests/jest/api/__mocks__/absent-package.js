module.exports = 'manual package'
