import type { NightSummary, TaskState } from '../../src/decision/night.ts';
import { counted, number, projectName } from '../format.ts';
import { pathTo } from '../state/address.ts';
import { LIVE_MS, useApi } from '../state/api.ts';
import { Badge, Panel, Time } from './basics.tsx';

export interface Nights {
  nights: NightSummary[];
}

/** The newest night, and any other that is under way. */
export function LatestNights() {
  const { nights = [] } = useApi<Nights>('/nights', LIVE_MS).data ?? {};
  if (nights.length === 0) return null;
  return (
    <Panel title="Latest night" aside={<a href="/nights">All nights</a>}>
      <NightList nights={nights.filter(({ isRunning }, index) => index === 0 || isRunning)} />
    </Panel>
  );
}

export function NightList({ nights }: Nights) {
  return (
    <ol class="rows">
      {nights.map((night) => (
        <li key={night.id}>
          <a class="night-row" href={pathTo('nights', night.id)}>
            <span class="subject">
              <strong>{nightTitle(night)}</strong> {night.isRunning && <Badge word="running" />}
            </span>
            <StateBar states={night.states} />
            <span class="small muted">{tallyOf(night.states)}</span>
            <Time at={night.at} />
          </a>
        </li>
      ))}
    </ol>
  );
}

export function nightTitle({ project, source }: NightSummary): string {
  return `${projectName(project)} · ${source === '-' ? 'tasks from stdin' : projectName(source)}`;
}

export function stateName(state: TaskState): string {
  return state.replace('-', ' ');
}

export function tallyOf(states: readonly TaskState[]): string {
  const counts = [...new Set(states)].map(
    (state) => `${number(states.filter((each) => each === state).length)} ${stateName(state)}`,
  );
  return `${counted(states.length, 'task')}: ${counts.join(', ')}`;
}

/** A mark for each task. The tally beside it says the same in words. */
export function StateBar({ states }: { states: readonly TaskState[] }) {
  return (
    <span class="state-bar" aria-hidden="true">
      {states.map((state, index) => (
        <span key={index} class={state} />
      ))}
    </span>
  );
}
