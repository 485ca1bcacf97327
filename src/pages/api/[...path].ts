import type { APIRoute } from 'astro';
import { problem } from '../../server/responses.ts';

export const ALL: APIRoute = () => problem(404, 'not-found', 'There is no such API call.');
