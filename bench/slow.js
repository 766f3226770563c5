// Lets a group of processes run for one millisecond in four. Chromium's own throttle would leave its workers at full speed.

const group = -Number(process.argv[2]);
const pause = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

// An interrupted run must not leave the group stopped, so this ends only between two cycles.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());

const cycle = () => {
  const started = performance.now();
  pause(1);
  process.kill(group, "SIGSTOP");
  pause(3 * (performance.now() - started));
  process.kill(group, "SIGCONT");
  if (process.connected) setImmediate(cycle);
};
cycle();
