import { DecisionLog } from './decision-log.ts';
import { GreenResults } from './green-results.ts';
import { openDatabase } from './open-database.ts';
import { ParsedConfigs } from './parsed-configs.ts';
import { sqliteConnection } from './sqlite-connection.ts';

/** What qgate remembers. What machines may share is asynchronous; what is always local is not. */
export interface Store {
  decisions: DecisionLog;
  greenResults: GreenResults;
  parsedConfigs: ParsedConfigs;
  close(): void;
}

export function openStore(home: string): Store {
  const database = openDatabase(home);
  return {
    decisions: new DecisionLog(sqliteConnection(database)),
    greenResults: new GreenResults(database),
    parsedConfigs: new ParsedConfigs(database),
    close: () => database.close(),
  };
}
