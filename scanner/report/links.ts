// Runs in the browser too.

/** A private scan's address says so from the start, so that a reload or a shared link never starts a public one. */
export function reportPath(
  domain: string,
  { isPrivate, reportId }: { isPrivate?: boolean; reportId?: string } = {},
): string {
  const query = new URLSearchParams({
    ...(isPrivate && { private: '1' }),
    ...(reportId !== undefined && { report: reportId }),
  });
  return `/scan/${encodeURIComponent(domain)}${query.size > 0 ? `?${query}` : ''}`;
}
