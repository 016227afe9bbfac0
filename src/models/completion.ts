export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface ModelSettings {
  provider: 'openai-compatible' | 'anthropic';
  /** Required for `openai-compatible`. */
  baseUrl?: string;
  name: string;
  /** The environment variable that holds the key. */
  apiKeyEnv?: string;
  /** Without one, 0 is sent unless the endpoint rejects it. */
  temperature?: number;
  reasoningEffort?: string;
}

/** A language model of the AI SDK, such as `openai('gpt-5')`. */
export interface ModelObject {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
}

export interface CompletionRequest {
  system: string;
  prompt: string;
  maxOutputTokens: number;
  signal: AbortSignal;
  /** When the signal will fire, as `Date.now()` counts. Nothing waits for a retry that would come later. */
  deadline?: number;
  /** A JSON Schema for the reply, for endpoints that can hold a model to one. */
  schema?: object;
}

export interface Completion {
  text: string;
  isCutOff?: boolean;
  /** The model refused, or a filter took out some or all of its reply. */
  isWithheld?: boolean;
  /** The model failed part of the way through, so the text may not be all of its reply. */
  isBroken?: boolean;
  usage?: Usage;
}

/** Asks a model once. Rejects with a short message that holds no key. */
export type Complete = (request: CompletionRequest) => Promise<Completion>;

/** A request that no model worked on. Any other failure of a completion may have cost money. */
export class UnbilledError extends Error {}

/** The request does not fit the model's context, but a shorter one might. */
export class TooLongError extends UnbilledError {}
