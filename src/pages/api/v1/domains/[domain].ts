import type { APIRoute } from 'astro';
import { parseDomain } from '../../../../../scanner/domain.ts';
import { allowOnly, domainProblem, json, problem } from '../../../../server/responses.ts';

export const GET: APIRoute = async ({ params, locals }) => {
  const parsed = parseDomain(params.domain ?? '');
  if (!parsed.ok) return domainProblem(parsed);
  const report = await locals.app.scans.latestPublic(parsed.domain);
  return report ? json(report) : problem(404, 'not-found', `${parsed.domain} has no public report yet.`);
};

export const HEAD = GET;
export const ALL = allowOnly('GET');
