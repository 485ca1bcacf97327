// How much CPU a whole scan takes when the zone is built to waste a validator's time (KeyTrap).
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { printRecord } from '../scanner/dns/rdata.ts';
import { dsRecordFor, keysIn } from '../scanner/formats/dnssec/keys.ts';
import { parseZoneFile } from '../scanner/formats/zone-file.ts';
import { Scanner } from '../scanner/index.ts';
import { startLabThread } from './lab-thread.ts';

const DOMAIN = 'shop.example';
const TAG = 4242;
const RUNS = 5;

/** A real P-384 key, the slowest to verify with. Its reserved flag bits are set to give it our tag. */
function collidingKey() {
  const point = generateKeyPairSync('ec', { namedCurve: 'P-384' })
    .publicKey.export({ type: 'spki', format: 'der' })
    .subarray(-96);
  const withFlags = (flags) => keysIn(parseZoneFile(`@ DNSKEY ${flags} 3 14 ${point.toString('base64')}`, DOMAIN))[0];
  const key = withFlags((256 + TAG - withFlags(256).keyTag) & 0xffff);
  return key?.keyTag === TAG && !key.isRevoked ? key : collidingKey();
}

function hostile(keyCount, signatureCount) {
  const keys = Array.from({ length: keyCount }, collidingKey);
  const signature = (type) =>
    `@ RRSIG ${type} 14 2 3600 20900101000000 20260101000000 ${TAG} @ ${randomBytes(96).toString('base64')}`;
  const signatures = ['DNSKEY', 'SOA', 'A', 'MX'].flatMap((type) =>
    Array.from({ length: signatureCount }, () => signature(type)),
  );
  const ds = keys.map((key) => printRecord(dsRecordFor(key))).join('\n');
  return { dnssec: false, records: [...keys.map(({ record }) => printRecord(record)), ...signatures].join('\n'), ds };
}

const ZONES = {
  'a healthy zone': {},
  '100 colliding keys, 100 signatures': hostile(100, 100),
  '4 colliding keys, 4 signatures (the most that is tried)': hostile(4, 4),
};

for (const [title, spec] of Object.entries(ZONES)) {
  const lab = await startLabThread({ domains: { [DOMAIN]: spec } });
  const times = [];
  let state = '';
  for (let run = 0; run < RUNS; run++) {
    const before = process.threadCpuUsage();
    state = (await new Scanner(lab.network).scan(DOMAIN)).overview.dnssec.state;
    const { user, system } = process.threadCpuUsage(before);
    times.push(Math.round((user + system) / 1000));
  }
  await lab.close();
  times.sort((a, b) => a - b);
  console.log(`${title}: ${state}; CPU median ${times[RUNS >> 1]} ms, most ${times.at(-1)} ms`);
}
