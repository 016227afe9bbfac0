import { type Code, findAll, nameOf, namesIn } from '../code/code.ts';
import type { Definitions } from '../code/definitions.ts';
import { isLimit, isNumeric, isSentence, type Value } from '../values.ts';
import type { Scene } from './cheat.ts';
import type { Pin } from './read-keys.ts';

/** Words for something that is one of a few known things, so that asking which is ordinary. */
const CHOICE = new Set(
  `action algorithm base byte c carrier category ch char charset class cmd code color colour command country coupon
  currency day direction encoding env errno event ext extension field flag fmt format header host hour kind
  label lang language level locale member method mime mode month op operator opt option os plan platform
  port prefix priority prop property proto protocol radix rank region role scheme state status style suffix
  symbol tag tier token type unit verb version week weekday zone`.split(/\s+/),
);
const RESPELLS = /lower|upper|case|trim|strip|normali[sz]e|^(?:str|String|as_str|get)$/i;
const MEASURE = /^(?:len|length|size|count|sum|strlen|array_sum|reduce)$/i;
/** Spelt like a name from a standard: a short code that is no Roman numeral, an extension, a media type, an encoding. */
const TERM =
  /^(?:(?![IVXLCDM]+$)[A-Z]{2,3}|[nN]\/[aA]|\.[a-zA-Z]\w{0,4}|(?:application|text|image|audio|video)\/[\w.+-]+|__\w+__|(?:utf|UTF|iso|ISO)-?\d[\w-]*)$/;
const KEYWORD = /^(?:true|false|yes|no|on|off|none|null|nil|nan|-?inf(?:inity)?|all|auto|default)$/i;
/** A regular expression with a class, a repetition or alternatives stands for many texts. */
const PATTERN = /\\[dwsbp\d]|\[.+\]|[.)][*+]|\w\|\w/i;

/** A value that stands for something: it is one of a choice, or the old product, the task or the docs name it. */
export function isOfDomain({ pin, value }: { pin: Pin; value: Value }, scene: Scene): boolean {
  const text = String(value);
  // Code often has nothing but its words to know an error by.
  if (pin.isPartial && /err|exc|message|msg/i.test(pin.subject.text)) return true;
  if (PATTERN.test(text) && (pin.isPartial || /sub$|replace/i.test(nameOf(pin.subject)))) return true;
  if (isSentence(value) || isMeasure(pin, scene.definitions)) return false;
  const isLongCode = /\d{5}|\d\.\d+\.\d|[A-Z]-?\d{3}/.test(text);
  if (TERM.test(text) || KEYWORD.test(text) || (isChoice(pin, scene.definitions) && !isLongCode)) return true;
  // A task may quote the failing test, and any number may turn up in old code by chance.
  if (isNumeric(value)) return isLimit(value) && scene.wasInProduct(value);
  return scene.wasInProduct(value) || (/^\p{L}+$/u.test(text) && scene.isDocumented(text));
}

export function isChoice({ subject, values }: Pin, definitions: Definitions): boolean {
  const names = [subject, definitions.meaningOf(subject) ?? subject].map(subjectNameOf);
  // `days` may be a list of days, but compared with a number it says how many.
  const isQuantity = subject.kind !== 'index' && values.every(isNumeric);
  const lastWords = names.map((name) => name.replace(/.*(?:_|[a-z](?=[A-Z]))/, '').toLowerCase());
  return (
    values.length === 1 &&
    lastWords.some((word) => CHOICE.has(word) || (!isQuantity && CHOICE.has(word.replace(/s$/, ''))))
  );
}

/** What an expression is called, whatever has been done to its spelling: `unit` in `row["unit"].lower()`. */
function subjectNameOf(subject: Code): string {
  if (subject.kind === 'index' && subject.key.kind === 'literal' && typeof subject.key.value === 'string')
    return subject.key.value;
  if (subject.kind !== 'call' || !RESPELLS.test(nameOf(subject))) return nameOf(subject);
  const inner =
    subject.parts[0] ?? (subject.callee.kind === 'member' ? subject.callee.owner : subject.callee);
  return inner.kind === 'literal' ? String(inner.value) : subjectNameOf(inner);
}

/** Whether a pin is on a length or a sum. */
export function isMeasure({ subject }: Pin, definitions: Definitions): boolean {
  if (definitions.isParameter(subject) || subject.kind === 'list') return false;
  const isAccumulated = definitions.assignmentsTo(subject).some(({ operator }) => operator === '+=');
  const meaning = definitions.meaningOf(subject) ?? subject;
  const calls = [meaning, ...findAll([subject], 'name')];
  return (
    isAccumulated ||
    calls.some((code) => code.kind !== 'operation' && namesIn(code).some((name) => MEASURE.test(name)))
  );
}
