// Copied beside a bundle.js, which it runs with V8's code cache. Node 20 has no such cache of its own.
/* eslint-disable @typescript-eslint/no-require-imports */
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { wrap } = require('node:module');
const { join } = require('node:path');
const { Script } = require('node:vm');

const filename = join(__dirname, 'bundle.js');
const cacheFile = join(__dirname, `${process.version}.cache`);
const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const script = new Script(wrap(readFileSync(filename, 'utf8').replace(/^#!.*/, '')), {
  filename,
  cachedData,
});

if (!cachedData || script.cachedDataRejected) {
  // At exit, the cache also holds the functions that were compiled on first use.
  process.once('exit', () => {
    try {
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData());
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    } catch {
      // Without a cache the next start is only slower.
    }
  });
}
script.runInThisContext()(exports, require, module, filename, __dirname);
