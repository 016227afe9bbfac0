import pg from 'pg';
import { ConfigError, messageOf, QgateError } from '../../errors.ts';

const CONNECT_TIMEOUT_MS = 3000;
const QUERY_TIMEOUT_MS = 15_000;
const MOST_CONNECTIONS = 4;

export interface Client {
  query(sql: string, values?: readonly unknown[]): Promise<pg.QueryResult>;
  release(): void;
}

export interface Pool {
  connect(): Promise<Client>;
  end(): Promise<void>;
}

/** Connections to a PostgreSQL database. Whatever goes wrong with one is a `STORE_FAIL`, and is the end of it. */
export function createPool(url: string): Pool {
  const host = hostOf(url);
  const explain = (error: unknown) => {
    // Neither the URL nor the error itself is passed on, as they may hold the password.
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, '');
    const message = `Cannot use the PostgreSQL store${host && ` at ${host}`}: ${cause}. Check the server and the URL.`;
    return new QgateError('STORE_FAIL', message);
  };
  const pool = configuredPool(url);
  return {
    async connect() {
      try {
        return usedUntilFailure(await pool.connect(), explain);
      } catch (error) {
        throw explain(error);
      }
    },
    end: () => pool.end(),
  };
}

function hostOf(url: string): string {
  // Where a password holds one of these, its start would be taken for the host, and be printed.
  if (/\/\/.*[/?#].*@/s.test(url)) {
    throw new ConfigError(
      "The store's URL is ambiguous. In a password or an option, write / as %2F, ? as %3F, # as %23 and @ as %40.",
    );
  }
  const parsed = URL.canParse(url) ? new URL(url) : null;
  return parsed?.searchParams.get('host') ?? parsed?.host ?? '';
}

function configuredPool(connectionString: string): pg.Pool {
  const types = new pg.TypeOverrides();
  // Counts, sums and times in milliseconds all fit a number.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    max: MOST_CONNECTIONS,
    // For a pool, this includes the wait for another query to end.
    connectionTimeoutMillis: QUERY_TIMEOUT_MS,
    Client: ImpatientClient,
    query_timeout: QUERY_TIMEOUT_MS,
    allowExitOnIdle: true,
    application_name: 'qgate',
    // Under a stricter level, of two decisions that add to one day's totals at once, one would fail.
    onConnect: (client) => client.query("set default_transaction_isolation = 'read committed'"),
  });
  return pool.on('error', ignore);
}

class ImpatientClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    this.on('error', ignore);
  }
}

/** A broken connection fails its query and is replaced. Without a listener, its `error` event would end the process. */
function ignore(): void {}

/** A query that timed out may still be running, and any other on its connection would wait behind it. */
function usedUntilFailure(client: pg.PoolClient, explain: (error: unknown) => QgateError): Client {
  let failure: QgateError | undefined;
  return {
    async query(sql, values = []) {
      if (failure) throw failure;
      return client.query(sql, [...values]).catch((error) => {
        failure = explain(error);
        throw failure;
      });
    },
    // Dropping the connection also rolls back whatever was left half done.
    release: () => client.release(failure),
  };
}

/** How a transaction starts that must run alone. */
export const TAKE_LOCK = [
  // It has to see what was committed while it waited, even if a pooler has dropped the session's settings.
  'set transaction isolation level read committed',
  // A client that vanishes with the lock must not hold up every other machine.
  `set local idle_in_transaction_session_timeout = ${QUERY_TIMEOUT_MS}`,
  // One lock for all of qgate, held to the end of the transaction. The number spells "qgat".
  'select pg_advisory_xact_lock(1902600564)',
].join('; ');
