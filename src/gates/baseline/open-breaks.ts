import { existsSync } from 'node:fs';
import { repositoryOf } from '../../git/project-key.ts';
import type { Store } from '../../store/store.ts';
import { gateKey, type ProjectGate } from '../project-gate.ts';
import type { Failure } from './assess.ts';
import type { LeftRed } from './left-red.ts';
import { type Packed, pack, recordsWithLists, unpack } from './packed-lists.ts';

/** A gate that an agent's turn did not leave green. Whatever fails in it from then on may be that agent's doing. */
export interface OpenBreak {
  /** The working tree in which the gate must pass for this to end. */
  root: string;
  /** The tree that the turn started from. Until the break ends, only its failures are old. */
  base: string;
  startedAtMs?: number;
  isEnvironmentChanged?: boolean;
  /** The ids of the tests that the agent was seen to break. */
  tests: string[];
  /** What has been put to an agent, latest first: at its last stop, and before that turn began. */
  left?: StoredRed[];
  /** What an agent last handed over to a person, and in which working tree. */
  handedOver?: StoredRed & { root: string };
}

type PutToAgent = LeftRed & { atMs: number };
type StoredRed = Omit<PutToAgent, 'failures'> & { failures: Packed<Failure> };

interface TurnStart {
  base: string | null;
  startedAtMs?: number;
}

/** By repository, and then by `gateKey`, so that a green turn reads one record and writes none. */
const breaksIn = (store: Store) => recordsWithLists<Record<string, OpenBreak>>(store, 'open-breaks', null);

export function findOpenBreak(store: Store, gate: ProjectGate): OpenBreak | undefined {
  const { root } = gate.project;
  const found = root === null ? undefined : breaksIn(store).get(repositoryOf(root))?.[gateKey(gate)];
  // The worktree has been removed, and only what was committed there can have outlived it.
  return found && !existsSync(found.root) && root !== null ? { ...found, root } : found;
}

/** Records a break for each of these gates. One that is open already keeps its earlier base. */
export function openBreaks(
  store: Store,
  turn: Omit<OpenBreak, 'tests'>,
  broken: Map<ProjectGate, string[]>,
): void {
  if (broken.size === 0) return;
  breaksIn(store).update(repositoryOf(turn.root), (known) => {
    const breaks = { ...known };
    for (const [gate, tests] of broken) {
      const earlier = breaks[gateKey(gate)] ?? { ...turn, tests: [] };
      breaks[gateKey(gate)] = {
        ...earlier,
        isEnvironmentChanged: earlier.isEnvironmentChanged || turn.isEnvironmentChanged,
        tests: [...new Set([...earlier.tests, ...tests])],
      };
    }
    return breaks;
  });
}

/** Notes what a stop has put to an agent, in the gate's open break. */
export function noteLeftRed(store: Store, gate: ProjectGate, turn: TurnStart, red: PutToAgent): void {
  if (gate.project.root === null) return;
  breaksIn(store).update(repositoryOf(gate.project.root), (breaks) => {
    const open = breaks?.[gateKey(gate)];
    if (!open) return undefined;
    const latest = { ...red, failures: pack(red.failures) };
    const earlier = leftBefore(open, turn);
    return { ...breaks, [gateKey(gate)]: { ...open, left: earlier ? [latest, earlier] : [latest] } };
  });
}

/** Notes that what a gate's last stop left red has gone to a person. `gate` is its `gateKey`. */
export function noteBreakHandedOver(store: Store, root: string, gate: string): void {
  breaksIn(store).update(repositoryOf(root), (breaks) => {
    const open = breaks?.[gate];
    if (!open?.left?.[0]) return undefined;
    return { ...breaks, [gate]: { ...open, handedOver: { ...open.left[0], root, atMs: Date.now() } } };
  });
}

/** What had been put to an agent before this turn began, or what another has handed over in its tree since. */
export function findLeftRed(store: Store, gate: ProjectGate, turn: TurnStart): PutToAgent | undefined {
  const open = findOpenBreak(store, gate);
  const handedOver = open?.handedOver;
  const isHandedOver =
    handedOver?.root === gate.project.root && handedOver.atMs > (turn.startedAtMs ?? Date.now());
  const red = isHandedOver ? handedOver : open && leftBefore(open, turn);
  const failures = red && unpack(store, red.failures);
  return failures && { ...red, failures };
}

function leftBefore(open: OpenBreak, { base, startedAtMs = 0 }: TurnStart): StoredRed | undefined {
  // The broken work has been taken back, so whatever fails now was broken anew.
  return open.base === base ? undefined : open.left?.find(({ atMs }) => atMs <= startedAtMs);
}

/** Ends the breaks of gates that have passed where they broke or, with `everywhere`, that a person has accepted. */
export function closeBreaks(
  store: Store,
  root: string,
  gates: readonly ProjectGate[],
  { everywhere = false } = {},
): void {
  breaksIn(store).update(repositoryOf(root), (breaks) => {
    if (!breaks) return undefined;
    const closed = gates
      .filter((gate) => everywhere || findOpenBreak(store, gate)?.root === root)
      .map(gateKey);
    if (closed.length === 0) return undefined;
    const open = Object.entries(breaks).filter(([name]) => !closed.includes(name));
    return open.length > 0 ? Object.fromEntries(open) : null;
  });
}
