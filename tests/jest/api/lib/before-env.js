module.exports = async () => {
  global.seenBeforeEnv = [typeof describe, typeof expect, typeof jest]
  await new Promise(resolve => setTimeout(resolve, 1))
  global.setUpFinished = true
}
