// Loaded into qgate's process before its own code. `clock.ts` says how this clock behaves.
const { writeFileSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

/** A timer up to this long is a pause between two looks at something. A longer one is a time limit. */
const LONGEST_PAUSE_MS = 200;
/** One or two pauses may come from reading a payload. */
const PAUSES_OF_A_WAIT = 3;

const real = { setTimeout, clearTimeout, wait: Atomics.wait };
const { atMs = Date.now(), waitingFile, stepMs } = JSON.parse(process.env.STOPPED_CLOCK);
const limits = new Map();
let elapsedMs = 0;
let pauses = 0;

function pass(durationMs) {
  elapsedMs += durationMs;
  for (const [timer, { dueMs, fire }] of limits) {
    if (dueMs > elapsedMs) continue;
    clearTimeout(timer);
    fire();
  }
}

function notePause(durationMs) {
  if (++pauses === PAUSES_OF_A_WAIT && waitingFile) writeFileSync(waitingFile, '\n');
  pass(durationMs);
}

function stopTimers() {
  globalThis.setTimeout = (callback, delayMs = 0, ...args) => {
    const fire = () => callback(...args);
    if (delayMs <= LONGEST_PAUSE_MS) {
      return real.setTimeout(() => {
        notePause(delayMs);
        fire();
      }, delayMs);
    }
    // A real timer that never comes keeps the process alive, as the limit would.
    const timer = real.setTimeout(fire, 2 ** 31 - 1);
    limits.set(timer, { dueMs: elapsedMs + delayMs, fire });
    return timer;
  };
  globalThis.clearTimeout = (timer) => {
    limits.delete(timer);
    real.clearTimeout(timer);
  };
  Atomics.wait = (array, index, value, durationMs) => {
    notePause(durationMs);
    return real.wait(array, index, value, durationMs);
  };

  // A process ignores this signal by default, so a second command that hangs does no harm.
  process.env.STOPPED_CLOCK_PID = process.pid;
  process.once('SIGURG', () =>
    pass(stepMs ?? Math.min(...Array.from(limits.values(), ({ dueMs }) => dueMs)) - elapsedMs),
  );
}

function stopDate() {
  const startedAtMs = performance.now();
  // The date never runs ahead of real time, so what the next process records still comes later.
  Date.now = () => atMs + Math.floor(Math.min(elapsedMs, performance.now() - startedAtMs));
  globalThis.Date = new Proxy(Date, {
    construct: (Real, args) => new Real(...(args.length > 0 ? args : [Real.now()])),
  });
}

if (isMainThread) {
  stopTimers();
  stopDate();
}
