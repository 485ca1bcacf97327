import type { RecordType } from '../../dns/codes.ts';
import { type Lookup, recordsOf } from '../../dns/lookup.ts';
import type { DnsRecord } from '../../dns/message.ts';
import type { Name } from '../../dns/name.ts';
import { txtString } from '../../dns/rdata.ts';
import { LIMITS } from '../../limits.ts';
import { expand, targetName } from './macro.ts';
import { parseSpf, type Term, termsInEffect } from './parse.ts';
import { isSpf } from './select.ts';

/** The look-ups that were made, by `name TYPE`. */
export type SpfLookups = Map<string, Lookup>;

/** One term, at one place in the tree. A record that is included twice has its steps twice. */
export interface Step {
  term: Term;
  /** The record that holds it. */
  node: SpfNode;
  /** `void`: its look-up found nothing. `macro`: it depends on the message. `skipped`: we stopped before it. */
  state: 'ok' | 'void' | 'macro' | 'loop' | 'failed' | 'skipped';
  target?: Name;
  lookups: Lookup[];
  child?: SpfNode;
  /** For a term that costs a look-up: which one it is, counting from 1. */
  count?: number;
}

export interface SpfNode {
  domain: Name;
  records: DnsRecord[];
  /** Empty unless there is exactly one record. */
  terms: Term[];
  steps: Step[];
  via?: Step;
}

export interface SpfTree {
  root: SpfNode;
  /** In the order in which a receiver takes them, for a sender that nothing matches. */
  steps: Step[];
  lookupCount: number;
  /** The walk ended at one of our limits, so the count is a least value. */
  isCutShort: boolean;
}

/** It leads to another domain's record. */
export const isDelegation = ({ term }: Step): boolean => term.kind === 'include' || term.kind === 'redirect';

const TYPES_ASKED: Partial<Record<Term['kind'], RecordType[]>> = {
  include: ['TXT'],
  redirect: ['TXT'],
  a: ['A', 'AAAA'],
  mx: ['MX'],
  exists: ['A'],
};

/** What a term makes a receiver ask. Nothing if that depends on the message. `origin` is the sender's domain. */
export function questionsOf(
  term: Term,
  domain: Name,
  origin: Name,
): { target: Name | undefined; types: RecordType[] } | undefined {
  const expanded = 'target' in term ? expand(term.target, { d: domain, o: origin }) : undefined;
  return expanded === undefined ? undefined : { target: targetName(expanded), types: TYPES_ASKED[term.kind] ?? [] };
}

/** Unfolds a domain's records into the whole tree that a receiver may have to walk (RFC 7208 4.6.4). */
export function spfTreeOf(domain: Name, records: DnsRecord[], known: SpfLookups): SpfTree {
  const steps: Step[] = [];
  let lookupCount = 0;
  let termsLeft: number = LIMITS.spfTerms;
  let isCutShort = false;

  function follow(step: Step, path: Name[]): void {
    const { term, node } = step;
    step.count = ++lookupCount;
    if (term.kind === 'ptr') return;
    const questions = questionsOf(term, node.domain, domain);
    const target = questions?.target;
    const lookups = questions?.types.flatMap((type) => known.get(`${target} ${type}`) ?? []) ?? [];
    const found = lookups.flatMap(recordsOf);

    Object.assign(step, { target, lookups });

    if (!questions) step.state = 'macro';
    else if (target === undefined) step.state = 'void';
    else if (isDelegation(step) && path.includes(target)) step.state = 'loop';
    else if (lookups.length === 0 || lookupCount > LIMITS.spfLookups) step.state = 'skipped';
    else if (found.length === 0 && lookups.some(({ status }) => status === 'failed')) step.state = 'failed';
    else if (isDelegation(step) && found.some(isSpf)) step.child = unfold(target, found.filter(isSpf), path, step);
    else if (isDelegation(step) || found.length === 0) step.state = 'void';
    isCutShort ||= step.state === 'skipped';
  }

  function unfold(name: Name, own: DnsRecord[], above: Name[], via?: Step): SpfNode {
    const terms = own[0] && own.length === 1 && termsLeft > 0 ? parseSpf(txtString(own[0])) : [];
    const node: SpfNode = { domain: name, records: own, terms, steps: [], via };
    const inEffect = termsInEffect(terms);
    isCutShort ||= termsLeft <= 0;
    termsLeft -= terms.length - inEffect.length;
    for (const term of inEffect) {
      if (termsLeft-- <= 0) {
        isCutShort = true;
        break;
      }
      const step: Step = { term, node, state: 'ok', lookups: [] };
      node.steps.push(step);
      steps.push(step);
      if ('target' in term) follow(step, [...above, name]);
    }
    return node;
  }

  const root = unfold(domain, records, []);
  return { root, steps, lookupCount, isCutShort };
}

/** The look-ups that a step costs, with everything beneath it. */
export const costOf = (step: Step): number =>
  (step.child?.steps ?? []).reduce((sum, inner) => sum + costOf(inner), step.count === undefined ? 0 : 1);
