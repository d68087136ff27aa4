// Prints the totals of `jest --json` result files as one line.
import { existsSync, readFileSync } from 'node:fs';

let [passed, failed] = [0, 0];
for (const file of process.argv.slice(2)) {
  // A run that left no result, or a file that does not load, has no tests to count but is no success.
  const result = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
  passed += result?.numPassedTests ?? 0;
  failed += result ? result.numFailedTests + result.numRuntimeErrorTestSuites : 1;
}
console.log(`${passed} passed, ${failed} failed`);
