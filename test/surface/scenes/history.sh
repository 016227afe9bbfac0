# Leaves finished decisions of each kind, with what qgate lists of them.

cat > qgate.yaml <<'END'
gates:
  test: { cmd: grep -q one a.txt, timeout: 1m }
score:
  checkers: [{ use: threshold, field: confidence, minValue: 0.8 }]
END
# A decision from 40 days ago makes qgate archive that month's audit file.
cat > earlier.cjs <<'END'
const Real = Date;
const now = () => Real.now() - 40 * 86400000;
Date = class extends Real { static now = now; constructor(...given) { super(...(given.length ? given : [now()])); } };
END

git init -q -b main repo; cd repo; git config user.name Test; git config user.email test@example.com
cp ../qgate.yaml .; echo one > a.txt; git add -A; git commit -qm start
(export NODE_OPTIONS='--require ../earlier.cjs'; qgate check)
qgate run -m 'Add a line' -- sh -c 'echo two >> a.txt'
qgate run -m 'Break it' -- sh -c 'echo bad > a.txt'
echo '{"confidence": 0.9}' | qgate score -
qgate review --prompt 'Design the cache' --answer "$CUT_OFF" --class SIMPLE --phase phase_1_arch
qgate label "$(qgate log --json -n 1 | "$NODE" -p 'JSON.parse(fs.readFileSync(0))[0].id')" bad
git bundle create ../repo.bundle --all
qgate log --all --json > ../decisions.json
qgate approvals --json > ../approvals.json
qgate attempts --json > ../attempts.json
