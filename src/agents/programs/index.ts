import type { AgentName } from '../../config/agent.ts';
import type { Program } from '../program.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';
import { hermes } from './hermes.ts';

export const PROGRAMS: Record<AgentName, Program> = { claude, codex, gemini, hermes };
