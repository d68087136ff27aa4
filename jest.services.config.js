// eslint-disable-next-line @typescript-eslint/no-require-imports -- Jest loads this file as CommonJS.
const base = require('./jest.config.js');

// Tests that start real servers, one file at a time. `npm test` leaves them out.
module.exports = { ...base, maxWorkers: 1, testMatch: ['<rootDir>/__tests__/services/**/*.services.ts'] };
