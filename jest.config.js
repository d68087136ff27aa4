module.exports = {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  globalSetup: '<rootDir>/scripts/jest-setup.ts',
  setupFilesAfterEnv: ['<rootDir>/__tests__/support/unit-guard.ts'],
  modulePathIgnorePatterns: ['<rootDir>/.tools/', '<rootDir>/dist/'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022', parser: { syntax: 'typescript' } } }] },
  // The default leaves a core idle, which is half of a small machine.
  maxWorkers: '100%',
  // Many tests drive a real OpenTofu; the limit is for hangs, not a measure of speed.
  testTimeout: 600_000,
};
