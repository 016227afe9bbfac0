import { type Detection, firstMissing, NOTHING, type ProjectFolder } from './detection.ts';

const SETTINGS = ['phpunit.xml', 'phpunit.dist.xml', 'phpunit.xml.dist'];

export function detectPhp(folder: ProjectFolder): Detection {
  const manifest = folder.read('composer.json');
  const settings = SETTINGS.find((file) => folder.has(file));
  const isDependency = /"(?:phpunit\/phpunit|pestphp\/pest)"/.test(manifest);
  if (!settings && !(isDependency && folder.has('tests'))) return NOTHING;

  // Pest takes PHPUnit's options, and its tests cannot be run without it.
  const own = `vendor/bin/${manifest.includes('"pestphp/pest"') ? 'pest' : 'phpunit'}`;
  const isOwn = isDependency || folder.has(own);
  const notes =
    isOwn && !folder.has(own) ? ['The PHP dependencies are not installed yet: run composer install.'] : [];
  // No option turns such a setting off.
  const stop = /\b(stopOn\w+)=["']true/.exec(settings ? folder.read(settings) : '')?.[1];
  if (stop) notes.push(`PHPUnit gets no report, because ${settings} has ${stop}.`);
  const words = [
    isOwn ? own : 'phpunit',
    // PHPUnit would write its cache of results into the project.
    '--do-not-cache-result',
    !stop && '--log-junit "$QGATE_REPORT"',
    !settings && 'tests',
  ];
  return {
    gates: [
      {
        name: 'test',
        cmd: words.filter(Boolean).join(' '),
        missing: firstMissing(isOwn ? 'php' : 'phpunit'),
      },
    ],
    notes,
    setup: manifest && (isOwn || folder.has('vendor')) ? 'composer install --no-interaction' : undefined,
  };
}
