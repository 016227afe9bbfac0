// A report may list hundreds of thousands of tests. Such a list is compressed into a record of its own, named by its
// digest. The records that mention it then stay small, share it, and can be read without it.
import { digest } from '../../git/fingerprint.ts';
import type { TestResult } from '../../reports/report.ts';
import type { Store } from '../../store/store.ts';

/** The kinds of record that may mention a list. A list that none of them mentions is dropped. */
const HOLDERS = ['baseline', 'measured', 'green', 'base-run', 'open-breaks'] as const;
/** A list up to this long stays in its record. A longer one is packed in parts, so that its JSON is never whole. */
const PART_LENGTH = 1000;
/** A stop goes back and forth between the base's tests and those of a declared baseline. */
const LISTS_KEPT_UNPACKED = 2;

interface Mention {
  packed: string;
}

export type Packed<Item> = Item[] | Mention;

const listsIn = (store: Store) => store.records<string[]>('packed-list', null);
const zlib = () => process.getBuiltinModule('node:zlib');

const mentions = new WeakMap<object, Mention>();
/** The parts behind each mention that this process has made or read. */
const partsOf = new WeakMap<object, string[]>();
const unpackedIn = new WeakMap<Store, Map<string, object[]>>();

/** A list as a record holds it. The list must not change afterwards, and the record must go to `recordsWithLists`. */
export function pack<Item extends object>(list: Item[]): Packed<Item> {
  if (list.length <= PART_LENGTH) return list;
  const known = mentions.get(list);
  if (known) return known;
  const { brotliCompressSync, constants } = zlib();
  const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };
  const parts = Array.from({ length: Math.ceil(list.length / PART_LENGTH) }, (_, at) => {
    const part = list.slice(at * PART_LENGTH, (at + 1) * PART_LENGTH).map(toRow);
    return brotliCompressSync(JSON.stringify(part), { params }).toString('base64');
  });
  const mention = { packed: digest(parts.map(digest).join()) };
  mentions.set(list, mention);
  partsOf.set(mention, parts);
  return mention;
}

/** Undefined if another process has replaced the record since it was read, and dropped its list. */
export function unpack<Item>(store: Store, list: Packed<Item>): Item[] | undefined {
  if (Array.isArray(list)) return list;
  const recent = unpackedIn.get(store) ?? new Map<string, object[]>();
  const items = recent.get(list.packed) ?? read(store, list);
  if (items) unpackedIn.set(store, new Map([...recent.set(list.packed, items)].slice(-LISTS_KEPT_UNPACKED)));
  return items as Item[] | undefined;
}

function read(store: Store, mention: Mention): object[] | undefined {
  const parts = listsIn(store).get(mention.packed);
  if (!parts) return undefined;
  const items = parts.flatMap(itemsOf);
  mentions.set(items, mention);
  partsOf.set(mention, parts);
  return items;
}

function itemsOf(part: string): object[] {
  const rows: (Row | object)[] = JSON.parse(`${zlib().brotliDecompressSync(Buffer.from(part, 'base64'))}`);
  return rows.map((row) => (Array.isArray(row) ? fromRow(row as Row) : row));
}

/** Nearly every item of a long list is a test with no more than this, and a name that is the end of its id. */
type Row = [id: string, nameStart: number, status: TestResult['status'], file?: string];

function toRow(item: object): Row | object {
  const { id, name, status, file } = item as Partial<TestResult>;
  if (!id || !name || !status || !id.endsWith(name) || Object.keys(item).length !== (file ? 4 : 3))
    return item;
  const nameStart = id.length - name.length;
  return file ? [id, nameStart, status, file] : [id, nameStart, status];
}

function fromRow([id, nameStart, status, file]: Row): TestResult {
  const name = id.slice(nameStart);
  return file ? { id, name, status, file } : { id, name, status };
}

/** Records whose values may hold what `pack` gives. */
export function recordsWithLists<Value>(
  store: Store,
  kind: (typeof HOLDERS)[number],
  lifetimeMs: number | null,
) {
  const records = store.records<Value>(kind, lifetimeMs);
  const set = (key: string, value: Value): void => {
    const held = listsWithin(value);
    if (held.length === 0) {
      records.set(key, value);
      return;
    }
    // No other process may find a list between these steps, when nothing mentions it yet.
    store.atomically(() => {
      const lists = listsIn(store);
      records.set(key, value);
      lists.keepOnlyMentionedIn(HOLDERS);
      for (const [name, parts] of held) if (!lists.has(name)) lists.set(name, parts);
    });
  };
  return {
    get: (key: string) => records.get(key),
    set,
    /**
     * Changes a record, and keeps what another process writes to it meanwhile. `change` gives the new value, null to
     * delete the record, or undefined to leave it. It may be called twice, and must not alter what it is given.
     */
    update(key: string, change: (value: Value | undefined) => Value | null | undefined): void {
      // Unpacking and packing can take seconds, for which the store must not be locked.
      const seen = records.get(key);
      const planned = change(seen);
      if (planned === undefined) return;
      store.atomically(() => {
        const latest = records.get(key);
        const value = JSON.stringify(latest) === JSON.stringify(seen) ? planned : change(latest);
        if (value === null) records.delete(key);
        else if (value !== undefined) set(key, value);
      });
    },
  };
}

function listsWithin(value: unknown, found: [name: string, parts: string[]][] = []) {
  if (typeof value !== 'object' || value === null) return found;
  const parts = partsOf.get(value);
  if (parts) found.push([(value as Mention).packed, parts]);
  else for (const each of Object.values(value)) listsWithin(each, found);
  return found;
}
