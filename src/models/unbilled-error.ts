/** A request that no model worked on. Any other failure of a completion may have cost money. */
export class UnbilledError extends Error {}

/** The request does not fit the model's context, but a shorter one might. */
export class TooLongError extends UnbilledError {}
