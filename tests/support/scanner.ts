import { CHECKS } from '#scanner/checks/index.ts';
import { Scanner } from '#scanner/index.ts';
import { IS_QUICK } from './mode.ts';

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

/** For tests of what is done with a report. A quick run does not search for look-alikes. */
export const USUAL_CHECKS = IS_QUICK ? WITHOUT_LOOKALIKES : CHECKS;

/** What `createApp` needs to scan in a lab. A quick run spares each app a thread, and the compiling of a scanner in it. */
export const scanningIn = ({ network }) => ({
  network,
  ...(IS_QUICK && { scanner: strictScanner({ network }, { checks: USUAL_CHECKS }) }),
});
