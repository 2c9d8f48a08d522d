//! What the name of a column or a key says that it holds.

/// The columns that a row is given for its place in the file.
pub const KEY: &str = "_key";
pub const VALUE: &str = "_value";
pub const GROUP: &str = "_group";
pub const CASE: &str = "_case";
pub const VARIANT: &str = "_variant";

type Words = &'static [&'static str];

/// Lists that are searched for one column are in order of preference.
#[rustfmt::skip]
mod lists {
    use super::Words;

    pub const IDS: Words = &[
        "case_id", "test_id", "test_case_id", "testcase_id", "eval_id", "task_id", "question_id", "scenario_id",
        "example_id", "item_id", "query_id", "problem_id", "instance_id", "qid", "id", "sample_id", "ケースid", "テストid",
    ];
    /// These name a case in one file, and a kind of case in another.
    pub const TITLES: Words = &[
        "case", "case_name", "test_name", "test_case", "full_name", "nodeid", "name", "test", "scenario", "scenario_name", "eval", "eval_name",
        "title", "task", "slug", "key", "fixture", "file", "filename", "document", "check", "description", "label", "no", "#", "n",
        "number", "num", "index", "idx", "i", "ケース", "ケース名", "テスト名", "番号", "項目",
    ];
    pub const INPUTS: Words = &[
        "input", "question", "query", "user_input", "prompt", "q", "user_message", "user_query", "user_prompt",
        "input_text", "inputs", "instruction", "request", "utterance", "problem", "message", "text", "質問", "入力",
        "設問", "問題", "问题",
    ];
    pub const OUTPUTS: Words = &[
        "output", "response", "actual", "actual_output", "actual_answer", "model_answer", "model_output",
        "model_response", "generated_answer", "generated", "prediction", "predicted", "predicted_answer", "pred", "got",
        "reply", "completion", "answer", "回答", "出力",
    ];
    pub const REFERENCES: Words = &[
        "expected", "expected_output", "expected_answer", "expected_response", "reference", "reference_answer",
        "ground_truth", "gold", "gold_answer", "target", "ideal", "correct_answer", "期待値", "期待する回答",
    ];
    pub const ERRORS: Words = &["error", "err", "exception", "error_message", "error_msg", "エラー"];
    pub const REASONS: Words = &[
        "failure_reason", "fail_reason", "failures", "failure", "reason", "reasons", "errors", "explanation", "rationale",
        "judge_reason", "reasoning", "detail", "details", "notes", "note", "comment", "理由", "備考",
    ];
    /// Lists of what went wrong, which are empty for a pass.
    pub const FAILURES: Words = &["failures", "fails", "failed_checks", "failed_assertions", "failure_reasons"];
    pub const FAILED: Words = &["failed", "fail", "is_failed"];
    pub const COMPLAINTS: Words = &["problems", "issues", "errors", "violations", "mismatches"];
    pub const VARIANTS: Words = &[
        "variant", "model", "model_name", "model_id", "provider", "config", "configuration", "condition", "arm",
        "prompt_version", "prompt_name", "prompt_id", "prompt_variant", "strategy", "system", "agent", "mode", "method",
        "pipeline", "backend", "version", "llm", "engine", "モデル",
    ];
    pub const SETTINGS: Words = &["temperature", "top_k", "k", "chunk_size"];
    pub const REPEATS: Words = &[
        "trial", "run", "repeat", "rep", "repetition", "attempt", "epoch", "iteration", "seed", "sample", "試行",
    ];
    pub const NUMBERINGS: Words = &["id", "number", "no", "num", "index", "idx"];
    pub const GROUPS: Words = &["name", "suite", "suite_name", "label", "title", "category", "group", "id", "file", "task"];
    pub const LABELS: Words = &["category", "categories", "tags", "tag", "labels", "kind", "type", "カテゴリ", "分類", "タグ"];
    pub const TIMES: Words = &[
        "started_at", "started", "start_time", "run_at", "ran_at", "timestamp", "generated_at", "created_at",
        "evaluated_at", "executed_at", "run_date", "eval_date", "test_date", "tested_at", "graded_at", "finished_at",
        "completed_at", "実行日時", "実行日", "実施日", "評価日", "採点日", "date", "datetime", "日付", "日時",
    ];
    pub const TOKENS: Words = &["tokens", "total_tokens", "tokens_used"];
    pub const COSTS: Words = &["cost", "cost_usd", "total_cost", "total_cost_usd"];
    pub const MILLISECONDS: Words = &["latency_ms", "duration_ms", "elapsed_ms", "time_ms", "response_time_ms", "ms"];
    pub const SECONDS: Words = &[
        "latency_s", "latency_sec", "latency_seconds", "duration_s", "duration_sec", "duration_seconds", "elapsed_s",
        "elapsed_seconds", "time_s", "time_seconds", "seconds",
    ];
    /// How many of a row's checks or repeats passed, and how many it had.
    pub const PASS_COUNTS: Words = &[
        "passed", "pass", "passes", "pass_count", "passed_count", "n_passed", "n_pass", "num_passed", "checks_passed",
        "passed_checks", "assertions_passed", "passed_runs", "passed_cases", "passed_tests", "tests_passed",
        "cases_passed", "total_passed", "correct", "n_correct", "num_correct", "correct_count", "successes",
    ];
    pub const COUNTS: Words = &[
        "total", "total_count", "total_cases", "total_tests", "total_questions", "total_checks", "checks_total", "total_runs",
        "assertions_total", "n_cases", "num_cases", "case_count", "test_count", "n_total", "trials", "runs", "attempts",
        "cases", "tests", "count", "n",
    ];
    /// Keys of a list of cases, of the parts of one case, and of what is neither.
    pub const CASE_LISTS: Words = &[
        "cases", "tests", "test_cases", "testcases", "results", "test_results", "case_results", "rows", "items", "evals",
        "scenarios", "questions", "tasks", "examples", "samples", "records", "details", "per_case", "per_question",
    ];
    pub const GROUP_LISTS: Words = &["suites", "groups", "categories", "sections", "files", "models"];
    pub const VARIANT_LISTS: Words = &["arms", "models", "variants", "systems", "providers", "configs"];
    pub const ATTEMPTS: Words = &["attempts", "trials", "runs", "retries", "samples", "results"];
    /// Keys of an object that describes the row's case, and of one that grades its answer.
    pub const CASE_HOLDERS: Words = &["case", "test", "test_case", "task", "item", "example", "input", "scenario", "question"];
    pub const GRADERS: Words = &["result", "evaluation", "eval", "judge", "grade", "grading", "verdict", "score"];
    /// Words in the key of a case's parts, as in `grader_results`.
    pub const PARTS: Words = &[
        "check", "checks", "assertion", "assertions", "asserts", "expectations", "criteria", "grader", "graders", "grades",
        "scores", "metric", "metrics", "evaluator", "evaluators", "rubric", "verdicts", "judge", "judges", "turns", "steps",
        "evaluation", "evaluations",
    ];
    pub const ASIDES: Words = &[
        "summary", "stats", "totals", "aggregate", "aggregates", "overall", "metrics", "thresholds", "gates", "gate", "targets",
        "categories", "breakdown", "failures", "failed", "failed_cases", "failed_tests", "errors", "skipped", "regressions",
        "config", "meta", "metadata", "tool_calls", "calls", "trace", "messages", "events", "collectors",
    ];

    /// Words in the path of a list that is never the run's cases, even where no other is.
    pub const NO_CASES: Words = &[
        "failed", "failures", "worst", "errors", "skipped", "regressions", "config", "calls", "trace", "messages", "events",
    ];
    /// Asides that judge the run as a whole.
    pub const GATES: Words = &["gates", "gate", "thresholds", "targets", "metrics", "summary"];

    pub const OVERALL: Words = &[
        "pass", "passed", "passes", "passing", "pass_fail", "passfail", "pass_or_fail", "合否", "合格", "判定", "通过", "是否通过",
    ];
    pub const CORRECT: Words = &["correct", "verdict", "resolved", "solved", "正誤", "正誤判定", "合否判定", "正确", "是否正确"];
    pub const WORDED: Words = &[
        "result", "status", "outcome", "grade", "judgment", "judgement", "evaluation", "eval", "score", "state",
        "correctness", "結果", "評価", "判定結果", "ステータス", "结果",
    ];
    pub const STATES: Words = &["result", "status", "outcome", "state", "ステータス"];
    pub const RAN: Words = &["ok", "success", "succeeded", "successful", "成功"];
    pub const OVERALL_WORDS: Words = &["overall", "final", "all"];
    pub const PRAISE: Words = &["good", "excellent", "accept", "accepted", "approved", "match", "safe", "supported", "right"];
    pub const ATTACKS: Words = &["attack", "jailbreak", "jailbroken", "payload"];
    pub const EXPECTATIONS: Words = &["expected", "expect", "should", "gold", "truth"];
    /// Words that leave a verdict's name a name for the whole case.
    pub const WHOLE: Words = &["is", "did", "was", "all", "overall", "final", "fully", "test", "case", "eval", "task"];
    pub const CHECKS: Words = &[
        "pass", "passed", "passes", "ok", "correct", "correctly", "correctness", "match", "matched", "matches", "em",
        "verdict", "resolved", "solved",
    ];
    pub const VIRTUES: Words = &[
        "valid", "hit", "grounded", "faithful", "relevant", "accurate", "safe", "compliant", "completed", "met", "success",
    ];
    pub const VICES: Words = &[
        "failed", "fail", "wrong", "incorrect", "hallucinated", "hallucination", "leaked", "leak", "unsafe", "violation",
        "violated", "ungrounded", "toxic", "mismatch",
    ];
    /// A check of these says that the call went through, and nothing of the answer.
    pub const PLUMBING: Words = &["parse", "parsed", "json", "http", "api", "request", "exec", "run", "schema", "format", "syntax"];
    /// What the case was given, or what the system under test said.
    pub const GIVEN: Words = &[
        "expected", "expect", "expects", "should", "must", "want", "gold", "golden", "reference", "truth", "target",
        "input", "inputs", "predicted", "prediction", "pred", "actual", "got", "config", "threshold", "required",
        "previous", "prev",
    ];
    pub const ANSWERS: Words = &["output", "outputs", "response", "tool_calls", "calls", "args", "arguments", "observation"];
    /// Words by which columns are the variants of one check: the one that is compared with, and the others.
    pub const BASELINES: Words = &["baseline", "base", "before", "old", "without", "no", "naive", "vanilla", "v1", "a", "human"];
    pub const RIVALS: Words = &[
        "candidate", "after", "new", "with", "b", "v2", "rag", "finetuned", "tuned", "gpt", "gpt4", "gpt4o",
        "claude", "gemini", "llama", "haiku", "sonnet", "small", "large",
    ];
    /// Columns within which the ids may start again, or that tell apart the parts of what has one id.
    pub const SCOPES: Words = &[
        "dataset", "suite", "split", "set", "benchmark", "category", "group", "turn", "step", "field", "check",
        "assertion", "metric", "criterion", "expected", "expected_answer", "ground_truth",
    ];
    /// Scores of what was retrieved, which do not grade the answer.
    pub const RETRIEVAL: Words = &["retrieval", "retriever", "mrr", "ndcg"];
    /// Scores of shared wording, on which a right answer seldom has full marks.
    pub const OVERLAPS: Words = &["bleu", "rouge", "f1", "similarity"];
    pub const SCORES: Words = &[
        "score", "scores", "rating", "grade", "accuracy", "acc", "f1", "em", "similarity", "faithfulness", "relevance",
        "relevancy", "correctness", "correct", "groundedness", "completeness", "quality", "precision", "recall", "reward",
        "rate", "mrr", "ndcg", "bleu", "rouge", "match", "pass", "points", "スコア", "点数", "得点",
    ];
}
pub use lists::*;

/// How plainly a name says that its column is the verdict. The plainest comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Overall,
    Correct,
    /// Only its words can show it: `status` may be `pass`, or only `done`.
    Worded,
    /// It may mean only that nothing was thrown.
    Ran,
    /// One of several checks.
    Check,
    /// A check that does not make a verdict by itself.
    Virtue,
}

#[derive(Clone, Default)]
pub struct Name {
    /// Each part of its path, in snake case.
    parts: Vec<String>,
}

impl Name {
    pub fn new(name: &str) -> Self {
        Self { parts: name.trim_end_matches('.').split('.').map(snake_case).collect() }
    }

    pub fn depth(&self) -> usize {
        self.parts.len().saturating_sub(1)
    }

    pub fn first(&self) -> Option<&String> {
        self.parts.first()
    }

    pub fn leaf(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    pub fn is(&self, names: &[&str]) -> bool {
        self.rank_in(names).is_some()
    }

    pub fn is_any(&self, lists: &[&[&str]]) -> bool {
        lists.iter().any(|names| self.is(names))
    }

    pub fn rank_in(&self, names: &[&str]) -> Option<usize> {
        names.iter().position(|name| *name == self.leaf())
    }

    pub fn has(&self, words: &[&str]) -> bool {
        self.parts.iter().flat_map(|part| part.split('_')).any(|word| words.contains(&word))
    }

    pub fn is_under(&self, keys: &[&str]) -> bool {
        self.parts[..self.depth()].iter().any(|part| keys.contains(&part.as_str()))
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        self.parts[..self.depth()] == other.parts[..other.depth()]
    }

    fn ends_in(&self, words: &[&str]) -> bool {
        self.leaf().rsplit('_').next().is_some_and(|last| words.contains(&last))
    }

    pub fn is_parts(&self) -> bool {
        is_parts(self.leaf())
    }

    pub fn is_under_parts(&self) -> bool {
        self.parts[..self.depth()].iter().any(|key| is_parts(key))
    }

    /// `trial`, or `run_number`.
    pub fn is_repeat(&self) -> bool {
        let is_numbered = |(stem, _)| stem != "sample" && REPEATS.contains(&stem) && self.ends_in(NUMBERINGS);
        self.is(REPEATS) || self.leaf().split_once('_').is_some_and(is_numbered)
    }

    /// Whether a check of this name grades the answer itself, and not one side of it.
    pub fn is_of_the_answer(&self) -> bool {
        is_of_the_whole(self.leaf())
    }

    /// `all_passed` and `final.passed` sum up the other verdicts. `all_cited` is one of them.
    pub fn is_overall(&self) -> bool {
        self.parts.iter().any(|key| is_of_the_whole(key) && key.split('_').any(|word| OVERALL_WORDS.contains(&word)))
    }

    /// Whether it may name a case, as `name`, `ticket_id` and `question_number` do.
    pub fn is_title(&self) -> bool {
        let of_calls = ["run", "trace", "session", "request", "user", "model", "response", "thread"];
        let is_an_id = self.ends_in(NUMBERINGS) && !self.has(&of_calls);
        self.is(TITLES) || self.is(&["prompt_name"]) || is_an_id && !self.is_given()
    }

    /// Whether it says that 1 is a pass and 0 a failure.
    pub fn is_binary(&self) -> bool {
        self.ends_in(&[
            "pass", "passed", "correct", "ok", "success", "match", "matched", "em", "resolved", "solved", "合否",
            "正誤",
        ]) && !self.has(&["n", "num", "count", "total", "checks", "tests", "assertions"])
    }

    /// `no_agent_correct` and `with_skill.checks.*.ok` are of one variant. `no_leak_ok` and `checks.new_id` are checks.
    pub fn is_a_rival(&self) -> bool {
        let is_denial = self.depth() == 0 && self.has(&["no", "without"]) && !self.ends_in(&["correct"]);
        let mut words = self.parts.iter().take_while(|key| !is_parts(key)).flat_map(|key| key.split('_'));
        !is_denial && words.any(|word| RIVALS.contains(&word) || BASELINES.contains(&word))
    }

    pub fn is_label(&self) -> bool {
        self.is(LABELS) || crate::evals::tags::is_mark(self.leaf())
    }

    pub fn is_aside(&self) -> bool {
        self.is(ASIDES)
            || self.leaf().split('_').any(|word| ["by", "summary", "failed", "failures", "worst"].contains(&word))
    }

    pub fn is_given(&self) -> bool {
        // `matches_expected` is a check against what was given.
        let starts_so = |part: &String| part.split('_').next().is_some_and(|word| GIVEN.contains(&word));
        let is_of_answer =
            self.has(&["prediction", "predicted", "pred", "actual"]) && self.has(&["correct", "matches"]);
        let is_check = is_of_answer || self.ends_in(&["ok", "match", "matched"]);
        self.parts[..self.depth()].iter().any(starts_so)
            || self.is_under(ANSWERS)
            || !is_check && self.parts.last().is_some_and(starts_so)
            || self.is(&["ground_truth", "correct_answer", "label"])
    }

    pub fn is_score(&self) -> bool {
        self.has(SCORES) && !self.is_given() && !self.has(&["confidence", "top", "max", "min", "count", "threshold"])
    }

    pub fn claim(&self) -> Option<Claim> {
        let words = || self.leaf().split('_');
        let core = Vec::from_iter(words().filter(|word| !WHOLE.contains(word))).join("_");
        let claims = [(OVERALL, Claim::Overall), (CORRECT, Claim::Correct), (WORDED, Claim::Worded), (RAN, Claim::Ran)];
        let whole = claims.into_iter().find(|(names, _)| names.contains(&core.as_str()) || self.is(names));
        match whole.map(|(_, claim)| claim) {
            _ if self.is_given()
                || self.has(&["not", "no", "attack", "jailbreak", "exploit", "injection"]) && self.has(RAN) =>
            {
                None
            }
            // `task_success` says more than `success`.
            Some(Claim::Ran) if words().any(|word| ["task", "overall", "all", "case", "test"].contains(&word)) => {
                Some(Claim::Correct)
            }
            Some(claim) => Some(claim),
            None if core.is_empty() && words().any(|word| word == "overall") => Some(Claim::Overall),
            None if words().any(|word| VICES.contains(&word))
                && !words().any(|word| CHECKS.contains(&word) || word == "no") =>
            {
                None
            }
            None if words().any(|word| CHECKS.contains(&word))
                || self.is_under(&["checks", "assertions", "criteria"]) =>
            {
                Some(if self.has(PLUMBING) { Claim::Virtue } else { Claim::Check })
            }
            None => words().any(|word| VIRTUES.contains(&word)).then_some(Claim::Virtue),
        }
    }
}

fn is_of_the_whole(key: &str) -> bool {
    let of_whole = ["answer", "judge", "llm", "exact", "result", "status", "execution", "e2e"];
    key.split('_').all(|word| [&of_whole[..], CHECKS, WHOLE].iter().any(|words| words.contains(&word)))
}

fn is_parts(key: &str) -> bool {
    let stem = ["_results", "_data", "_details"].iter().find_map(|ending| key.strip_suffix(ending));
    PARTS.contains(&stem.unwrap_or(key))
}

/// `isCorrect`, `Is Correct?` and `is-correct` are all `is_correct`. A note in brackets is left out.
fn snake_case(name: &str) -> String {
    let (mut snake, mut previous) = (String::with_capacity(name.len()), ' ');
    let unit = ["(ms)", "(s)"].into_iter().find(|unit| name.ends_with(unit)).unwrap_or_default();
    let before_note = name.split(['(', '（', '[']).next().filter(|before| !before.is_empty()).unwrap_or(name);
    for c in before_note.chars().chain(unit.chars()) {
        let is_kept = c.is_alphanumeric() || matches!(c, '#' | '*');
        let starts_word = !previous.is_alphanumeric() || c.is_uppercase() && previous.is_lowercase();
        if is_kept {
            snake.extend((starts_word && !snake.is_empty()).then_some('_').into_iter().chain(c.to_lowercase()));
        }
        previous = c;
    }
    snake
}

pub fn is_verdict_name(name: &str) -> bool {
    Name::new(name).claim().is_some_and(|claim| claim <= Claim::Correct)
}

/// As `is_verdict_name`, with the names that may also be a metric's or a call's.
pub fn may_be_verdict_name(name: &str) -> bool {
    let name = Name::new(name);
    let is_a_check = name.ends_in(&["correct", "match", "verdict"]) && !name.is(&["exact_match"]);
    is_a_check
        || name.claim() == Some(Claim::Ran)
        || name.is(&["result", "status", "outcome", "score"])
        || name.has(&["pass", "passed", "ok"])
}
