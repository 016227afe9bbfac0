import { upgradeContract } from './upgrade-contract.ts';

upgradeContract();
