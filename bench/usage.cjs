// Preloaded into a measured process, which reports its own CPU time and peak memory as it exits.
process.on('exit', () => {
  process.stderr.write(`\nusage ${JSON.stringify(process.resourceUsage())}\n`);
});
