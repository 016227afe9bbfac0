/** The PostgreSQL URL that a `store` setting or `$QGATE_STORE` names, if it names one. */
export function storeUrl(place: string | undefined): string | undefined {
  return place && place !== 'sqlite' ? place : undefined;
}
