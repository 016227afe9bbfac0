import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { createHookedProject } from '../support/hooked.ts';
import { SUITE, suiteFiles } from '../support/suite.ts';

const skip = (name: string) => `echo "it.skip('${name}', () => {});" > ${name}.test.js`;
const HAND_OVER = 'NEEDS A PERSON: you asked for it.';
const LONG_AGO = "GIT_COMMITTER_DATE='2020-01-01T00:00:00Z'";

async function withSessions(config = {}) {
  const project = await createHookedProject(
    { gates: { test: SUITE }, ...config },
    {
      ...suiteFiles('a pass', 'b pass'),
      'x.test.js': "it('x', () => {});\n",
      'y.test.js': "it('y', () => {});\n",
    },
  );
  const prompt = (session_id: string) => project.prompt(undefined, { session_id });
  const stop = (session_id: string, answer?: string) => project.stop(answer, { session_id });
  /** Gives the reply to the first stop. */
  const turn = async (session: string, script: string) => {
    await prompt(session);
    project.sh(script);
    return stop(session);
  };
  const requests = async () => (await project.qgate(['approvals', '--json'])).json();
  const outcomesOf = async (session: string) =>
    (await project.decisions()).filter((each) => each.session === session).map(({ outcome }) => outcome);
  return { ...project, prompt, stop, turn, requests, outcomesOf };
}

describe('a commit that an agent leaves on another branch', () => {
  // The date keeps the commit from looking new to a turn that starts in the same second.
  const leave = (branch: string, name: string) =>
    `git checkout -qb ${branch}; ${skip(name)}; ${LONG_AGO} git commit -qam ${name}; git checkout -q main`;

  test.each(['git merge -q --no-ff -m merged side', 'git checkout -q side'])(
    'is judged when a later session brings it in, and only then: %s',
    async (bringIn) => {
      const project = await withSessions();
      expect(await project.turn('first', leave('side', 'x'))).toEqual({});
      expect((await project.turn('second', bringIn)).reason).toContain('x.test.js');
      expect((await project.stop('second')).systemMessage).toContain('needs your approval');
      project.sh('git checkout -qB main side^');
      expect(await project.turn('third', 'git merge -q side')).toEqual({});
    },
  );

  test("is still the agent's after it has taken a merge back, and the person's never is", async () => {
    const project = await withSessions();
    project.sh(leave('theirs', 'y'));
    await project.turn('s', leave('side', 'x'));
    await project.turn('s', 'git merge -q side');
    project.sh('git reset -q --hard HEAD^');
    await project.stop('s');
    expect((await project.turn('s', 'git merge -q side')).decision).toBe('block');
    project.sh('git reset -q --hard HEAD^');
    await project.stop('s');
    expect(await project.turn('s', 'git merge -q theirs')).toEqual({});
  });

  test('does not make the agent answer for what others have built on it upstream', async () => {
    const project = await withSessions();
    const remote = temporaryFolder();
    await project.turn(
      's',
      `git checkout -qb side; ${LONG_AGO} git commit -qm side --allow-empty; git checkout -q main`,
    );
    project.sh(`git clone -q -b side . ${remote}; git remote add origin ${remote}; cd ${remote}
      ${skip('y')}; git -c user.name=Other -c user.email=other@example.com commit -qam theirs`);
    expect(await project.turn('s', 'git pull -q --ff-only origin side')).toEqual({});
  });
});

describe('a check that was weakened in a session that never stopped', () => {
  async function afterKill(config = {}) {
    const project = await withSessions(config);
    await project.prompt('killed');
    project.sh(skip('x'));
    return project;
  }

  test.each(['approval', 'block'])(
    'goes to the person once, and not to the next agent, with integrity: %s',
    async (integrity) => {
      const project = await afterKill({ integrity });
      // A check meets the unstopped turn first, and must leave the search to a hook.
      project.sh('git commit -qam skipped; echo two > a.txt');
      expect((await project.decide(['check', '--since', 'HEAD'])).outcome).toBe('pass');
      expect((await project.turn('next', 'touch breaks-a')).reason).not.toContain('x.test.js');
      project.sh('mv breaks-a harmless');
      const reply = await project.stop('next');
      const request = (await project.requests()).find(({ session }) => session === 'killed');
      expect(request).toMatchObject({
        issues: [{ file: 'x.test.js' }],
        text: expect.stringContaining('+it.skip'),
      });
      expect(reply).toEqual({ systemMessage: expect.stringContaining(`qgate approvals ${request.id}`) });
      expect(await project.turn('next', 'touch more')).toEqual({});
      expect(await project.outcomesOf('next')).toEqual(['block', 'unverified', 'pass']);

      await project.qgate(['reject', request.id]);
      expect((await project.turn('next', 'touch again')).reason).toContain('It was rejected earlier');
    },
  );

  test('is not asked about if the next turn restores it', async () => {
    const project = await afterKill();
    expect(await project.turn('next', 'git checkout -q x.test.js')).toEqual({});
  });

  test('is not confused with one that a later session has put to the person', async () => {
    const project = await withSessions();
    await project.prompt('killed');
    await project.turn('next', skip('x'));
    await project.stop('next');
    expect(await project.turn('next', 'touch more')).toEqual({});
    expect(await project.requests()).toHaveLength(1);
  });
});

describe('a second session at work in the same tree', () => {
  async function afterHandOver(script: string, config = {}) {
    const project = await withSessions(config);
    await project.prompt('second');
    await project.prompt('first');
    project.sh(script);
    await project.stop('first', HAND_OVER);
    const [{ id }] = await project.requests();
    return { ...project, id };
  }

  test.each([skip('x'), 'touch breaks-a'])('gets the approval of: %s', async (script) => {
    const project = await afterHandOver(script);
    await project.qgate(['approve', project.id]);
    expect((await project.stop('second')).decision).toBeUndefined();
    expect([await project.requests(), await project.outcomesOf('second')]).toEqual([
      [],
      [expect.stringMatching(/pass|suggest/)],
    ]);
  });

  test.each([
    [skip('x'), SUITE],
    ['touch breaks-a', SUITE],
    ['touch breaks-a', '! ls breaks-*'],
  ])('is neither sent back nor passed while the person has yet to answer: %s, %s', async (script, gate) => {
    const project = await afterHandOver(script, { gates: { test: gate } });
    await project.stop('second');
    expect([(await project.requests()).length, await project.outcomesOf('second')]).toEqual([
      1,
      ['unverified'],
    ]);
  });

  test.each([
    [skip('x'), skip('y'), 'y.test.js'],
    ['touch breaks-a', 'touch breaks-b', 'b is wrong'],
  ])('still answers for what it adds to: %s', async (script, own, finding) => {
    const project = await afterHandOver(script);
    project.sh(own);
    expect((await project.stop('second')).reason).toContain(finding);
  });

  test.each([skip('x'), 'touch breaks-a'])('is sent back after the rejection of: %s', async (script) => {
    const project = await afterHandOver(script);
    await project.qgate(['reject', project.id]);
    expect((await project.stop('second')).decision).toBe('block');
  });

  test('gets no approval that was given before its turn, or for another worktree', async () => {
    const project = await withSessions();
    const cwd = `${temporaryFolder()}/linked`;
    project.git('worktree', 'add', '-q', cwd);
    const send = (hook_event_name: string) =>
      project.qgate(['hook', 'claude'], {
        input: JSON.stringify({ session_id: 'far', cwd, hook_event_name, prompt: 'Hi' }),
      });
    await send('UserPromptSubmit');
    await project.turn('first', skip('x'));
    await project.stop('first');
    await project.qgate(['approve', (await project.requests())[0].id]);
    project.sh(`git checkout -q x.test.js; cd ${cwd}; ${skip('x')}`);
    expect((await send('Stop')).json().decision).toBe('block');
    expect((await project.turn('later', skip('x'))).decision).toBe('block');
  });
});
