#!/bin/sh
# Has the specvise on the PATH write every format that it stores, into the folder that is the
# argument. That folder starts with what people write by hand, under checkout/.
#
# Run it once for each new format version, and never over an older folder: those stand for the
# files that users have.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
out=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export HOME="$scratch"
unset XDG_CONFIG_HOME XDG_STATE_HOME XDG_CACHE_HOME
git config --global user.name Test
git config --global user.email test@example.com
git config --global init.defaultBranch main
cp -R "$out/checkout" "$scratch/draft"
cd "$scratch/draft"
git init -q

exits() {
	want=$1 got=0
	shift
	specvise "$@" || got=$?
	[ "$got" = "$want" ] || { echo "specvise $*: status $got, want $want" >&2 && exit 1; }
}

exits 0 plan specs/notes --granularity medium
exits 0 approve specs/notes --yes
exits 0 approve .kiro/specs/login --yes --override 'the runbook covers it'
exits 0 lint specs/legacy --update-baseline

# An interview that is half done: some answers are in the spec, one is only stored, and one was taken back.
echo 'Nobody sends faxes any more.' >"$scratch/idea.md"
cat >"$scratch/answers.yaml" <<'YAML'
intent: Nobody sends faxes any more.
requirements: The migration shall drop the fax column of each customer.
example.R1: none
trade-off: none
protect: api/**
YAML
cat >"$scratch/adviser.sh" <<'SH'
echo '{"questions": [{"lens": "failure", "title": "a stale cache", "text": "What if the cache is stale?", "when": "the cache is stale",
  "answers": ["Read the store", "Answer 503"]}], "suggestions": {"failure.crash": ["Reuse the lock in store.go"]}}' >"$SPECVISE_REPLY"
SH
exits 3 interview specs/fax --notes "$scratch/idea.md" --answers "$scratch/answers.yaml" --agent-cmd "sh $scratch/adviser.sh"
printf '%s\n' 1 'Sending email' 1 'Keep the later write' 1 'Refuse the write with 503' 6 | exits 3 interview specs/fax --accessible
cp "$HOME"/.local/state/specvise/interviews/*.json "$out/interview.json"
cp -R "$HOME/.local/state/specvise/approved" "$out"
rm -rf .git
cp -R . "$out/checkout"

# A run that leaves its tasks in every state, and so its journal with every type of event.
mkdir "$scratch/repo" "$scratch/holdout" "$scratch/bin"
cd "$scratch/repo"
sh "$here/check-out.sh" "$out/checkout"
f=specs/notes
exits 0 run $f --task T1 --oracle --reviews spec,quality
exits 3 run $f --task T2
exits 0 answer $f T2 Use UTC
# Only an agent that specvise knows by name reports its usage, so a script stands in for one.
cat >"$scratch/bin/claude" <<'SH'
#!/bin/sh
echo 'note of T2' >T2.txt
cat <<'JSON'
{"type":"system","subtype":"init","model":"m"}
{"type":"assistant","message":{"id":"1","usage":{"input_tokens":14000},"content":[{"type":"tool_use","name":"Write","input":{"file_path":"T2.txt"}}]}}
{"type":"result","subtype":"success","result":"{}","total_cost_usd":0.25,"modelUsage":{"m":{"inputTokens":14000,"outputTokens":500,"contextWindow":200000}}}
JSON
SH
chmod +x "$scratch/bin/claude"
(PATH=$scratch/bin:$PATH && exits 0 run $f --task T2 --agent claude --reviews none)
exits 1 run $f --task T3
exits 3 run $f --task T4 --pause
exits 0 run $f --task T5
exits 0 rollback $f T5
exits 1 verify $f T6
exits 0 skip $f T6
exits 0 run $f --task T7
exits 0 retry $f T7 --note 'Sign it'
exits 0 accept $f T4
exits 3 run $f --task T8 --pause
printf '%s\n' '- {covers: [R1], check: test -f T1.txt}' '- {covers: [R2], check: grep -q UTC T2.txt}' >"$scratch/holdout/holdout.yaml"
exits 1 run $f --task T9 --holdout "$scratch/holdout"

git fast-export --reference-excluded-parents --all ^main >"$out/branches.fast-import"
cp "$scratch/holdout/holdout.yaml" "$out"
cp -R .git/specvise "$out/runs"
rm -rf "$out"/runs/*/run.lock "$out"/runs/*/live.log "$out"/runs/*/logs/T[2-9]-*
# The scratch folder and the id of the boot belong to one machine.
for journal in "$out"/runs/*/journal.jsonl; do
	sed -e "s|$scratch|/home/user|g" -e 's/"start":"[0-9a-f-]*+/"start":"boot+/' "$journal" >"$scratch/journal"
	cp "$scratch/journal" "$journal"
done
