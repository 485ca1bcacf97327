import { expect } from 'vitest';
import { toolResultSchema } from '#scanner/report/tool-result.ts';
import { DOMAIN, labSpec, withLab } from './lab.ts';
import { strictScanner } from './scanner.ts';

/** Runs the tool on the lab's domain, unless the input has another subject. `spec` is as for `scanLab`. */
export const toolInLab =
  (id) =>
  (input = {}, spec = {}, options = {}) =>
    withLab(labSpec(spec), async (lab) => {
      const given = ['address', 'file', 'message'].some((subject) => subject in input)
        ? input
        : { domain: DOMAIN, ...input };
      const result = await strictScanner(lab, spec.scanner).runTool(id, given, options);
      expect(toolResultSchema.parse(result)).toEqual(result);
      for (const { columns, rows = [] } of result.blocks)
        for (const row of rows) expect(row).toHaveLength(columns.length);
      return result;
    });

export const blockOf = ({ blocks }, title) => blocks.find((block) => block.title.startsWith(title));

/** The texts of these columns, row by row, joined with bars. */
export function rowsOf(result, title, ...labels) {
  const { columns = [], rows = [] } = blockOf(result, title) ?? {};
  const indexes = labels.map((wanted) => columns.findIndex(({ label }) => label === wanted));
  return rows.map((row) => indexes.map((index) => row[index].text).join(' | '));
}

export const problemsOf = (result) =>
  blockOf(result, 'Findings')
    .issues.filter(({ type }) => type !== 'info')
    .map(({ check, outcome }) => `${check}:${outcome}`);
