import { beforeEach } from 'vitest';
import { useEmptyHome } from './empty-home.ts';

beforeEach(() => void useEmptyHome());
