//! Symbols that a spreadsheet turned into dates.

use super::spelling::is_number;

const MARKS: [char; 5] = ['-', '/', '.', ' ', ','];

/// One gene that a date may have been: its present symbol and its former one.
pub(super) type Reading = [String; 2];

/// The genes that this text may have been before it became a date. `None` if it is no date.
pub(super) fn readings(text: &str) -> Option<Vec<Reading>> {
    let mut dates = dates(text);
    dates.dedup();
    (!dates.is_empty()).then(|| dates.into_iter().flat_map(genes).collect())
}

/// The symbols that HGNC had approved and that spreadsheets read as this month and day.
fn genes((month, day): (u32, u32)) -> Vec<Reading> {
    let family =
        |present: &str, former: &str| [format!("{present}{day}"), format!("{former}{day}")];
    match (month, day) {
        (3, 1..=2) => vec![family("MARCHF", "MARCH"), family("MTARC", "MARC")],
        (3, 3..=11) => vec![family("MARCHF", "MARCH")],
        (9, 1..=14) => vec![family("SEPTIN", "SEPT")],
        (9, 15) => vec![["SELENOF".into(), "SEP15".into()]],
        (12, 1) => vec![family("DELEC", "DEC")],
        _ => Vec::new(),
    }
}

/// A quick test that most other names fail: a date starts with a number or a month.
pub(super) fn may_be_date(text: &str) -> bool {
    let first = text.split(MARKS).find(|part| !part.is_empty());
    first.is_some_and(|first| is_number(first) || month(first).is_some())
}

/// Every month and day that the text can mean.
fn dates(text: &str) -> Vec<(u32, u32)> {
    let date = text.trim_end_matches("00:00:00").trim_end_matches([' ', 'T']);
    if !(5..=18).contains(&date.len()) || !may_be_date(text) {
        return Vec::new();
    }
    let parts: Vec<&str> = date.split(MARKS).filter(|p| !p.is_empty()).collect();
    let number = |part: &str| part.parse::<u32>().ok().filter(|_| is_number(part));
    let numbers: Option<Vec<u32>> = parts.iter().map(|part| number(part)).collect();
    let mut dates = match (numbers.as_deref(), &parts[..]) {
        (Some(&[serial]), _) => from_serial(serial).map_or_else(Vec::new, with_year_as_day),
        (Some(&[year @ 1900..=2100, month, day]), _) => with_year_as_day((year, month, day)),
        (Some(&[a, b, _]), _) if date.contains('.') => vec![(b, a)],
        (Some(&[a, b, _]), _) => vec![(a, b), (b, a)],
        (None, &[a, b] | &[a, b, _]) => {
            month(b).zip(number(a)).or(month(a).zip(number(b))).into_iter().collect()
        }
        _ => Vec::new(),
    };
    dates.retain(|(month, day)| (1..=12).contains(month) && (1..=31).contains(day));
    dates
}

/// Some locales read SEPT2 as September 2002.
fn with_year_as_day((year, month, day): (u32, u32, u32)) -> Vec<(u32, u32)> {
    let as_year = (day == 1 && (2001..=2015).contains(&year)).then(|| (month, year - 2000));
    [(month, day)].into_iter().chain(as_year).collect()
}

/// The date of a day number of this century, if it is one that a symbol becomes.
fn from_serial(serial: u32) -> Option<(u32, u32, u32)> {
    use calamine::{ExcelDateTime, ExcelDateTimeType};
    (36_526..50_000).contains(&serial).then_some(())?;
    let date = ExcelDateTime::new(serial.into(), ExcelDateTimeType::DateTime, false);
    let (year, month, day, ..) = date.to_ymd_hms_milli();
    let (month, day) = (month.into(), day.into());
    (!genes((month, day)).is_empty()).then_some((year.into(), month, day))
}

fn month(word: &str) -> Option<u32> {
    const MONTHS: [(&str, u32); 12] = [
        ("feb", 2),
        ("mar", 3),
        ("march", 3),
        ("mrz", 3),
        ("apr", 4),
        ("sep", 9),
        ("sept", 9),
        ("oct", 10),
        ("okt", 10),
        ("nov", 11),
        ("dec", 12),
        ("dez", 12),
    ];
    MONTHS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, month)| month)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn symbols(text: &str) -> Option<Vec<String>> {
        readings(text).map(|genes| genes.into_iter().map(|[present, _]| present).collect())
    }

    #[test]
    fn a_date_gives_every_gene_that_it_may_have_been() {
        for text in ["2-Sep", "Sep-02", "02. Sep", "2024-09-02 00:00:00", "9/2/24", "45537"] {
            assert_eq!(symbols(text).unwrap(), ["SEPTIN2"], "{text}");
        }
        assert_eq!(symbols("2-Mar").unwrap(), ["MARCHF2", "MTARC2"]);
        assert_eq!(symbols("3/9/2024").unwrap(), ["MARCHF9", "SEPTIN3"]);
        assert_eq!(symbols("4-Oct"), Some(Vec::new()));
        assert_eq!(symbols("NKX2-1"), None);
    }
}
