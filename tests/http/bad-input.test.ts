import { describe, expect, test } from 'vitest';
import { newClient, newCredentials, signUp } from '../support/accounts.ts';
import { ALL_OPERATIONS } from '../support/contract.ts';
import { inTurn } from '../support/mode.ts';
import { sharedSite } from '../support/shared-site.ts';
import { newTeam } from '../support/teams.ts';

// Bad input must also get through to the scan thread and back.
const site = await sharedSite({ LAB_LIGHT_SCANS: '', SCANS_PER_MINUTE: '0', TOOLS_PER_MINUTE: '0' });
const user = await signUp(site);
const { body: report } = await user.call('POST', '/api/v1/scans', { domain: 'example.com' });

const [monitor] = (await user.call('POST', '/api/v1/monitors', { domains: 'example.com' })).body.added;
const team = await newTeam(user);

/** With the user's session, but from a new address, so that no limit hides a fault. */
const call = (method, path, body, headers) =>
  newClient(site).call(method, path, body, { Cookie: user.cookie, ...headers });
const idFor = (path, part) => (part === '{team}' ? team : path.includes('/monitors/') ? monitor.id : report.id);
const filled = (path, value) => path.replace(/\{\w+\}/g, (part) => value ?? idFor(path, part));

const WRONG_TYPES = [null, 7, { a: 1 }, [[]], [null]];
const RIGHT_AFTER_ALL = { webhookUrl: null, expected: 7, days: 7 };
const ODD_TEXTS = ['a\0b\0c\0d\0e', 'half \ud800 a character', '\udc00'.repeat(9), 'line\r\nBcc: x', 'x'.repeat(6000)];

/** A fitting value for each required field that has no example. None is right enough to change the account. */
const fitting = () => ({
  ...newCredentials(),
  currentPassword: 'not the password',
  newPassword: 'a new password',
  captchaToken: 'unsolved',
  token: 'unknown',
  name: 'A name',
  message: 'A message',
  role: 'viewer',
  webhookUrl: 'https://hooks.example/a',
});

/** These may hold anything: they are only hashed, compared or logged. */
const ANY_TEXT = /password|token|^reportClientError message$/i;

const turnOf = (operation, field = '') => ALL_OPERATIONS.indexOf(operation) + field.length;

describe.for(ALL_OPERATIONS.filter(({ body }) => body))('$id', (operation) => {
  const { id, method, example, mostBytes = 16 * 1024 } = operation;
  const send = (body, headers) => call(method, filled(operation.path), body, headers);
  const fields = Object.keys(operation.body.shape);
  const bodyWith = (changes) => ({
    ...Object.fromEntries(Object.entries(fitting()).filter(([field]) => fields.includes(field))),
    ...example?.body,
    ...changes,
  });

  test('refuses a body that is no JSON object, or is too large', async () => {
    const bodies = [
      ['', 400, 'invalid-json'],
      ['{"a":', 400, 'invalid-json'],
      [Buffer.from('{"a":"é"}', 'latin1'), 400, 'invalid-json'],
      ['null', 400, 'invalid-field'],
      ['"text"', 400, 'invalid-field'],
      ['['.repeat(8000) + ']'.repeat(8000), 400, 'invalid-field'],
      ['a=b', 415, 'unsupported-media-type', { 'Content-Type': 'application/x-www-form-urlencoded' }],
      [' '.repeat(mostBytes + 1), 413, 'body-too-large'],
    ];
    for (const [body, status, code, headers] of inTurn(bodies, turnOf(operation), 4)) {
      expect(await send(body, headers), String(body).slice(0, 20)).toMatchObject({ status, body: { code } });
    }
  });

  test('names an unknown field', async () => {
    for (const field of ['misspelt', '__proto__']) {
      const { status, body } = await send(bodyWith({ [field]: 'x' }));
      expect([status, body.error]).toEqual([400, expect.stringContaining(field)]);
    }
  });

  test.for(fields)('names %s if its type is wrong', async (field) => {
    const wrong = WRONG_TYPES.filter((each) => each !== RIGHT_AFTER_ALL[field]);
    for (const value of inTurn(wrong, turnOf(operation, field))) {
      const reply = await send(bodyWith({ [field]: value }));
      expect(reply, JSON.stringify(value)).toMatchObject({ status: 400, body: { field } });
    }
  });

  test.for(fields)('survives odd text in %s', async (field) => {
    for (const value of inTurn(ODD_TEXTS, turnOf(operation, field))) {
      const { status, body } = await send(bodyWith({ [field]: value }));
      const mayPass = ANY_TEXT.test(`${id} ${field}`) || !/[\0\p{Cs}]/u.test(value);
      expect(status, JSON.stringify([value.slice(0, 20), body.error])).toBeLessThan(500);
      if (!mayPass) expect([status, body.field], JSON.stringify(value)).toEqual([400, field]);
    }
  });
});

const ODD_IN_URLS = ['%00', "'", '%ED%A0%80', '%F0%9F%98%80', '%25', '%', 'x'.repeat(6000)];

test.for(ALL_OPERATIONS.filter(({ path }) => path.includes('{')))('$id refuses an odd path', async (operation) => {
  for (const text of inTurn(ODD_IN_URLS, turnOf(operation), 4)) {
    const { status } = await call(operation.method, filled(operation.path, text), operation.body && {});
    expect([400, 404], text.slice(0, 20)).toContain(status);
  }
});

test.for(ALL_OPERATIONS.filter(({ query }) => query))('$id survives an odd query', async (operation) => {
  const { method, path, query } = operation;
  for (const field of Object.keys(query.shape)) {
    for (const text of inTurn([...ODD_IN_URLS, '-1', '1.5', '1e99'], turnOf(operation, field), 5)) {
      const { status, body } = await call(method, `${filled(path)}?${field}=${text}`);
      expect([200, 400, 404], `${field}=${text.slice(0, 20)}`).toContain(status);
      if (status === 400 && body.code !== 'invalid-url') expect(body.field).toBe(field);
    }
  }
});

test('a body of unstated length is cut off too', async () => {
  const body = ReadableStream.from(Array(20).fill(Buffer.alloc(1024, ' ')));
  const headers = { 'Content-Type': 'application/json' };
  expect((await fetch(`${site.url}/api/login`, { method: 'POST', headers, body, duplex: 'half' })).status).toBe(413);
});

test.for(['Bearer', 'Bearer  ', 'bearer é', `Bearer ${'x'.repeat(6000)}`])('a bad key is refused (%#)', async (key) => {
  expect(await call('GET', '/api/user', undefined, { Authorization: key })).toMatchObject({
    status: 401,
    body: { code: 'invalid-key' },
  });
});

test.for(['zoneward_session=%00', 'zoneward_session=%', ';;=', 'zoneward_visitor=%00'])(
  'the cookie %s is ignored',
  async (Cookie) => {
    expect((await call('GET', `/api/v1/scans/${report.id}`, undefined, { Cookie })).status).toBe(200);
  },
);

test.for(ALL_OPERATIONS.filter(({ id, method }) => method !== 'GET' && id !== 'unsubscribe'))(
  '$id refuses other origins',
  async (operation) => {
    const { method, path } = operation;
    for (const Origin of inTurn(['https://other.example', 'null', 'http://127.0.0.1:1'], turnOf(operation))) {
      expect(await call(method, filled(path), {}, { Origin })).toMatchObject({ body: { code: 'cross-origin' } });
    }
  },
);
