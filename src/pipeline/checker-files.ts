import { isAbsolute, resolve } from 'node:path';
import type { Config } from '../config/config.ts';
import { readSource } from '../config/read-source.ts';
import { ConfigError } from '../errors.ts';
import { projectKey } from '../git/project-key.ts';
import type { Store } from '../store/store.ts';
import type { Job } from './job.ts';

/** By `projectKey`, then by path as written: the checkers' files when the person last trusted the project. */
export const trustedCheckerFiles = (store: Store) =>
  store.records<Record<string, string>>('trusted-checker-files', null);

function readCheckerFile(folder: string, path: string) {
  return readSource(resolve(folder, path), { requiresUtf8: true });
}

function isModule(use: string): boolean {
  return use.includes('.');
}

/** The schemas and modules that `review.checkers` names by a relative path, as far as they exist. */
export function copyCheckerFiles(folder: string, { review }: Config): Record<string, string> {
  const paths = (review?.checkers ?? []).map(({ use, schema }) => (isModule(use) ? use : schema));
  return Object.fromEntries(
    paths.flatMap((path) => {
      const source = typeof path === 'string' && !isAbsolute(path) && readCheckerFile(folder, path);
      return source ? [[path, source.text]] : [];
    }),
  );
}

/** A schema's text. An agent can edit the project's files, so a hook reads the trusted copy. */
export function readSchema(job: Job, path: string): string {
  return needsTrust(job, path) ? trustedText(job, path) : currentText(job, path);
}

/** Where a module is. It must run in place to find its imports, so a hook refuses one that has been edited. */
export function locateModule(job: Job, path: string): string {
  if (needsTrust(job, path) && trustedText(job, path) !== currentText(job, path))
    throw new ConfigError(`${path} has changed; read it, then run \`qgate trust\``);
  return resolve(job.project.folder, path);
}

function needsTrust({ hookDeadlineAtMs }: Job, path: string): boolean {
  return hookDeadlineAtMs !== undefined && !isAbsolute(path);
}

function trustedText({ store, project }: Job, path: string): string {
  const text = trustedCheckerFiles(store).get(projectKey(project.root, project.folder))?.[path];
  if (text === undefined) throw new ConfigError(`${path} is not trusted; read it, then run \`qgate trust\``);
  return text;
}

function currentText({ project }: Job, path: string): string {
  const source = readCheckerFile(project.folder, path);
  if (!source) throw new ConfigError(`there is no file ${path} in ${project.folder}`);
  return source.text;
}
