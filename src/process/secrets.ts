const HIDDEN = '***';
/** A shorter value is too likely to stand in other text by chance. */
const SHORTEST_SOUGHT = 8;
const DEEPEST_QUOTING = 8;

/** Where a secret stands in a text. */
interface SecretSpan {
  start: number;
  end: number;
}

/** The command with `***` for each secret, and otherwise exactly as it was. */
export function withoutSecrets(command: string | readonly string[]): string | string[] {
  const hidden = locateSecrets(command).map(({ text, spans }) => hideSpans(text, spans));
  const words = hidden.map(secretHider(command));
  return typeof command === 'string' ? words.join('') : words;
}

/** Returns a function that hides, in any text, the secrets of a command and of our own environment. */
export function secretHider(command: string | readonly string[]): (text: string) => string {
  let secrets: string[] | undefined;
  return (text) => {
    // Searching the environment takes as long as starting a command, so a text that can hold no secret is spared it.
    if (text.length < SHORTEST_SOUGHT) return text;
    secrets ??= listSecrets(command);
    return secrets.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
  };
}

/** Prose or output with `***` for the secrets of our environment, for any that are known by their form, and for `others`. */
export function withoutSecretsInText(text: string, others: readonly string[] = []): string {
  // Only the variables that could be in the text are examined, which keeps this cheap enough for a hook.
  const inherited = inheritedSecrets((value) => text.includes(value) || value.includes('@'));
  const rest = longestFirst([...others, ...inherited]).reduce(
    (all, value) => all.replaceAll(value, HIDDEN),
    text,
  );
  return hideSpans(
    rest,
    FORMS.flatMap((pattern) => matchesOf(rest, pattern)),
  );
}

/** The secrets of a command and of our own environment. */
export function listSecrets(command: string | readonly string[]): string[] {
  const given = locateSecrets(command).flatMap(({ text, spans }) =>
    spans.map(({ start, end }) => text.slice(start, end)),
  );
  return longestFirst([...given, ...inheritedSecrets()]);
}

function inheritedSecrets(matters = (_value: string) => true): string[] {
  const candidates = Object.entries(process.env).filter(
    ([, value = '']) => value.length >= SHORTEST_SOUGHT && matters(value) && couldBeSought(value),
  );
  return candidates.flatMap(([name, value = '']) =>
    isSecretName(name)
      ? value
      : matchesOf(value, URL_PASSWORD).map(({ start, end }) => value.slice(start, end)),
  );
}

/** Longest first, so that one which holds another is hidden whole. */
function longestFirst(secrets: readonly string[]): string[] {
  return [...new Set(secrets)].filter(couldBeSought).sort((one, other) => other.length - one.length);
}

/** A password such as "postgres" is also an ordinary word, so it is hidden only where it is given. */
function couldBeSought(value: string): boolean {
  return value.length >= SHORTEST_SOUGHT && !PATH.test(value) && !WORDS.test(value);
}

function hideSpans(text: string, spans: SecretSpan[]): string {
  let [shown, position] = ['', 0];
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    if (start >= position) shown += text.slice(position, start) + HIDDEN;
    position = Math.max(position, end);
  }
  return shown + text.slice(position);
}

function locateSecrets(command: string | readonly string[]): { text: string; spans: SecretSpan[] }[] {
  const top = { isProse: false, depth: 0 };
  if (typeof command === 'string') return [{ text: command, spans: findInLine(command, top) }];
  return command.map((text, index) => ({ text, spans: findInArgument(text, command[index - 1], top) }));
}

interface Context {
  /** The text may be a prompt, in which an option is followed by an ordinary word and not by its value. */
  isProse: boolean;
  depth: number;
}

const SHELL_WORD = /(?:[^\s;&|<>()'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/gs;
const QUOTED_PART = /\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"|[^'"\\]+/gs;

function findInLine(line: string, context: Context): SecretSpan[] {
  let previous: string | undefined;
  return [...line.matchAll(SHELL_WORD)].flatMap(({ 0: written, index }) => {
    const { text, offsets } = unquote(written);
    const spans = findInArgument(text, previous, context);
    previous = text;
    return spans.map(({ start, end }) => ({
      start: index + (offsets[start] ?? 0),
      end: index + (offsets[end - 1] ?? 0) + 1,
    }));
  });
}

/** A shell word without its quotes, and the place that each of its characters had. */
function unquote(written: string): { text: string; offsets: number[] } {
  const offsets: number[] = [];
  for (const { 0: part, 1: escaped, 2: single, 3: double, index } of written.matchAll(QUOTED_PART)) {
    const inner = escaped ?? single ?? double ?? part;
    const start = index + (inner === part ? 0 : 1);
    for (let at = 0; at < inner.length; at++) {
      if (double !== undefined && /^\\["\\$`]/.test(inner.slice(at, at + 2))) at++;
      offsets.push(start + at);
    }
  }
  return { text: offsets.map((offset) => written[offset]).join(''), offsets };
}

const SCRIPT_OPTION = /^(?:-[a-z]*c|-S|--command)$/;
const OPTION = /^--?[\w.-]+$/;
const USER_OPTION = /^(?:-u|--(?:proxy-)?user)$/;
const USER_PASSWORD = /^[^\s:$]+:(?!\d+$)(?<secret>[^\s$]+)$/dg;
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)=(?!=)/g;
const FIELD = /["']([\w.-]+)["']\s*:\s*["'](?<secret>[^"']+)/dg;
const HEADER = /^(?:--header=|-H)?([\w-]+): *(?:(?:bearer|basic|token) +)?(?<secret>\S+)$/dgi;
const URL_PASSWORD = /:\/\/[^\s/:@]*:(?<secret>[^\s/]+)@/dg;
/** Secrets that are known by their form, whatever stands before them. */
const FORMS = [
  URL_PASSWORD,
  /https?:\/\/(?<secret>[\w-]{16,})(?::[^\s/@]*)?@/dg,
  /\bBearer +(?<secret>[\w.~+/=-]{16,})/dg,
  /(?<![\w-])(?<secret>(?:sk-|[sr]k_(?:live|test)_|gh[opsur]_|github_pat_|glpat-|xox[abps]-|hf_|AIza|AKIA|eyJ)(?=[\w.-]{0,256}[A-Z\d])[\w.-]{16,})/dg,
];
/** `$KEY`, `${KEY}` and `$(cat file)` say where a secret is kept, and do not give it away. */
const REFERENCE = /^(?:\$(?:[A-Z_\d]+|\{\w+\}|\(.*\))?|`.*)$/s;
const SWITCH = /^(?:\d{0,3}|true|false|yes|no|on|off|none)$/i;
const WORDS = /^\p{L}\p{Ll}{0,14}(?:[_.-]\p{Ll}{1,15})*[.,:;!?]*$/u;
const PATH = /^(?:~|\.{0,2})(?:\/[\w.-]{1,24})+\/?$/;

function findInArgument(text: string, previous = '', { isProse, depth }: Context): SecretSpan[] {
  const isScript = SCRIPT_OPTION.test(previous) && /\s/.test(text);
  const couldBeSecret = (value: string) =>
    !REFERENCE.test(value) && !SWITCH.test(value) && !(isProse && WORDS.test(value));
  if (OPTION.test(previous) && isSecretName(previous) && !/^--?[a-z-]+(?:=|$)/.test(text)) {
    if (couldBeSecret(text)) return [{ start: 0, end: text.length }];
  }

  const assigned = [...text.matchAll(ASSIGNMENT)].flatMap(({ 0: head, 1: name = '', index }) => {
    // An assignment within a longer line is found when that line is split into its words.
    if (isScript || (index > 0 && /\s/.test(text))) return [];
    const start = index + head.length;
    const value = index === 0 ? text.slice(start) : (text.slice(start).split('&', 1)[0] ?? '');
    const isSecret = isSecretName(name) || (/^[A-Z][A-Z_\d]*$/.test(name) && looksRandom(value));
    return isSecret && couldBeSecret(value) ? [{ start, end: start + value.length }] : [];
  });
  const formed = [
    ...[FIELD, HEADER].flatMap((pattern) => matchesOf(text, pattern, isSecretName)),
    ...FORMS.flatMap((pattern) => matchesOf(text, pattern)),
    ...(USER_OPTION.test(previous) ? matchesOf(text, USER_PASSWORD) : []),
  ].filter(({ start, end }) => couldBeSecret(text.slice(start, end)));
  const isLine = /[\s;|'"]/.test(text) && depth < DEEPEST_QUOTING;
  const nested = isLine ? findInLine(text, { isProse: !isScript, depth: depth + 1 }) : [];
  return [...assigned, ...formed, ...nested];
}

/** Whether a value holds a long run of letters and digits, and is neither a path nor a commit's id. */
function looksRandom(value: string): boolean {
  return /^(?![\da-f]{40}$)[\w-]+={0,2}$/.test(value) && /[a-z\d]{24}/i.test(value) && /\d/.test(value);
}

/** Where a pattern's `secret` group matches. `acceptsName` is asked about its first group. */
function matchesOf(text: string, pattern: RegExp, acceptsName = (_name: string) => true): SecretSpan[] {
  return [...text.matchAll(pattern)].flatMap(({ 1: name = '', indices }) => {
    const [start = 0, end = 0] = indices?.groups?.secret ?? [];
    return acceptsName(name) ? [{ start, end }] : [];
  });
}

const SECRET_WORD =
  /(?:token|secret|passw(?:or)?d|passphrase|(?:api|access|secret|private)key)$|^(?:key|credentials?)$/;
/** These name a secret only at the end: `DB_PASS`, but not `--pass-with-no-tests`. */
const SECRET_ENDING = /^(?:pass|pwd|pw|pat|auth|authorization|bearer|cookie|dsn|keys|secrets)$/;
/** These make the name of something about a secret: `--token-file`, `TOKEN_LIMIT`. */
const ABOUT =
  /^(?:file|path|dir|url|env|var|name|id|type|mode|format|stdin|helper|limit|budget|count|length|size|ttl)$/;
const HARMLESS = /^(?:pwd$|no |(?:cache|sort|primary|public|partition|project) key|git config key)/;

function isSecretName(name: string): boolean {
  const words = (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
  const last = words.at(-1) ?? '';
  if (ABOUT.test(last) || HARMLESS.test(words.join(' '))) return false;
  return SECRET_ENDING.test(last) || words.some((word) => SECRET_WORD.test(word));
}
