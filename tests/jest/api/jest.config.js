module.exports = {
  testEnvironment: 'jsdom',
  setupFiles: ['<rootDir>/lib/before-env.js'],
  setupFilesAfterEnv: ['<rootDir>/lib/after-env.js'],
  snapshotSerializers: ['<rootDir>/lib/money-serializer.js'],
  globals: { CONFIGURED: { answer: 42 } }
}
