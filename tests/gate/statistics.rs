//! The expected values are from SciPy: `binomtest`, its Wilson interval, and sums of `hypergeom`.

use promptflow::gate::Share;
use promptflow::gate::statistics::{ALPHA, Stratum, is_significant, p_value, wilson};

#[track_caller]
fn assert_close(ours: f64, theirs: f64) {
    assert!((ours - theirs).abs() <= theirs * 1e-9, "{ours} is not {theirs}");
}

fn stratum((passed, total): (usize, usize), after: (usize, usize)) -> Stratum {
    Stratum { before: Share { passed, total }, after: Share { passed: after.0, total: after.1 } }
}

#[test]
fn intervals_agree_with_scipy() {
    for (passed, total, low, high) in [
        (16, 20, 0.5839825677481065, 0.9193423374202021),
        (0, 5, 0.0, 0.43448246478317476),
        (5, 5, 0.5655175352168251, 1.0),
        (1, 3, 0.06149194472039626, 0.7923403991979523),
        (45036, 50040, 0.8973407003757876, 0.9025978901287186),
    ] {
        assert_close(wilson(passed, total)[0], low);
        assert_close(wilson(passed, total)[1], high);
    }
}

#[test]
fn with_one_trial_a_case_it_is_mcnemars_exact_test() {
    let expected =
        [(5, 0, 0.03125), (3, 2, 0.5), (8, 2, 0.0546875), (0, 3, 1.0), (0, 0, 1.0), (5200, 5000, 0.02439398156341117)];
    for (regressed, fixed, p) in expected {
        let kinds = [(1, 0, regressed), (0, 1, fixed), (1, 1, 50), (0, 0, 7)];
        assert_close(
            p_value(kinds.into_iter().flat_map(|(was, now, cases)| vec![stratum((was, 1), (now, 1)); cases])),
            p,
        );
    }
}

#[test]
fn p_values_with_repeats_agree_with_scipy() {
    assert_close(p_value([stratum((3, 3), (0, 3))]), 0.05);
    assert_close(
        p_value([stratum((5, 5), (1, 3)), stratum((2, 4), (0, 2)), stratum((1, 1), (7, 10))]),
        0.03116883116883117,
    );
    assert_close(p_value([stratum((190, 200), (170, 200))]), 0.0006424663797225992);
    let many = [vec![stratum((3, 3), (2, 3)); 30], vec![stratum((2, 3), (3, 3)); 20]].concat();
    assert_close(p_value(many), 0.10131937553227033);
}

const RUNS: usize = 500;

/// In how many percent of simulated runs the test fails, when `broken` percent of the cases go from always passing
/// to always failing. Of the cases, 70% always pass, 10% always fail, and 20% pass with a chance from 0.3 to 0.9.
fn alarms(cases: usize, trials: usize, broken: usize) -> f64 {
    let mut random = fastrand::Rng::with_seed(1);
    let mut alarm = || {
        let strata = (0..cases).map(|case| {
            let (before, after) = match case * 100 / cases {
                place if place < broken => (1.0, 0.0),
                ..70 => (1.0, 1.0),
                70..80 => (0.0, 0.0),
                _ => [0.3 + 0.6 * random.f64(); 2].into(),
            };
            let mut run = |chance: f64| (0..trials).map(|_| random.f64() < chance).collect::<Share>();
            Stratum { before: run(before), after: run(after) }
        });
        is_significant(p_value(strata), ALPHA)
    };
    (0..RUNS).filter(|_| alarm()).count() as f64 * 100.0 / RUNS as f64
}

#[test]
fn unchanged_runs_seldom_fail_and_the_docs_give_the_power() {
    let mut table = String::new();
    for (cases, label) in [(20, "20"), (100, "100"), (1000, "1,000")] {
        for trials in [1, 3] {
            let [unchanged, five, ten, twenty] = [0, 5, 10, 20].map(|broken| alarms(cases, trials, broken));
            assert!(unchanged <= 5.0, "{cases} cases, {trials} trials: {unchanged}%");
            table += &format!("| {label} | {trials} | {unchanged:.1}% | {five:.0}% | {ten:.0}% | {twenty:.0}% |\n");
        }
    }
    assert!(include_str!("../../docs/baselines.md").replace('\r', "").contains(&table), "\n{table}");
}
