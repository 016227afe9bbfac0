/** What a host tells qgate about a turn, in no host's terms. */
export type HookEvent = {
  host: string;
  session: string;
  /** Where the agent is working now. */
  cwd: string;
  /** Where else it can work, in a workspace of several folders. */
  otherFolders?: string[];
  /** The same for every hook that the host runs at this event, from a host that runs them one after another. */
  id?: string;
} /** A notification is the host's word that a background task has ended, and no new question. */ & (
  | { type: 'prompt'; prompt: string; isNotification?: boolean }
  /** The answer, from a host whose stop comes without it. */
  | { type: 'answer'; answer: string }
  /** The agent wants to stop, and can be sent back. A cumulative answer starts with the turn's earlier ones. */
  | {
      type: 'stop';
      answer?: string;
      isCumulative?: boolean;
      prompt?: string;
      /** What still runs, from a host that lists it and brings the agent back when it ends. */
      background?: { hasTasks: boolean; hasSubagents: boolean };
      isOfSubagent?: boolean;
    }
  | { type: 'subagent-start'; agent: string }
  /** A subagent wants to stop, and can be sent back. Some hosts then give its parent a turn, even if that has stopped. */
  | { type: 'subagent-stop'; agent: string; answer?: string; resumesParent: boolean }
  /** A stop in three steps. At `verify` only the gates run, and the agent can be sent back. */
  | { type: 'verify' }
  /** The answer is final: it can only be annotated. */
  | { type: 'deliver'; answer: string }
  /** The person has it. A turn that was never judged is recorded as unverified. */
  | { type: 'delivered' }
);

/** A host's tools by name. Any other can write any file: shells, MCP tools, subagents, and those of later versions. */
export interface HostTools {
  readOnly: readonly string[];
  /** These write only the files that their input names. */
  editing: readonly string[];
}

/** What qgate has to say to a host. An empty reply lets the turn go on in silence. */
export interface HookReply {
  /** Sends the agent back. For a model, and under 4 KB. */
  feedback?: string;
  /** For the model, along with the prompt. */
  context?: string;
  /** For the person. After `verify`, the host keeps it until it has an answer to add it to. */
  message?: string;
  /** At `deliver`: the answer with qgate's header or notices. */
  text?: string;
}
