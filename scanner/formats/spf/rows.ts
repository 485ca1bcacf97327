import { visibleRaw } from '../../dns/text.ts';
import { LIMITS } from '../../limits.ts';
import type { SpfRow } from '../../report/overview.ts';
import { costOf, type SpfNode, type Step } from './tree.ts';

const RANGES_SHOWN = 3;

function stateOf({ state, child }: Step): SpfRow['state'] {
  return child && child.records.length > 1 ? 'several-records' : state;
}

function rowsUnder(node: SpfNode, depth: number): SpfRow[] {
  const stepOf = new Map(node.steps.map((step) => [step.term, step]));
  const rows: SpfRow[] = [];
  let ranges = 0;
  // `redirect` is tried last, wherever it stands.
  for (const term of node.terms.toSorted((a, b) => Number(a.kind === 'redirect') - Number(b.kind === 'redirect'))) {
    const step = stepOf.get(term);
    ranges = step?.term.kind === 'ip' ? ranges + 1 : 0;
    const previous = rows.at(-1);
    if (previous && ranges > RANGES_SHOWN) {
      previous.moreRanges = ranges - RANGES_SHOWN;
      continue;
    }
    const unused = term.kind === 'invalid' ? 'invalid' : term.kind === 'exp' ? 'ok' : 'ignored';
    rows.push({
      depth,
      term: visibleRaw(term.text, 200),
      state: step ? stateOf(step) : unused,
      ...(step?.count && { count: step.count, cost: costOf(step) }),
    });
    if (step?.child) rows.push(...rowsUnder(step.child, depth + 1));
    if (rows.length >= LIMITS.spfRows) break;
  }
  return rows;
}

/** The tree as rows, in the order in which a receiver walks it. */
export const spfRowsOf = (root: SpfNode): SpfRow[] => rowsUnder(root, 0).slice(0, LIMITS.spfRows);
