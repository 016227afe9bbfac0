import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { spellingsOf } from '../../src/config/explain-error.ts';
import { root } from '../../src/config/schema/root.ts';

// After changing a setting, run `npm run docs`.
test('schema.json is current', async () => {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'qgate',
    ...toJsonSchema(root),
  };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../schema.json');
});

/** Adds what `normalize` does before zod sees a file: maps by name, snake_case and no unknown keys. */
function toJsonSchema(schema: z.core.$ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (def.type === 'map') {
        Object.assign(jsonSchema, {
          type: ['object', 'null'],
          additionalProperties: toJsonSchema(def.valueType),
        });
      }
      if (def.type === 'object') {
        const aliases = Object.entries(jsonSchema.properties ?? {}).flatMap(([name, property]) =>
          spellingsOf(name)
            .filter((spelling) => spelling !== name)
            .map((spelling) => [`^${spelling}$`, property]),
        );
        if (aliases.length > 0) jsonSchema.patternProperties = Object.fromEntries(aliases);
        jsonSchema.additionalProperties = false;
      }
    },
  });
  return converted;
}
