import { appendToAudit } from '../audit/audit-file.ts';
import { ConfigError } from '../errors.ts';
import { ApprovalRequests } from './approval-requests.ts';
import { DecisionLog } from './decision-log.ts';
import { Ledger } from './ledger.ts';
import { BlockCounts, GreenResults, LocalRecords } from './sqlite/local-tables.ts';
import { inTransaction, openDatabase, openMemoryDatabase, sqliteConnection } from './sqlite/open-database.ts';
import type { Connection } from './tables.ts';

/** What qgate remembers. What machines may share is asynchronous; what is always local is not. */
export interface Store {
  decisions: DecisionLog;
  ledger: Ledger;
  approvals: ApprovalRequests;
  /** Whether those three are in a database that other machines may write to. */
  isShared(): Promise<boolean>;

  blockCounts: BlockCounts;
  greenResults: GreenResults;
  records<Value>(kind: string, lifetimeMs: number | null): LocalRecords<Value>;
  /** Makes several changes to the local records as one. */
  atomically(work: () => void): void;
  audit(entry: { at: string }): void;
  close(): Promise<void>;
}

/** The store in qgate's home or, given none, one that touches no file. */
export function openStore(home: string | null, readStoreUrl: ReadStoreUrl = async () => undefined): Store {
  const database = home === null ? openMemoryDatabase() : openDatabase(home);
  const shared = sharedConnection(sqliteConnection(database), readStoreUrl);
  return {
    decisions: new DecisionLog(shared),
    ledger: new Ledger(shared),
    approvals: new ApprovalRequests(shared),
    isShared: async () => (await readStoreUrl()) !== undefined,
    blockCounts: new BlockCounts(database),
    greenResults: new GreenResults(database),
    records: (kind, lifetimeMs) => new LocalRecords(database, kind, lifetimeMs),
    atomically: (work) => inTransaction(database, work),
    audit(entry) {
      // The database's write lock serves as the file's: it waits its turn, and dies with its process.
      if (home !== null) inTransaction(database, () => appendToAudit(home, entry));
    },
    async close() {
      database.close();
      await shared.close();
    },
  };
}

/** After a failure to connect, so that one decision does not wait out the same time-out several times. */
const PAUSE_MS = 2000;

/** The PostgreSQL URL of the shared tables, or undefined for SQLite. It is called only when they are needed. */
type ReadStoreUrl = () => Promise<string | undefined>;

/** A connection that opens on first use, and tries again after a failure. */
function sharedConnection(local: Connection, readStoreUrl: ReadStoreUrl): Connection {
  let opening: Promise<Connection> | undefined;
  const open = () => {
    opening ??= connect(local, readStoreUrl).catch((error) => {
      setTimeout(() => {
        opening = undefined;
      }, PAUSE_MS).unref();
      throw error;
    });
    return opening;
  };
  return {
    builder: async () => (await open()).builder(),
    exclusively: async (work) => (await open()).exclusively(work),
    insertOnce: async (...args) => (await open()).insertOnce(...args),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}

async function connect(local: Connection, readStoreUrl: ReadStoreUrl): Promise<Connection> {
  const url = await readStoreUrl();
  if (url === undefined) return local;
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new ConfigError(
      'The store must be sqlite, or a URL that starts with postgres://. Correct QGATE_STORE.',
    );
  return (await import('./postgres/open-postgres.ts')).openPostgres(url);
}
