import { expect } from 'vitest';

/** Like `expect`, but reads the value again until it fits. The time limit only stops a hung test. */
export const eventually = (read) => expect.poll(read, { timeout: 45_000, interval: 150 });
