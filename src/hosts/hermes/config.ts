import { type Document, isCollection, isMap, isScalar, isSeq, type YAMLMap } from 'yaml';
import { errorAt, parseYaml } from '../../config/parse-yaml.ts';
import type { ConfigSource } from '../../config/read-source.ts';
import { append, rangeOf, remove, replace } from './yaml-text.ts';

const NAME = 'qgate';
const PLUGINS = ['plugins'];
const ENABLED = [...PLUGINS, 'enabled'];
const DISABLED = [...PLUGINS, 'disabled'];
const TIMEOUT = [...PLUGINS, 'hook_callback_timeout'];
const DEFAULT_TIMEOUT_SECONDS = 30;

/** What `disable` needs in order to put the file back as it was. */
export interface ConfigUndo {
  /** Keys that were not there, innermost first. */
  added: string[][];
  timeout?: { before: number | null; after: number };
}

/** Hermes's config.yaml. It is never written afresh: Hermes reads YAML 1.1, where `off` or `0755` differ. */
export class HermesConfig {
  readonly #path: string;
  #text: string;
  #document: Document;

  constructor(source: ConfigSource) {
    this.#path = source.path;
    this.#text = source.text;
    this.#document = parse(source);
  }

  get isEnabled(): boolean {
    return this.#indexIn(ENABLED) >= 0 && this.#indexIn(DISABLED) < 0;
  }

  /** How long Hermes waits for a hook. */
  get timeoutSeconds(): number {
    const seconds = this.#timeout() ?? DEFAULT_TIMEOUT_SECONDS;
    if (seconds === 0) return Number.POSITIVE_INFINITY;
    return seconds > 0 ? seconds : DEFAULT_TIMEOUT_SECONDS;
  }

  /** Enables the plugin, and raises the time-out to at least this. `earlier` is from the last time. */
  enable(timeoutSeconds: number, earlier: ConfigUndo = { added: [] }): ConfigUndo {
    const undo = structuredClone(earlier);
    if (this.#indexIn(ENABLED) < 0) {
      undo.added.unshift(...[ENABLED, PLUGINS].filter((path) => !this.#node(path)));
      const list = this.#node(ENABLED);
      if (isSeq(list)) this.#adopt(append(this.#text, list, [NAME]));
      else this.#set(ENABLED, [NAME]);
    }
    this.#removeFrom(DISABLED);
    if (this.timeoutSeconds < timeoutSeconds) {
      const current = this.#timeout();
      const before = undo.timeout?.after === current ? undo.timeout.before : current;
      undo.timeout = { before, after: timeoutSeconds };
      this.#set(TIMEOUT, timeoutSeconds);
    }
    return undo;
  }

  /** Leaves whatever the person has changed since. */
  disable({ added, timeout }: ConfigUndo = { added: [] }): void {
    this.#removeFrom(ENABLED);
    if (timeout?.after === this.#timeout()) {
      if (timeout.before === null) this.#delete(TIMEOUT);
      else this.#set(TIMEOUT, timeout.before);
    }
    for (const path of added) {
      const node = this.#node(path);
      if (isCollection(node) ? node.items.length === 0 : isBlank(node)) this.#delete(path);
    }
  }

  toString(): string {
    return this.#text;
  }

  #node(path: string[]): unknown {
    return this.#document.getIn(path, true);
  }

  #timeout(): number | null {
    const seconds = Number.parseFloat(`${this.#document.getIn(TIMEOUT)}`.replaceAll('_', ''));
    return Number.isNaN(seconds) ? null : seconds;
  }

  #indexIn(path: string[]): number {
    const list = this.#node(path);
    return isSeq(list) ? list.items.findIndex((item) => isScalar(item) && item.value === NAME) : -1;
  }

  #removeFrom(path: string[]): void {
    for (let list = this.#node(path); isSeq(list) && this.#indexIn(path) >= 0; list = this.#node(path)) {
      this.#adopt(remove(this.#text, list, this.#indexIn(path)));
    }
  }

  #set(path: string[], value: unknown): void {
    const [key = '', parentPath] = [path.at(-1), path.slice(0, -1)];
    const parent = this.#node(parentPath);
    if (isMap(parent)) {
      const pair = parent.items[indexOfKey(parent, key)];
      this.#adopt(
        pair ? replace(this.#text, parent, pair, value) : append(this.#text, parent, { [key]: value }),
      );
    } else if (parentPath.length > 0) this.#set(parentPath, { [key]: value });
    else this.#adopt(append(this.#text, null, { [key]: value }));
  }

  #delete(path: string[]): void {
    const parent = this.#node(path.slice(0, -1));
    if (isMap(parent) && this.#node(path))
      this.#adopt(remove(this.#text, parent, indexOfKey(parent, path.at(-1))));
  }

  #adopt(text: string): void {
    this.#document = parse({ path: this.#path, text });
    this.#text = text;
  }
}

/** Refuses what could not be edited without changing some other setting. */
function parse(source: ConfigSource): Document {
  const file = parseYaml(source);
  // Bytes that could not be decoded would be lost on writing, even from a comment.
  const undecoded = file.text.indexOf('\uFFFD');
  if (undecoded >= 0) throw errorAt(file, undecoded, 'This line is not UTF-8. Save the file as UTF-8.');

  const expect = (path: string[], shape: string, hasShape: (node: unknown) => boolean) => {
    const node = file.document.getIn(path, true);
    const what = path.length > 0 ? `"${path.join('.')}"` : 'This file';
    const refuse = (rule: string) =>
      errorAt(file, rangeOf(node)[0], `${what} ${rule}. Correct it, and try again.`);
    if (!isBlank(node) && !hasShape(node)) throw refuse(`must be ${shape}, written out here`);
    if (isShared(node))
      throw refuse('must not be an anchor or use "<<", or editing it would change other settings');
  };
  expect([], 'a mapping', isMap);
  expect(PLUGINS, 'a mapping', isMap);
  expect(ENABLED, 'a list', isSeq);
  expect(DISABLED, 'a list', isSeq);
  expect(TIMEOUT, 'a number', isScalar);
  return file.document;
}

function isShared(node: unknown): boolean {
  if (!isCollection(node) && !isScalar(node)) return false;
  return node.anchor !== undefined || (isMap(node) && indexOfKey(node, '<<') >= 0);
}

function isBlank(node: unknown): boolean {
  return !node || (isScalar(node) && node.value === null);
}

function indexOfKey({ items }: YAMLMap, name: string | undefined): number {
  return items.findIndex(({ key }) => isScalar(key) && key.source === name);
}
