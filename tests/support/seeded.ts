import * as fc from 'fast-check';

/** The same inputs on every run, so that a failure can be repeated. Return or await its promise. */
export const holds = (property, numRuns = 500) => fc.assert(property, { seed: 53, numRuns });

export const bytes = (constraints = {}) => fc.uint8Array({ size: 'medium', ...constraints }).map(Buffer.from);

/** The sample with a few bytes changed, and perhaps cut short. */
export const damaged = (sample) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.nat(sample.length - 1), fc.nat(255)), { maxLength: 6 }),
      fc.option(fc.nat(sample.length), { freq: 2 }),
    )
    .map(([changes, length]) => {
      const copy = Buffer.from(sample);
      for (const [offset, value] of changes) copy[offset] = value;
      return copy.subarray(0, length ?? copy.length);
    });
