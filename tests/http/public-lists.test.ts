import { afterAll, describe, expect, test } from 'vitest';
import { DATABASES } from '../support/database.ts';
import { eventually } from '../support/eventually.ts';
import { LIGHT_SCANS, openSite } from '../support/site.ts';

describe.for(Object.entries(DATABASES))('on %s', async ([, create]) => {
  const database = await create();
  const site = await openSite({ ...database.settings, ...LIGHT_SCANS });
  afterAll(() => site.stop().then(database.remove));
  const read = async (path) => (await site.get(path)).json();
  const summary = async () => (await read('/api/v1/dns-stats')).threat_summary;

  test('a new installation has empty lists', async () => {
    expect(await read('/api/v1/recent-scans')).toEqual({ success: true, scans: [] });
    expect(await summary()).toMatchObject({ total_domains: 0, overall_pass_rate: 0 });
    expect(await (await site.get('/stats')).text()).toContain('Run the first scan');
  });

  test('private, unlisted and claimable domains are named nowhere, and only the last is counted', async () => {
    await site.scan({ domain: 'open-book.example', isPublic: false });
    await site.scan({ domain: 'garage.example', hosts: ['x'] });
    for (const name of ['shy', 'old-campaign', 'bakery']) await site.scan({ domain: `${name}.example` });
    await site.scan({ domain: 'bakery.example', isPublic: false });
    const { id } = await (await site.scan({ domain: 'bakery.example' })).json();

    await eventually(() => read('/api/v1/dns-stats')).toMatchObject({
      hall_of_fame: [{ domain_name: 'bakery.example', security_score: 'A' }],
      hall_of_shame: [],
      threat_summary: { total_domains: 2, domains_with_critical_issues: 1 },
    });
    expect((await read('/api/v1/recent-scans')).scans).toMatchObject([{ id, securityScore: 96, grade: 'A' }]);
    for (const path of ['/api/v1/dns-stats', '/api/v1/recent-scans', '/stats', '/sitemap.xml']) {
      const text = await (await site.get(path)).text();
      expect(text).toContain('bakery.example');
      expect(text).not.toMatch(/open-book|garage|shy\.|old-campaign/);
    }
    expect((await site.get('/api/v1/domains/open-book.example')).status).toBe(404);
    expect(site.output()).toMatch(/^The test site is at \S+\n$/);
  });
});
