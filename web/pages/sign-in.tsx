import { Problem } from '../parts/basics.tsx';
import { Brand } from '../parts/top-bar.tsx';
import { signIn } from '../state/token.ts';

export function SignInPage({ wasRefused }: { wasRefused: boolean }) {
  return (
    <main class="sign-in">
      <form
        class="panel padded stack"
        onSubmit={(event) => {
          event.preventDefault();
          const pasted = String(new FormData(event.currentTarget).get('token')).trim();
          signIn(pasted.replace(/^http.*#token=/, ''));
        }}
      >
        <Brand />
        <h1>Sign in</h1>
        <p class="muted">
          Open the link that <code>qgate serve</code> printed, or give the value of <code>QGATE_TOKEN</code>.
        </p>
        <Problem
          error={
            wasRefused
              ? 'That token was refused. Unless `QGATE_TOKEN` is set, each start makes a new one.'
              : undefined
          }
        />
        {/* A password manager files the token under this. */}
        <input autoComplete="username" value="qgate" readOnly hidden />
        <input
          name="token"
          type="password"
          aria-label="Token"
          placeholder="Token"
          autoComplete="current-password"
          pattern="\s*[!-~]+\s*"
          required
        />
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
