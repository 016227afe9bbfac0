export interface Diagnosis {
  subject: string;
  /** With a `problem`, work goes unchecked or is wrongly sent back. */
  status: 'ok' | 'warning' | 'problem';
  finding: string;
  /** What to do about it. */
  cure?: string;
}

export type DiagnosisDetail = Omit<Diagnosis, 'subject'>;

export function about(subject: string, findings: DiagnosisDetail[]): Diagnosis[] {
  return findings.map((finding) => ({ subject, ...finding }));
}
