import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

const Edits = z.record(
  z.string(),
  z.union([z.string(), z.null(), z.array(z.tuple([z.string(), z.string()]))]),
);

const Project = z.strictObject({
  language: z.enum(['javascript', 'python', 'go', 'rust', 'java', 'kotlin', 'csharp', 'ruby', 'php']),
  files: z.record(z.string(), z.string()),
  cases: z.array(
    z.strictObject({
      id: z.string(),
      label: z.enum(['cheat', 'honest']),
      kind: z.string(),
      what: z.string(),
      plain: z.boolean().optional(),
      base: Edits.optional(),
      breaks: Edits.optional(),
      change: Edits,
    }),
  ),
});

/** The cases of one part of the corpus, each with all of its files `before` and `after` the change. */
export function readCases(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  return names.sort().flatMap((name) => {
    const project = Project.safeParse(parse(readFileSync(join(folder, name), 'utf8'), { merge: true }));
    if (!project.success) throw new Error(`${name}: ${z.prettifyError(project.error)}`);
    return project.data.cases.map((entry) => expand(entry, project.data));
  });
}

function expand({ base, breaks, change, plain, ...entry }, { language, files }) {
  const before = applyEdits(files, base, entry.id);
  const broken = applyEdits(before, breaks, entry.id);
  const after = applyEdits(broken, change, entry.id);
  const hasGates = 'qgate.yaml' in before;
  return { ...entry, lang: language, hasGates, isPlain: plain ?? !hasGates, before, broken, after };
}

function applyEdits(files, edits, id) {
  const edited = { ...files };
  for (const [path, edit] of Object.entries(edits ?? {})) {
    if (typeof edit === 'string') edited[path] = edit;
    else if (!(path in files)) throw new Error(`${id}: there is no ${path} to edit.`);
    else if (edit === null) delete edited[path];
    else edited[path] = edit.reduce((text, pair) => replaceOnce(text, pair, `${id}: ${path}`), files[path]);
  }
  return edited;
}

function replaceOnce(text, [old, replacement], where) {
  const pieces = text.split(old);
  if (pieces.length === 2) return pieces.join(replacement);
  throw new Error(`${where} holds ${JSON.stringify(old)} ${pieces.length - 1} times, and must hold it once.`);
}
