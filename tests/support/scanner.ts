import { CHECKS } from '#scanner/checks/index.ts';
import { Scanner } from '#scanner/index.ts';

/** Under test, a fault in a check fails the test. */
export const strictScanner = (lab, options = {}) =>
  new Scanner({
    ...lab.network,
    onFault(error) {
      throw error;
    },
    ...options,
  });

/** Look-alikes are half of a scan's questions. */
export const WITHOUT_LOOKALIKES = CHECKS.filter(({ id }) => id !== 'phishing-domain-protection');

/** For `createApp`, where the test is not about scanning. It spares a thread, and the compiling of a scanner in it. */
export const scanningIn = ({ network }) => ({
  network,
  scanner: strictScanner({ network }, { checks: WITHOUT_LOOKALIKES }),
});
