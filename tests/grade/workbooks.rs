//! Cases and outputs in tables, and the score sheet that is made of them.

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};

use crate::support::{Sandbox, fixture};

fn verdicts(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let done = sandbox.run(&["grade", file]);
    assert_eq!(done.code, 0, "{done}");
    let trials = done.stdout.lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap());
    trials.map(|trial| format!("{} {}", trial["case"], trial["verdict"]).replace('"', "")).collect()
}

pub fn write_workbook(sandbox: &Sandbox, name: &str, tabs: &[Vec<Vec<String>>]) {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for rows in tabs {
        workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    }
    sandbox.write(name, workbook.save_to_buffer().unwrap());
}

pub fn read_tab(sandbox: &Sandbox, name: &str, tab: usize) -> Vec<Vec<String>> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(sandbox.path().join(name)).unwrap();
    let formulas = workbook.worksheet_formula(&workbook.sheet_names()[tab]).unwrap();
    assert!(formulas.used_cells().next().is_none());
    let cells = workbook.worksheet_range_at(tab).unwrap().unwrap();
    cells.rows().map(|row| row.iter().map(Data::to_string).collect()).collect()
}

fn rows(text: &str) -> Vec<Vec<String>> {
    text.lines().map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

fn sample() -> Sandbox {
    Sandbox::with(&[("cases.csv", &std::fs::read_to_string(fixture("grading/cases.csv")).unwrap())])
}

#[test]
fn one_table_holds_cases_items_and_outputs() {
    assert_eq!(verdicts(&sample(), "cases.csv"), ["R01 pass", "R02 fail", "R03 pass"]);
}

#[test]
fn a_number_is_read_as_its_cell_shows_it() {
    let (sandbox, mut workbook) = (Sandbox::new(), rust_xlsxwriter::Workbook::new());
    let table = rows("id,item,expected,output\na,margin,,margin: 8.0%\nb,margin,,margin: 0.08%\nc,ratio,,ratio: 8.4");
    let tab = workbook.add_worksheet().write_row_matrix(0, 0, &table).unwrap();
    for (row, number, format) in [(1, 0.08, "0.0%"), (2, 0.08, "0.0%;▲0.0%"), (3, 8.0, "#,##0.0")] {
        tab.write_number_with_format(row, 2, number, &rust_xlsxwriter::Format::new().set_num_format(format)).unwrap();
    }
    sandbox.write("cases.xlsx", workbook.save_to_buffer().unwrap());
    assert_eq!(verdicts(&sandbox, "cases.xlsx"), ["a pass", "b fail", "c fail"]);
}

#[test]
fn repeats_stand_in_rows_in_columns_or_in_a_tab_of_their_own() {
    let sandbox = Sandbox::with(&[
        ("rows.csv", "Title\n\nID,Question,Expected,Output\na,Capital?,Paris,Paris\na,Capital?,Paris,Rome\n以上,,,\n"),
        ("columns.csv", "ケースID,設問,正解,回答1,回答（2回目）\na,首都は,Paris,Paris,Rome\n"),
    ]);
    write_workbook(
        &sandbox,
        "tabs.xlsx",
        &[rows("id,input,expected,output\na,Capital?,Paris"), rows("id,run,output\na,1,Paris\na,2,Rome")],
    );
    for file in ["rows.csv", "columns.csv", "tabs.xlsx"] {
        assert_eq!(verdicts(&sandbox, file), ["a pass", "a fail"], "{file}");
    }
}

#[test]
fn slips_in_a_table_of_cases_are_refused() {
    let tables = [
        "id,input,禁止事項,output\na,q,x,x\n",
        "id,input,requierd,output\na,q,x,x\n",
        "id,input,expected,output\na,q,x,x\n,other,y,y\n",
        "id,input,expected,output\na,q,x,x\na,other,y,y\n",
        "id,input,expected,非公開,output\na,q,x,たぶん,x\n",
        "id,item,expected,derivation,output\na,margin,8.0%,1/3,x\n",
        "id,expected,output\na,4,820,x\n",
    ];
    let refusals = tables.map(|table| Sandbox::with(&[("c.csv", table)]).run(&["grade", "c.csv"]).to_string());
    insta::assert_snapshot!(refusals.concat());
}

#[test]
fn the_score_sheet_holds_the_machines_grades_and_is_read_back() {
    for (language, axes) in
        [("ja", "①数値, ②出典, ③論理, ④形式, ⑤再現"), ("en", "accuracy, sourcing, logic, format, reproducibility")]
    {
        let sandbox = sample();
        assert_eq!(
            sandbox.run(&["grade", "cases.csv", "-o", "s.xlsx", "--lang", language, "--started", "2026/12/1"]).code,
            0
        );
        let mut sheet = read_tab(&sandbox, "s.xlsx", 0);
        insta::assert_snapshot!(
            format!("score_sheet_{language}"),
            sheet.iter().map(|row| row.join(" | ") + "\n").collect::<String>()
        );
        let config = format!(
            "gate: {{s: {{results: s.xlsx, rubric: {{axes: [{axes}], min_total: 11, floors: {{{}: 2}}}}}}}}",
            axes.split(", ").nth(1).unwrap()
        );
        sandbox.write("promptflow.yaml", config);
        let judge = || sandbox.json(&["gate", "--today", "2026-12-02"])["suites"][0].clone();
        assert_eq!(judge()["cases"], json!({"total": 3, "passed": 0}));
        let first = sheet[0].iter().position(|heading| axes.starts_with(heading.as_str())).unwrap();
        let open = sheet.iter_mut().flat_map(|row| &mut row[first..first + 4]).filter(|cell| cell.is_empty());
        open.for_each(|cell| *cell = "3".into());
        write_workbook(&sandbox, "s.xlsx", &[sheet]);
        let suite = judge();
        assert_eq!((&suite["cases"]["passed"], &suite["failures"][0]["name"]), (&json!(2), &json!("R02")));
        assert_eq!(suite["hold_out"], json!({"total": 1, "passed": 1}));
    }
}

#[test]
fn a_seeded_fifth_is_marked_and_no_text_becomes_a_formula() {
    let table: String = (0..50).map(|index| format!("c{index},=1+1,@SUM(A1)\n")).collect();
    let sandbox = Sandbox::with(&[("c.csv", &format!("id,input,output\n{table}"))]);
    let marked = |name: &str, seed: &str| -> Vec<String> {
        sandbox.run(&["grade", "c.csv", "-o", name, "--seed", seed]);
        let sheet = read_tab(&sandbox, name, 0);
        assert!(sheet[1].contains(&"=1+1".to_owned()));
        sheet.into_iter().filter(|row| row.contains(&"yes".to_owned())).map(|row| row[0].clone()).collect()
    };
    let first = marked("a.xlsx", "0");
    assert!(first.len() == 10 && first == marked("b.xlsx", "0") && first != marked("c.xlsx", "1"));
    assert_eq!(sandbox.run(&["grade", "c.csv", "-o", "a.xlsx"]).code, 2, "people's grades are never replaced");
}

#[test]
fn the_starter_workbook_is_graded_as_it_is() {
    for language in ["en", "ja"] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run(&["init", "--workbook", "cases.xlsx", "--lang", language]).code, 0);
        assert_eq!(verdicts(&sandbox, "cases.xlsx"), ["R01 pass", "R02 pass", "R03 pass"]);
        assert_eq!(sandbox.run(&["grade", "cases.xlsx", "-o", "sheet.xlsx"]).code, 0);
        assert_eq!(sandbox.json(&["gate"])["suites"][0]["trials"]["unscored"], 3);
    }
}
