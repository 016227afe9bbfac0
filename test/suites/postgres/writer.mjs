// One of many processes on one store: it has some answers reviewed, and tries to decide one request.
import { createReviewer } from 'qgate';

const { writer, request, answers, options } = JSON.parse(process.argv[2]);
const reviewer = createReviewer(options);
const decisions = [];
for (let index = 0; index < answers; index++) {
  const answer = `Take design ${writer}.${index}.`;
  decisions.push(
    await reviewer.review({ prompt: 'Which design?', answer, class: 'COMPLEX', session: 'shared' }),
  );
}
const hasDecided = await reviewer[writer % 2 ? 'approve' : 'reject'](request, `writer ${writer}`).then(
  () => true,
  (error) => (error.configError ? false : Promise.reject(error)),
);
await reviewer.close();
console.log(JSON.stringify({ decisions, hasDecided }));
