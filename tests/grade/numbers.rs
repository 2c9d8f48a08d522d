use promptflow::text::grouped;
use promptflow::text::numbers::{find, parse};
use proptest::prelude::*;

use crate::support::seeded;

#[test]
fn numbers_are_read_as_people_write_them() {
    let texts: [(&str, &[f64]); 17] = [
        ("4,820百万円 は 48.2億円", &[4.82e9, 4.82e9]),
        ("1億2,000万円と3千5百円", &[1.2e8, 3500.0]),
        ("１２，３４５．５", &[12345.5]),
        ("▲1.5%、△ 3、−4、マイナス2", &[-1.5, -3.0, -4.0, -2.0]),
        ("-$3.2 million, $5M, 10k, 5m, 3km", &[-3.2e6, 5e6, 1e4, 5.0, 3.0]),
        ("3-5 days", &[3.0, 5.0]),
        ("10%-20%", &[10.0, 20.0]),
        ("- 7 items", &[7.0]),
        ("Q3 of v2", &[]),
        ("1,2,3", &[1.0, 2.0, 3.0]),
        ("about .5, then 2.", &[0.5, 2.0]),
        ("三十日以内、二千五百円", &[30.0, 2500.0]),
        ("一般に十分です", &[]),
        ("3割", &[30.0]),
        ("USD1,200", &[1200.0]),
        ("1.5e-3", &[0.0015]),
        ("2兆5千億", &[2.5e12]),
    ];
    for (text, values) in texts {
        let found: Vec<f64> = find(text).iter().map(|number| number.value).collect();
        assert!(
            found.len() == values.len() && found.iter().zip(values).all(|(a, b)| (a - b).abs() <= b.abs() * 1e-12),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn a_whole_text_is_one_number_or_none() {
    assert_eq!(parse("(1,234)").unwrap().value, -1234.0);
    assert!(["30 days", "about 3", "1 2", ""].iter().all(|text| parse(text).is_none()));
}

#[test]
fn numbers_agree_after_rounding_to_the_coarser() {
    let agree = |a, b| parse(a).unwrap().agrees(&parse(b).unwrap());
    assert!(agree("48億円", "4,823百万円") && agree("3.1", "3.14") && agree("5%", "5"));
    assert!(!agree("48.2億円", "4,830百万円") && !agree("3.10", "3.14") && !agree("$5", "5円"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_grouped_number_is_read_back(number in 0usize..1 << 50) {
        prop_assert_eq!(parse(&grouped(number)).unwrap().value, number as f64);
    }

    #[test]
    fn any_text_gives_finite_numbers(text in "[-0-9,.e+ 万億千百十一〇割円%$▲km()é]{0,24}") {
        prop_assert!(find(&text).iter().chain(&parse(&text)).all(|number| number.value.is_finite()));
    }
}
