// eslint-disable-next-line @typescript-eslint/no-require-imports -- Jest loads this file as CommonJS.
const base = require('./jest.config.js');

// Tests that write to a real, disposable MAAS. They share it, so they run one file at a time.
module.exports = {
  ...base,
  maxWorkers: 1,
  testMatch: ['<rootDir>/__tests__/acceptance/**/*.acceptance.ts'],
  // The real provider waits ten seconds between looks at a machine.
  testTimeout: 3_600_000,
};
