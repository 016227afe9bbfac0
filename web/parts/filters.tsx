import { useLayoutEffect, useRef } from 'preact/hooks';
import { moment, projectName } from '../format.ts';
import { go, type Query, withQuery } from '../state/address.ts';
import { useApi } from '../state/api.ts';

const PERIODS = {
  '24h': '24 hours',
  '7d': '7 days',
  '30d': '30 days',
  '90d': '90 days',
  '': 'All time',
};

const ISO_TIME = /^\d{4}-\d\d-\d\dT/;

interface Props {
  path: string;
  query: Query;
  /** Further filters, each with the words that it may be. */
  choices?: Record<string, readonly string[]>;
  /** What the address says for all time, on a page that shows less by default. */
  allTime?: string;
  hasSearch?: boolean;
}

/** Controls for the query of a page's address. */
export function Filters({ path, query, choices = {}, allTime = '', hasSearch }: Props) {
  const projects = useApi<{ projects: string[] }>('/projects').data?.projects ?? [];
  const change = (name: string, value: string) =>
    go(withQuery(path, { ...query, before: null, [name]: value }));
  const select = (name: string, label: string, options: string[][]) => {
    const value = query[name] ?? '';
    // A link may name what the list does not, such as a date.
    const all = options.some(([each]) => each === value)
      ? options
      : [...options, [value, ISO_TIME.test(value) ? moment(value) : value]];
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
  const field = (name: string, placeholder: string) => (
    <TextField
      name={name}
      value={query[name] ?? ''}
      placeholder={placeholder}
      onChange={(text) => change(name, text)}
    />
  );
  const isShared = (name: string) => projects.filter((project) => projectName(project) === name).length > 1;

  return (
    <search class="filters">
      {hasSearch && field('search', 'Prompt, task, issue or file')}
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
      {field('session', 'Its whole id')}
    </search>
  );
}

/** Uncontrolled, so that a redraw leaves what is being typed alone. Only a new value replaces that. */
function TextField({
  name,
  value,
  placeholder,
  onChange,
}: Record<'name' | 'value' | 'placeholder', string> & { onChange: (text: string) => void }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return (
    <label class={name}>
      <span>{name}</span>
      <input
        ref={input}
        placeholder={placeholder}
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
    </label>
  );
}
