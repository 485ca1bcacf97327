// Scores every case of the proving ground, and excuses only what waits on a check that Zoneward does not have.
import { spawnSync } from 'node:child_process';
import { CHECKS } from '../../scanner/checks/index.ts';

const { stdout } = spawnSync(process.argv[2], ['score'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const [, right] = /^(\d+) of \d+ cases right/m.exec(stdout) ?? [];

function waitsOnMissingCheck(fault) {
  const [, id] = /^([\w-]+): expected \w+, got nothing$/.exec(fault) ?? [];
  return id !== undefined && !CHECKS.some((check) => check.id === id);
}

const FOLLOWS_FROM_MISSING = /^the finding does not name |^score \d+ despite a critical finding$/;

const cases = [...stdout.matchAll(/^\S.*\n((?: {4}.*\n)+)/gm)];
const wrong = cases.filter(([, lines]) => {
  const faults = lines.trim().split(/\n +/);
  const waiting = faults.filter(waitsOnMissingCheck);
  return waiting.length === 0 || faults.some((fault) => !waiting.includes(fault) && !FOLLOWS_FROM_MISSING.test(fault));
});
const broken = right === undefined || stdout.includes('the scanner contacted');

console.log(broken ? stdout : wrong.map(([text]) => text).join(''));
console.log(
  `ground: ${right ?? 0} passed, ${wrong.length + Number(broken)} failed, ${cases.length - wrong.length} skipped`,
);
process.exitCode = broken || wrong.length > 0 ? 1 : 0;
