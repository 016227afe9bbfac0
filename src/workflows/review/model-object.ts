import type { Config } from '../../config/config.ts';
import type { ReviewSettings } from '../../config/schema/review.ts';
import { ConfigError } from '../../errors.ts';
import type { ModelObject } from '../../models/completion.ts';
import type { Model } from '../../pipeline/completion-for.ts';

type ModelSection = NonNullable<ReviewSettings['model']>;

const LIMITS = ['price', 'timeout', 'maxCharacters', 'maxOutputTokens', 'temperature'] as const;
/** Those of the AI SDK 6 and 7. */
const SPECIFICATIONS = ['v3', 'v4'];
/** The schema demands an address. This one is removed again, so nothing is ever sent to it. */
const STAND_IN = { provider: 'openai-compatible', baseUrl: 'http://model.invalid' } as const;

/** The `model` settings, or a model object of the AI SDK: alone, or as `use` beside its price and limits. */
export type ModelOption =
  ModelSection | ModelObject | ({ use: ModelObject } & Pick<ModelSection, (typeof LIMITS)[number]>);

/** Has `parse` check the settings that go with a model object, which itself cannot pass through JSON. */
export function parseWithModel(
  option: ModelOption | undefined,
  parse: (model?: ModelSection) => Config,
): Config {
  if (typeof option !== 'object' || option === null) return parse(option);
  const given = 'specificationVersion' in option ? { use: option } : option;
  if (!('use' in given)) return parse(given);

  const { use, ...limits } = given;
  if (typeof use?.doGenerate !== 'function' || !SPECIFICATIONS.includes(use.specificationVersion)) {
    throw new ConfigError(
      "The model object must be a language model of the AI SDK 6 or 7, such as openai('gpt-5'). A name alone is not one.",
    );
  }
  const stray = Object.keys(limits).find((key) => !LIMITS.some((limit) => limit === key));
  if (stray) {
    throw new ConfigError(
      `model.${stray} cannot go with a model object. Set it on the object; beside it go ${LIMITS.join(', ')}.`,
    );
  }
  const config = parse({ ...limits, ...STAND_IN, name: `${use.provider}/${use.modelId}` });
  const model: Model = { ...config.review?.model, ...STAND_IN, baseUrl: undefined, use };
  return { ...config, review: { ...config.review, model } };
}
