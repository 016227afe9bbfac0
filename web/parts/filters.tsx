import { projectName } from '../format.ts';
import { go, type Query, withQuery } from '../state/address.ts';
import { useApi } from '../state/api.ts';

const PERIODS = {
  '24h': '24 hours',
  '7d': '7 days',
  '30d': '30 days',
  '90d': '90 days',
  '': 'All time',
};

interface Props {
  path: string;
  query: Query;
  /** Further filters, each with the words that it may be. */
  choices?: Record<string, readonly string[]>;
  /** What the address says for all time, on a page that shows less by default. */
  allTime?: string;
}

/** Controls for the query of a page's address. */
export function Filters({ path, query, choices = {}, allTime = '' }: Props) {
  const projects = useApi<{ projects: string[] }>('/projects').data?.projects ?? [];
  const change = (name: string, value: string) =>
    go(withQuery(path, { ...query, before: null, [name]: value }));
  const select = (name: string, label: string, options: string[][]) => {
    const value = query[name] ?? '';
    // A link may name what the list does not, such as a date.
    const all = options.some(([each]) => each === value) ? options : [...options, [value, value]];
    return (
      <label key={name}>
        <span>{label}</span>
        <select
          aria-label={label}
          value={value}
          onChange={(event) => change(name, event.currentTarget.value)}
        >
          {all.map(([each, text]) => (
            <option key={each} value={each}>
              {text}
            </option>
          ))}
        </select>
      </label>
    );
  };
  const isShared = (name: string) => projects.filter((project) => projectName(project) === name).length > 1;

  return (
    <search class="filters">
      {Object.entries(choices).map(([name, words]) =>
        select(name, name, [['', 'Any'], ...words.map((word) => [word, word])]),
      )}
      {select('project', 'project', [
        ['', 'All'],
        ...projects.map((each) => [each, isShared(projectName(each)) ? each : projectName(each)]),
      ])}
      {select(
        'since',
        'period',
        Object.entries(PERIODS).map(([span, text]) => [span || allTime, text]),
      )}
      {query.until && select('until', 'until', [['', 'Now']])}
      <label>
        <span>session</span>
        {/* Uncontrolled, so that a redraw leaves what is being typed alone. */}
        <input
          key={query.session}
          placeholder="Its whole id"
          defaultValue={query.session ?? ''}
          onChange={(event) => change('session', event.currentTarget.value.trim())}
        />
      </label>
    </search>
  );
}
