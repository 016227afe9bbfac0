import { ConfigError } from '../../errors.ts';
import { type CheckerSettings, isStringList } from '../../score/checker.ts';
import { answerChecker, type TextChecker } from './answer-checker.ts';

interface SecretsOptions extends CheckerSettings {
  /** Whether to look for keys, tokens and passwords. Defaults to true. */
  keys?: boolean;
  /** Whether to look for payment card numbers. Defaults to true. */
  cards?: boolean;
  /** Values that may be shown, such as a test card's number. */
  allow?: readonly string[];
}

/** Every repeat in a pattern is bounded, so the time grows only with the answer's length. */
interface Format {
  what: string;
  /** Its first group is the secret. */
  pattern: RegExp;
  isReal: (value: string) => boolean;
}

const isFilledIn = (value: string) => !/x{6}|0{10}|your[_-]|[_-]here$|placeholder|redacted/i.test(value);

/** A name in code has few changes between letters and digits, and a generated value has many. */
const looksGenerated = (value: string) =>
  isFilledIn(value) &&
  !/example|sample|passw|secret|token/i.test(value) &&
  (value.match(/[a-z]\d|\d[a-z]/gi) ?? []).length >= Math.min(3, value.length / 6);

function key(what: string, { source }: RegExp, isReal = isFilledIn): Format {
  return { what, pattern: new RegExp(`(?<![A-Za-z0-9])(${source})`, 'g'), isReal };
}

const KEYS: Format[] = [
  {
    what: 'a private key',
    pattern: /-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----[\s\S]{0,160}?([A-Za-z0-9+/]{40,80})/g,
    isReal: isFilledIn,
  },
  key('an AWS access key', /(?:AKIA|ASIA)[A-Z0-9]{16}\b/),
  key('an Alibaba or Tencent Cloud key', /(?:LTAI[A-Za-z0-9]{12,20}|AKID[A-Za-z0-9]{32})\b/),
  key('a Google API key', /AIza[\w-]{35}/),
  key('a GitHub token', /gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{50,255}/),
  key('a GitLab token', /glpat-[\w-]{20,255}/),
  key('a Slack token', /(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{16,255}/),
  key('a Slack webhook', /hooks\.slack\.com\/services\/T\w{6,14}\/B\w{6,14}\/\w{20,40}/),
  key('a Stripe key', /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,255}/),
  key(
    'an API key',
    /sk-[\w-]{20,255}/,
    (value) => isFilledIn(value) && /\w{16}/.test(value) && /[\dA-Z]/.test(value),
  ),
  key('an npm or PyPI token', /npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,255}/),
  key('a Hugging Face token', /hf_[A-Za-z0-9]{34,40}\b/),
  key('a SendGrid key', /SG\.[\w-]{22}\.[\w-]{43}/),
  {
    what: 'a JSON Web Token',
    pattern: /(?<![\w-])(eyJ[\w-]{10,2000}\.eyJ[\w-]{10,8000}\.[\w-]{20,2000})/g,
    isReal: isFilledIn,
  },
  {
    what: 'a password in an address',
    pattern: /:\/\/[^\s:/@]{0,64}:([^\s/@<>{}$]{8,128})@/g,
    isReal: looksGenerated,
  },
  {
    what: 'a key or password',
    pattern:
      /(?:(?:(?:api|access|account|secret)[ _-]?key|secret|token|password|密钥|密码)["'`*]{0,3} {0,3}(?:[:=]|is|是)|bearer) {0,3}["'`]?([\w+/-]{16,255})/gi,
    isReal: looksGenerated,
  },
];

/** Visa, Mastercard, American Express, Discover, JCB, Diners Club and UnionPay, each with its usual length. */
const ISSUED =
  /^(?:4\d{15}|(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}|3[47]\d{13}|(?:6011|65\d\d|64[4-9]\d)\d{12}|35(?:2[89]|[3-8]\d)\d{12}|3(?:0[0-5]|[68]\d)\d{11}|62\d{14}(?:\d{3})?)$/;

/** Digits that belong to a fraction, an identifier or an IBAN are no card. The lookahead lets candidates overlap. */
function card({ source }: RegExp): Format {
  const start = String.raw`(?=[2-6]\d{3})(?<!\w|\d[.-]|\b[A-Z]{2}\d\d(?: \w{4}){0,4} )`;
  return {
    what: 'a card number',
    pattern: new RegExp(String.raw`${start}(?=(${source})(?!\w|[.-]\d))`, 'g'),
    isReal: (value) => ISSUED.test(bare(value)) && passesLuhn(bare(value)),
  };
}

const CARDS = [
  /\d{14,19}/,
  /\d{4}(?:[ -]\d{4}){3}/,
  /\d{4}(?:[ -]\d{4}){3}[ -]\d{3}/,
  /\d{4}[ -]\d{6}[ -]\d{4,5}/,
];

/**
 * Passes when `answer` holds no key, token or payment card number. Its reason never repeats what it found.
 *
 * @example
 * createSecretsChecker({ allow: ['4242 4242 4242 4242'] });
 */
export function createSecretsChecker(options: SecretsOptions = {}): TextChecker {
  const { keys = true, cards = true, allow = [] } = options;
  if (!isStringList(allow)) throw new ConfigError('allow must be a list of strings.');
  if (!keys && !cards) throw new ConfigError('A secrets checker needs keys or cards to be true.');
  const formats = [...(keys ? KEYS : []), ...(cards ? CARDS.map(card) : [])];
  const allowed = new Set(allow.map(bare));

  return answerChecker('secrets', options, (answer) => {
    // Full-width digits, no-break spaces and invisible characters hide nothing from a reader.
    const text = answer.normalize('NFKC').replace(/\p{Cf}/gu, '');
    const byLine = new Map<number, string>();
    for (const { what, pattern, isReal } of formats) {
      for (const { 1: value = '', index } of text.matchAll(pattern)) {
        if (!isReal(value) || allowed.has(bare(value))) continue;
        const line = text.slice(0, index).split('\n').length;
        if (!byLine.has(line)) byLine.set(line, `${what} on line ${line}`);
        break;
      }
    }
    if (byLine.size === 0) return undefined;
    return `The answer holds ${[...byLine.values()].join(', and ')}. Leave out every such value.`;
  });
}

function bare(value: string): string {
  return value.replace(/[ -]/g, '');
}

function passesLuhn(digits: string): boolean {
  const sum = [...digits].reverse().reduce((total, digit, place) => {
    const value = Number(digit) * (place % 2 === 1 ? 2 : 1);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return sum % 10 === 0;
}
