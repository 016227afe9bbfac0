import { QgateError } from '../../errors.ts';
import { type Client, TAKE_LOCK } from './pool.ts';

/** The shared tables of `../sqlite/migrations.ts`, numbered on their own. A released one is never edited: add another. */
const POSTGRES_MIGRATIONS: readonly string[] = [
  // 1. What is indexed is in byte order, as in SQLite: a search by prefix needs it, and no system upgrade changes it.
  `create table decisions (
     seq bigint generated always as identity primary key,
     id text collate "C" not null unique,
     at_ms bigint not null,
     kind text collate "C" not null,
     project text collate "C",
     session text collate "C" not null,
     outcome text collate "C" not null,
     standing text collate "C" not null,
     sent_back text collate "C",
     critics text collate "C",
     label text,
     tally text not null,
     body text not null
   );
   create index decisions_by_time on decisions (at_ms, seq);
   create index decisions_by_project on decisions (project, at_ms, seq);
   create index decisions_by_session on decisions (session, at_ms, seq, standing, outcome);
   create index decisions_by_outcome on decisions (outcome, kind, at_ms, seq);
   create index decisions_by_project_outcome on decisions (project, outcome, kind, at_ms, seq);
   create index decisions_with_label on decisions (at_ms) where label is not null;
   create index decisions_with_critics on decisions (at_ms, project, session, critics) where critics is not null;
   create index decisions_sent_back on decisions (at_ms, project, sent_back, seq) where sent_back is not null;

   create table daily_totals (
     day integer not null,
     project text collate "C" not null,
     figure text collate "C" not null,
     name text collate "C" not null,
     marks bigint not null,
     amount double precision not null,
     primary key (day, project, figure, name)
   );
   -- Every statement locks the totals in the same order, so writers wait for each other and never deadlock.
   create function add_to_daily_totals() returns trigger language plpgsql as $$ begin
     insert into daily_totals as total
       select at_ms / 86400000, coalesce(project, ''), mark ->> 0, mark ->> 1, count(*), sum((mark ->> 2)::float8)
       from added, jsonb_array_elements(tally::jsonb) as mark
       group by 1, 2, 3, 4 order by 1, 2, 3, 4
       on conflict (day, project, figure, name)
       do update set marks = total.marks + excluded.marks, amount = total.amount + excluded.amount;
     return null;
   end $$;
   create trigger add_to_daily_totals after insert on decisions
     referencing new table as added execute function add_to_daily_totals();

   create table spending (
     id text collate "C" primary key,
     at_ms bigint not null,
     session text collate "C" not null,
     usd double precision not null,
     key text collate "C" not null,
     busy_until_ms bigint not null,
     critique text
   );
   create index spending_by_time on spending (at_ms);
   create index spending_by_session on spending (session);
   create index spending_by_key on spending (key);
   create index spending_with_critique on spending (at_ms) where critique is not null;

   create table approvals (
     id text collate "C" primary key,
     at_ms bigint not null,
     status text collate "C" not null,
     project text collate "C",
     session text collate "C" not null,
     phase text,
     body text not null,
     work text not null
   );
   create index approvals_by_status on approvals (status, at_ms);
   create index approvals_by_session on approvals (session);`,
];

/** Creates or upgrades qgate's tables. After a failure the connection must be closed, which rolls it back. */
export async function migrate(client: Client): Promise<void> {
  const [{ exists, encoding }] = (
    await client.query(
      "select to_regclass('qgate_migrations') is not null as exists, current_setting('server_encoding') as encoding",
    )
  ).rows;
  if (exists && (await versionOf(client)) === POSTGRES_MIGRATIONS.length) return;
  // SQL_ASCII converts nothing, so it gives back what it was given.
  if (encoding !== 'UTF8' && encoding !== 'SQL_ASCII') {
    throw new QgateError(
      'STORE_FAIL',
      `The PostgreSQL store's encoding is ${encoding}, which cannot hold every script. Use a database in UTF8.`,
    );
  }

  await client.query(
    `begin; ${TAKE_LOCK}; create table if not exists qgate_migrations (version integer primary key)`,
  );
  // Read again under the lock: another machine may have been first.
  const version = await versionOf(client);
  if (version > POSTGRES_MIGRATIONS.length)
    throw new QgateError(
      'STORE_FAIL',
      'The PostgreSQL store was written by a newer qgate. Upgrade this one.',
    );
  for (const [index, migration] of POSTGRES_MIGRATIONS.slice(version).entries()) {
    await client.query(`${migration}; insert into qgate_migrations values (${version + index + 1})`);
  }
  await client.query('commit');
}

async function versionOf(client: Client): Promise<number> {
  return (await client.query('select max(version) as version from qgate_migrations')).rows[0].version ?? 0;
}
