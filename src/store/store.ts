import { appendToAudit } from '../audit/audit-file.ts';
import { ApprovalRequests } from './approval-requests.ts';
import { BlockCounts } from './block-counts.ts';
import { DecisionLog } from './decision-log.ts';
import { GreenResults } from './green-results.ts';
import { Ledger } from './ledger.ts';
import { LocalRecords } from './local-records.ts';
import { inTransaction, openDatabase, openMemoryDatabase } from './open-database.ts';
import { type SharedPlace, sharedConnection } from './shared-connection.ts';
import { sqliteConnection } from './sqlite-connection.ts';

/** What qgate remembers. What machines may share is asynchronous; what is always local is not. */
export interface Store {
  decisions: DecisionLog;
  ledger: Ledger;
  approvals: ApprovalRequests;

  blockCounts: BlockCounts;
  greenResults: GreenResults;
  records<Value>(kind: string, lifetimeMs: number | null): LocalRecords<Value>;
  audit(entry: { at: string }): void;
  close(): Promise<void>;
}

/** The store in qgate's home or, given none, one that touches no file. */
export function openStore(home: string | null, place: SharedPlace = async () => undefined): Store {
  const database = home === null ? openMemoryDatabase() : openDatabase(home);
  const shared = sharedConnection(sqliteConnection(database), place);
  return {
    decisions: new DecisionLog(shared),
    ledger: new Ledger(shared),
    approvals: new ApprovalRequests(shared),
    blockCounts: new BlockCounts(database),
    greenResults: new GreenResults(database),
    records: (kind, lifetimeMs) => new LocalRecords(database, kind, lifetimeMs),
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
