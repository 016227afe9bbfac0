import type { LanguageModelMiddleware } from 'ai';

// `ai` exports few of the types that a middleware handles, so they are derived. No code of `ai` is ever loaded.

export type Model = Parameters<NonNullable<LanguageModelMiddleware['wrapGenerate']>>[0]['model'];
export type CallOptions = Parameters<Model['doGenerate']>[0];
export type Message = CallOptions['prompt'][number];

export type GenerateResult = Awaited<ReturnType<Model['doGenerate']>>;
export type Content = GenerateResult['content'][number];
export type Usage = GenerateResult['usage'];
export type ProviderMetadata = NonNullable<GenerateResult['providerMetadata']>;

export type StreamResult = Awaited<ReturnType<Model['doStream']>>;
export type StreamPart = StreamResult['stream'] extends ReadableStream<infer Part> ? Part : never;
