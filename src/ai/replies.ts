import type {
  CallOptions,
  Content,
  GenerateResult,
  Model,
  ProviderMetadata,
  StreamPart,
  StreamResult,
  Usage,
} from './sdk-types.ts';

/** What the middleware adds to a reply. With `text`, that takes the place of all that the model wrote. */
export interface Amendment {
  usage: Usage;
  metadata: ProviderMetadata;
  text?: string;
}

/** One whole reply of a model, streamed or not. */
export interface Reply<Result> {
  parts: readonly (Content | StreamPart)[];
  usage: Usage;
  /** The reply as the SDK expects it. */
  deliver(amendment?: Amendment): Result;
}

export async function generateReply(model: Model, call: CallOptions): Promise<Reply<GenerateResult>> {
  const result = await model.doGenerate(call);
  return {
    parts: result.content,
    usage: result.usage,
    deliver(amendment) {
      if (!amendment) return result;
      const { usage, metadata, text } = amendment;
      const content: Content[] = text === undefined ? result.content : [{ type: 'text', text }];
      return { ...result, content, usage, providerMetadata: { ...result.providerMetadata, ...metadata } };
    },
  };
}

/** Reads a stream to its end, to be played again. One that breaks off throws, as a call without a stream would. */
export async function holdStream(model: Model, call: CallOptions): Promise<Reply<StreamResult>> {
  const result = await model.doStream(call);
  const parts: StreamPart[] = [];
  const collector = new WritableStream<StreamPart>({
    write(part) {
      if (part.type === 'error') throw part.error;
      parts.push(part);
    },
  });
  await result.stream.pipeTo(collector, { signal: call.abortSignal });
  const finish = parts.find((part) => part.type === 'finish');
  if (!finish) throw new Error("The model's stream ended before its answer was finished.");

  const amend = ({ usage, metadata, text }: Amendment): StreamPart[] => [
    ...(text === undefined ? parts.filter((part) => part !== finish) : withText(parts, text)),
    { ...finish, usage, providerMetadata: { ...finish.providerMetadata, ...metadata } },
  ];
  return {
    parts,
    usage: finish.usage,
    deliver: (amendment) => ({ ...result, stream: streamOf(amendment ? amend(amendment) : parts) }),
  };
}

function withText(parts: readonly StreamPart[], text: string): StreamPart[] {
  const id = 'qgate-fallback';
  return [
    ...parts.filter(({ type }) => type === 'stream-start' || type === 'response-metadata'),
    { type: 'text-start', id },
    { type: 'text-delta', id, delta: text },
    { type: 'text-end', id },
  ];
}

function streamOf(parts: readonly StreamPart[]): ReadableStream<StreamPart> {
  return new ReadableStream({
    start(controller) {
      for (const part of parts) controller.enqueue(part);
      controller.close();
    },
  });
}

/** Lets a stream through as it comes, and holds only its last part, until `metadataFor` has something to add to it. */
export function watchStream(
  result: StreamResult,
  metadataFor: (parts: readonly StreamPart[]) => Promise<ProviderMetadata | undefined>,
): StreamResult {
  const parts: StreamPart[] = [];
  const watcher = new TransformStream<StreamPart, StreamPart>({
    async transform(part, controller) {
      parts.push(part);
      const isWhole = part.type === 'finish' && !parts.some(({ type }) => type === 'error');
      const metadata = isWhole && (await metadataFor(parts));
      controller.enqueue(
        metadata ? { ...part, providerMetadata: { ...part.providerMetadata, ...metadata } } : part,
      );
    },
  });
  return { ...result, stream: result.stream.pipeThrough(watcher) };
}

/** The text of a reply, unless it is no answer: a step that waits for tools, or files with no words. */
export function answerIn(parts: Reply<unknown>['parts']): string | undefined {
  const waitsForTools = parts.some(
    (part) => (part.type === 'tool-call' && !part.providerExecuted) || part.type === 'tool-approval-request',
  );
  const text = parts
    .map((part) => (part.type === 'text' ? part.text : part.type === 'text-delta' ? part.delta : ''))
    .join('');
  const hasOnlyFiles = text === '' && parts.some(({ type }) => type === 'file');
  return waitsForTools || hasOnlyFiles ? undefined : text;
}

/** A count that no reply reported stays unknown. The provider's own `raw` figures cannot be added, and are dropped. */
export function addUsage(one: Usage, other: Usage): Usage {
  const add = <Counts extends Record<string, number | undefined>>(left: Counts, right: Counts) =>
    Object.fromEntries(
      Object.keys({ ...left, ...right }).map((name) => [
        name,
        left[name] === undefined ? right[name] : left[name] + (right[name] ?? 0),
      ]),
    ) as Counts;
  return {
    inputTokens: add(one.inputTokens, other.inputTokens),
    outputTokens: add(one.outputTokens, other.outputTokens),
  };
}
