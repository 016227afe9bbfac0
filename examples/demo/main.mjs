import { guardAChange } from './guard-a-change.mjs';
import { openTheDashboard } from './open-the-dashboard.mjs';
import { reviewAnAnswer } from './review-an-answer.mjs';
import { createStage } from './stage.mjs';
import { workANight } from './work-a-night.mjs';

console.log(
  'This runs in a temporary repository and home. qgate, git and the tests are real; the agent is scripted.',
);
const stage = createStage();
guardAChange(stage);
workANight(stage);
reviewAnAnswer(stage);

const [flag, ...serveArguments] = process.argv.slice(2);
if (flag === '--serve') openTheDashboard(stage, serveArguments);
