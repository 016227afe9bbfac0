/** The English name of the language that a tag such as `pt-BR` stands for, if it stands for one. */
export function nameOfLanguage(tag: string): string | undefined {
  try {
    return new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(
      new Intl.Locale(tag).language,
    );
  } catch {
    return undefined;
  }
}
