module.exports = {
  test: value => value != null && value.cents !== undefined,
  serialize: ({ cents }) => `$${(cents / 100).toFixed(2)}`
}
