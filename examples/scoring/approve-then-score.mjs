// ApprovalGate asks before an action; QualityGate judges what came of it.
import { createInterface } from 'node:readline';
import { ApprovalGate, createThresholdChecker, QualityGate } from 'qgate/score';

async function confirm({ tool, risk }) {
  console.log(`Run ${tool} (${risk} risk)? [y/N]`);
  for await (const line of createInterface({ input: process.stdin })) return line.trim() === 'y';
  return false;
}

const approval = new ApprovalGate({ policy: 'trusted', confirm });
const quality = new QualityGate().register(createThresholdChecker({ field: 'rowsKept', minValue: 2 }));

const rows = ['a', 'b', 'b'];
const { decision, reason } = await approval.decide({ tool: 'delete-duplicates', risk: 'high' });
console.log(`${decision}: ${reason}`);

if (decision === 'allow') {
  const { pass, checks } = await quality.check({ rowsKept: new Set(rows).size });
  console.log(`${pass ? 'pass' : 'fail'}: ${checks[0].reason}`);
}
process.stdin.destroy();
