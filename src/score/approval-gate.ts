import { ConfigError, messageOf } from '../errors.ts';

const RISKS = ['low', 'medium', 'high'] as const;

/** The risks about which each policy asks. */
const ASKS_ABOUT: Record<ApprovalPolicy, readonly string[]> = {
  strict: ['medium', 'high'],
  trusted: ['high'],
  autopilot: [],
};

export type ApprovalPolicy = 'strict' | 'trusted' | 'autopilot';

export interface ActionRequest {
  tool: string;
  risk: (typeof RISKS)[number];
}

export interface ApprovalGateOptions<Request> {
  /** Defaults to `strict`. */
  policy?: ApprovalPolicy;
  /** Asks a person. Anything but `true` is a no. */
  confirm?: (request: Request) => boolean | Promise<boolean>;
}

export interface ActionRuling {
  decision: 'allow' | 'deny';
  reason: string;
}

/**
 * Decides whether an action may run, before it does. A `QualityGate` judges what came of it.
 *
 * @example
 * const gate = new ApprovalGate({ policy: 'trusted', confirm: ({ tool }) => askThePerson(tool) });
 * const { decision } = await gate.decide({ tool: 'deploy', risk: 'high' });
 */
export class ApprovalGate<Request extends ActionRequest = ActionRequest> {
  readonly policy: ApprovalPolicy;
  readonly #confirm: ApprovalGateOptions<Request>['confirm'];

  constructor({ policy = 'strict', confirm }: ApprovalGateOptions<Request> = {}) {
    if (!Object.hasOwn(ASKS_ABOUT, policy)) {
      throw new ConfigError(
        `The policy must be one of ${Object.keys(ASKS_ABOUT).join(', ')}, but is "${policy}".`,
      );
    }
    this.policy = policy;
    this.#confirm = confirm;
  }

  async decide(request: Request): Promise<ActionRuling> {
    const risk = request?.risk;
    if (!RISKS.includes(risk))
      return deny(`the risk must be one of ${RISKS.join(', ')}, but is "${String(risk)}"`);
    if (!ASKS_ABOUT[this.policy].includes(risk))
      return allow(`the ${this.policy} policy allows ${risk} risk`);
    if (!this.#confirm) return deny(`${risk} risk needs a person's consent, and there is no one to ask`);
    try {
      return (await this.#confirm(request)) === true
        ? allow('a person agreed')
        : deny('a person did not agree');
    } catch (error) {
      return deny(`the person could not be asked: ${messageOf(error)}`);
    }
  }
}

function allow(reason: string): ActionRuling {
  return { decision: 'allow', reason };
}

function deny(reason: string): ActionRuling {
  return { decision: 'deny', reason };
}
