// Without i, l, o and u, so that an id can be read aloud and retyped.
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const LENGTH = 12;

/** A 60-bit name for a decision, an attempt or a session. It is no secret. */
export function newId(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[Math.floor(Math.random() * ALPHABET.length)]).join('');
}
