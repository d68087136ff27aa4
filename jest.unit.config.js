/* eslint-disable @typescript-eslint/no-require-imports -- Jest loads this file as CommonJS. */
const base = require('./jest.config.js');
const { unitTests } = require('./scripts/test-sets.js');

// Tests that start neither OpenTofu nor a server, so nothing needs setting up.
module.exports = { ...base, globalSetup: undefined, testMatch: unitTests() };
