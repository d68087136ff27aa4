// eslint-disable-next-line @typescript-eslint/no-require-imports -- Jest loads this file as CommonJS.
const base = require('./jest.config.js');

// Tests that start real servers. `npm test` leaves them out.
module.exports = { ...base, testMatch: ['<rootDir>/__tests__/services/**/*.services.ts'] };
