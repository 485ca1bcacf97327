import type { APIRoute } from 'astro';
import { json } from '../server/responses.ts';

export const GET: APIRoute = async ({ locals }) => {
  await locals.app.ping();
  return json({ status: 'ok' });
};
