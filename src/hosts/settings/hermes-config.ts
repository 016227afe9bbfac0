import { type Document, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { errorAt } from '../../config/parse-yaml.ts';
import type { ConfigSource } from '../../config/read-source.ts';

const NAME = 'qgate';
const TIMEOUT = ['plugins', 'hook_callback_timeout'];
const DEFAULT_TIMEOUT_SECONDS = 30;

/** What `disable` needs in order to put the file back as it was. */
export interface Undo {
  /** Keys that were not there, innermost first. */
  added: string[][];
  timeout?: { before: string | null; after: string };
}

/**
 * Hermes's config.yaml. Only its `plugins` section is ever rewritten. Every scalar is kept as the text
 * that it is, since Hermes reads YAML 1.1, in which `off`, `0755` and `1:30` mean something else.
 */
export class HermesConfig {
  readonly #source: ConfigSource;
  readonly #whole: Document;
  readonly #range: [number, number];
  readonly #section: Document;
  #isEdited = false;

  constructor(source: ConfigSource) {
    this.#source = source;
    this.#whole = parse(source);
    this.#range = this.#findSection();
    this.#section = parse({ ...source, text: source.text.slice(...this.#range) });
  }

  get isEnabled(): boolean {
    return this.#indexIn('enabled') >= 0 && this.#indexIn('disabled') < 0;
  }

  /** How long Hermes waits for a hook. */
  get timeoutSeconds(): number {
    const seconds = Number.parseFloat(this.#timeout()?.replaceAll('_', '') ?? '');
    if (seconds === 0) return Number.POSITIVE_INFINITY;
    return seconds > 0 ? seconds : DEFAULT_TIMEOUT_SECONDS;
  }

  /** Enables the plugin, and raises the time-out to at least this. `earlier` is from the last time. */
  enable(timeoutSeconds: number, earlier: Undo = { added: [] }): Undo {
    const undo = structuredClone(earlier);
    if (this.#indexIn('enabled') < 0) {
      this.#create(['plugins'], {}, undo);
      this.#create(['plugins', 'enabled'], [], undo);
      this.#edit().addIn(['plugins', 'enabled'], this.#section.createNode(NAME));
    }
    this.#removeFrom('disabled');
    if (this.timeoutSeconds < timeoutSeconds) {
      const current = this.#timeout();
      const before = undo.timeout?.after === current ? undo.timeout.before : current;
      undo.timeout = { before, after: String(timeoutSeconds) };
      this.#setTimeout(undo.timeout.after);
    }
    return undo;
  }

  /** Leaves whatever the person has changed since. */
  disable({ added, timeout }: Undo = { added: [] }): void {
    this.#removeFrom('enabled');
    if (timeout?.after === this.#timeout()) this.#setTimeout(timeout.before);
    for (const path of added) {
      const node = this.#section.getIn(path);
      if ((isMap(node) || isSeq(node)) && node.items.length === 0) this.#edit().deleteIn(path);
    }
  }

  toString(): string {
    const { path, text } = this.#source;
    if (!this.#isEdited) return text;
    const [start, end] = this.#range;
    const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
    const { contents } = this.#section;
    const isEmpty = isMap(contents) && contents.items.length === 0;
    const section = isEmpty ? '' : this.#section.toString({ lineWidth: 0, flowCollectionPadding: false });
    const before = text.slice(0, start);
    const gap = /[^\n\uFEFF]$/.test(before) ? lineEnd : '';
    const edited = before + gap + section.replace(/\r?\n/g, lineEnd) + text.slice(end);
    parse({ path, text: edited });
    return edited;
  }

  #findSection(): [number, number] {
    const { text } = this.#source;
    const root = this.#whole.contents;
    if (root === null || isBlank(root)) return [text.length, text.length];
    if (!isMap(root)) throw this.#misshapen(root, 'This file must be a mapping');
    const pair = root.items.find(({ key }) => isScalar(key) && key.value === 'plugins');
    if (pair && !isBlank(pair.value) && !isMap(pair.value)) {
      throw this.#misshapen(pair.value, '"plugins" must be a mapping, written out here');
    }
    for (const name of ['enabled', 'disabled']) {
      const list = root.getIn(['plugins', name], true);
      if (!isBlank(list) && !isSeq(list)) {
        throw this.#misshapen(list, `"plugins.${name}" must be a list, written out here`);
      }
    }
    if (root.flow) return [text.startsWith('\uFEFF') ? 1 : 0, text.length];
    if (!pair) return [text.length, text.length];
    const lineEnd = text.indexOf('\n', rangeOf(pair.value)[1] - 1);
    return [rangeOf(pair.key)[0], lineEnd < 0 ? text.length : lineEnd + 1];
  }

  #misshapen(node: unknown, rule: string): Error {
    return errorAt(this.#source, rangeOf(node)[0], `${rule}. Correct it, and try again.`);
  }

  #edit(): Document {
    this.#isEdited = true;
    return this.#section;
  }

  #create(path: string[], empty: object, undo: Undo): void {
    const node = this.#section.getIn(path, true);
    if (!isBlank(node)) return;
    const created = this.#section.createNode(empty);
    if (isNode(node)) created.commentBefore = node.comment ?? node.commentBefore;
    this.#edit().setIn(path, created);
    undo.added.unshift(path);
  }

  #indexIn(name: string): number {
    const list = this.#section.getIn(['plugins', name]);
    return isSeq(list) ? list.items.findIndex((item) => isScalar(item) && item.value === NAME) : -1;
  }

  #removeFrom(name: string): void {
    while (this.#indexIn(name) >= 0) this.#edit().deleteIn(['plugins', name, this.#indexIn(name)]);
  }

  #timeout(): string | null {
    const value = this.#section.getIn(TIMEOUT);
    return typeof value === 'string' ? value : null;
  }

  #setTimeout(value: string | null): void {
    if (value === null) this.#edit().deleteIn(TIMEOUT);
    else this.#edit().setIn(TIMEOUT, value);
  }
}

function parse(source: ConfigSource): Document {
  if (/[\0\uFFFD]/.test(source.text)) throw errorAt(source, 0, 'This file is not UTF-8. Save it as UTF-8.');
  const document = parseDocument(source.text, { schema: 'failsafe', prettyErrors: false });
  const [fault] = document.errors;
  if (!fault) return document;
  throw errorAt(source, fault.pos[0], `This is not valid YAML: ${fault.message}. Correct it, and try again.`);
}

function isBlank(node: unknown): boolean {
  return node === undefined || (isScalar(node) && /^(|~|null)$/i.test(String(node.value)));
}

function rangeOf(node: unknown): [number, number, number] {
  return (isNode(node) && node.range) || [0, 0, 0];
}
