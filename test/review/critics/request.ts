import { DEFAULT_CRITICS } from '../../../src/review/critics/critics.ts';
import type { CritiqueRequest } from '../../../src/review/critics/run-critics.ts';

export const REQUEST: CritiqueRequest = {
  subject: 'answer',
  prompt: 'At what temperature does water boil?',
  answer: 'Water boils at **50 °C**\r\nat sea level.',
  language: 'en',
  taskType: 'GENERAL',
  reflect: false,
  critics: DEFAULT_CRITICS,
  maxCharacters: 100_000,
  maxOutputTokens: 2000,
};
