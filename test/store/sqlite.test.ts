import { storeContract } from './contract.ts';

storeContract(async () => undefined);
