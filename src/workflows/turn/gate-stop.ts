import { isDeepStrictEqual } from 'node:util';
import { readTree } from '../../git/tree-state.ts';
import { combine, type Findings, NOTHING_FOUND } from '../../pipeline/evidence.ts';
import { gateTurn } from './gate-turn.ts';
import type { Stop } from './stop.ts';
import type { Gated, Prints } from './turn-state.ts';

/** Runs the gates of each tree that changed. With no edit since they last ran, it returns `turn.gated` itself. */
export async function gateStop({ changed, trees, prints, turn }: Stop): Promise<Gated> {
  if (turn.gated && isSameState(turn.gated.prints, prints)) return turn.gated;

  let findings = NOTHING_FOUND;
  const after = { ...prints };
  for (const job of changed) {
    const { root, folder } = job.project;
    // The gates of an earlier project may have written to this one's tree.
    const before = await (job === changed[0] ? trees.readingOf(root) : readTree(root));
    const gated = await gateTurn(job, turn, before);
    findings = combine(findings, gated.findings);
    // What the gates and their fixes wrote is not a further edit by the agent.
    after[folder] = gated.reading?.fingerprint ?? null;
  }
  const isCutShort = changed.some(({ signal }) => signal?.aborted);
  return { prints: after, findings: isCutShort ? asGaps(findings) : findings };
}

function isSameState(before: Prints, now: Prints): boolean {
  return !Object.values(now).includes(null) && isDeepStrictEqual(before, now);
}

/** At the deadline the turn must end, so a red gate is reported but sends no one back. */
function asGaps(findings: Findings): Findings {
  return { ...findings, failures: [], gaps: [...findings.gaps, ...findings.failures] };
}
