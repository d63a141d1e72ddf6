// The message of an assertion that must fail, without the stack frames that some messages quote.
global.failureOf = assertion => {
  try {
    assertion()
  } catch (error) {
    return error.message.replace(/\n(\s+at .*|[\s>]*\d* \|.*|\s*$)/g, '').trimEnd()
  }
  throw new Error(`This should have failed: ${assertion}`)
}

beforeEach(() => {
  global.setUpHookRan = true
})
