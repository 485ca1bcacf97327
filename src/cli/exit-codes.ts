export const EXIT = {
  /** Every domain got a grade, however bad. */
  ok: 0,
  // 1 is what Node gives for a crash.
  badInput: 2,
  noGrade: 3,
} as const;
