import { expect, test } from 'vitest';
import { DOMAIN, resultOf, withLab } from '#tests/support/lab.ts';
import { strictScanner } from '#tests/support/scanner.ts';
import { CHECKS } from '../../checks/index.ts';

const REGISTRY = 'rdap.registry.example';
/** The lab's other RDAP server, which knows the same domains. */
const OTHER = 'rdap.identitydigital.services';
const AT_OTHER = `https://${OTHER}/rdap/domain/${DOMAIN}`;
const redirect = (Location, status = 302) => ({ status, headers: Location ? { Location } : {} });

/** Scans the domain `times` with one scanner. `pages` answers in a server's place, by host or by host and path. */
function ask({ pages = {}, domain = DOMAIN, times = 1, others }) {
  const asked = [];
  const intercept = ({ host, pathname }, { accept }) => {
    if (host !== 'data.iana.org') asked.push(`${host} ${accept}`);
    return pages[host + pathname] ?? pages[host];
  };
  return withLab({ domains: { [domain]: { dnssec: false } }, others, outside: { intercept } }, async (lab) => {
    const checks = CHECKS.filter(({ id }) => id === 'domain-registration');
    const scanner = strictScanner(lab, { checks, outsideServices: ['rdap'] });
    for (let scan = 1; scan < times; scan++) await scanner.scan(domain);
    const report = await scanner.scan(domain);
    expect(report.grade.provisional).toBe(false);
    return { ...resultOf(report, 'domain-registration'), asked };
  });
}
const requestsTo = (...hosts) => hosts.map((host) => `${host} application/rdap+json`);

test.concurrent.for([
  ['IANA’s list lacks it', {}, OTHER],
  ['IANA’s list cannot be had', { 'data.iana.org': { status: 503 } }, OTHER],
  [
    'IANA has come to list it',
    {
      'data.iana.org': `{"services":[[["io"],["https://${REGISTRY}/v1"]]]}`,
    },
    REGISTRY,
  ],
])('the registry of .io is found when %s', async ([, pages, server]) => {
  expect(await ask({ domain: 'shop.io', pages })).toMatchObject({ state: 'passed', asked: requestsTo(server) });
});

test.concurrent.for([301, 302, 303, 307, 308])('a redirect with status %i is followed', async (status) => {
  const result = await ask({ pages: { [REGISTRY]: redirect(AT_OTHER, status) } });
  expect(result).toMatchObject({ state: 'passed', asked: requestsTo(REGISTRY, OTHER) });
});

test.concurrent('a relative redirect is read against the server that gave it', async () => {
  const pages = { [REGISTRY]: redirect(`https://${OTHER}/old`), [`${OTHER}/old`]: redirect(`rdap/domain/${DOMAIN}`) };
  expect(await ask({ pages })).toMatchObject({ state: 'passed', asked: requestsTo(REGISTRY, OTHER, OTHER) });
});

// The lab routes every address to its own servers, so nothing here could leave it.
const others = { 'inside.example': 'private A 10.0.0.1\nuncertified A 192.0.2.80' };

test.concurrent.for([
  ['plain HTTP', AT_OTHER.replace('https', 'http'), 'other than an HTTPS server'],
  ['an address', 'https://192.0.2.80/', 'other than an HTTPS server'],
  ['a name that DNS cannot hold', `https://${'x'.repeat(64)}.example/`, 'other than an HTTPS server'],
  ['nowhere', undefined, 'other than an HTTPS server'],
  ['a name with a private address', 'https://private.inside.example/', 'not on the public internet'],
  ['a server with another name’s certificate', 'https://uncertified.inside.example/', 'certificate'],
])('a redirect to %s is not followed', async ([, location, words]) => {
  expect(await ask({ pages: { [REGISTRY]: redirect(location) }, others })).toMatchObject({
    state: 'unknown',
    reason: expect.stringContaining(words),
    asked: requestsTo(REGISTRY),
  });
});

test.concurrent('a loop of redirects ends', async () => {
  const { reason, asked } = await ask({ pages: { [REGISTRY]: redirect('/again') } });
  expect([reason, asked.length]).toEqual([expect.stringContaining('too many times'), 4]);
});

test.concurrent.for([
  ['limits us', { status: 429, headers: { 'Retry-After': '3600' } }, 'slow down', [REGISTRY, OTHER, REGISTRY]],
  ['is down', { status: 503 }, 'server error', [REGISTRY, OTHER, REGISTRY]],
  ['stalls', 'silent', 'did not answer in time', [REGISTRY, OTHER]],
])('a server behind a redirect that %s is not asked again by the next scan', async ([, page, words, hosts]) => {
  expect(await ask({ pages: { [REGISTRY]: redirect(AT_OTHER), [OTHER]: page }, times: 2 })).toMatchObject({
    state: 'unknown',
    reason: expect.stringContaining(words),
    asked: requestsTo(...hosts),
  });
});
