import type { APIRoute } from 'astro';
import { allowOnly, json, problem } from '../../../../server/responses.ts';
import { visitorHashOf } from '../../../../server/visitor.ts';

export const GET: APIRoute = async (context) => {
  const report = await context.locals.app.scans.byId(context.params.id ?? '', visitorHashOf(context));
  return report
    ? json(report)
    : problem(404, 'not-found', 'There is no such report, or it is someone else’s private one.');
};

export const HEAD = GET;
export const ALL = allowOnly('GET');
