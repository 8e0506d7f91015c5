use super::*;

/// Options are words such as `language=ja` and `percent_u`.
fn with_settings<T>(words: &str, then: impl FnOnce(&Settings) -> T) -> T {
    let mut options = Options::default();
    for (name, value) in words.split(' ').filter_map(|word| word.split_once('=')) {
        options
            .add(name.as_bytes(), Some(value.as_bytes()))
            .unwrap();
    }
    then(&Settings {
        percent_u: words.contains("percent_u"),
        character_references: words.contains("references"),
        ..Settings::new(&options)
    })
}

fn fixed(query: &str, words: &str) -> String {
    with_settings(words, |settings| {
        String::from_utf8(fix(query.as_bytes(), settings).into()).unwrap()
    })
}

fn assert_fixes(rows: &[(&str, &str, &str)]) {
    for &(words, query, expected) in rows {
        assert_eq!(fixed(query, words), expected, "{query} with {words}");
        assert_eq!(
            fixed(expected, words),
            expected,
            "{query} with {words}, again"
        );
    }
}

fn assert_keeps(rows: &[(&str, &str)]) {
    for &(words, query) in rows {
        assert_eq!(fixed(query, words), query, "with {words}");
    }
}

#[test]
fn ascii_keeps_its_spelling_in_a_changed_value() {
    assert_fixes(&[
        (
            "",
            "q=caf%C3%83%C2%A9%20a+b,%7e&&x",
            "q=caf%C3%A9%20a+b,%7e&&x",
        ),
        (
            "language=ja",
            "q=%83e%83X%83g%20e",
            "q=%E3%83%86%E3%82%B9%E3%83%88%20e",
        ),
        ("language=ja", "q=%%1B$B$%22%1B(B41", "q=%25%E3%81%8241"),
    ]);
}

#[test]
fn a_declaration_holds_only_if_the_bytes_bear_it_out() {
    assert_fixes(&[
        (
            "",
            "_charset_=koi8-r&q=%CD%C9%D2",
            "_charset_=UTF-8&q=%D0%BC%D0%B8%D1%80",
        ),
        (
            "charset_param=ie",
            "q=%95%5C;ie=sjis",
            "q=%E8%A1%A8;ie=UTF-8",
        ),
        (
            "language=ru",
            "_charset_=utf-8&q=%EC%E8%F0",
            "_charset_=utf-8&q=%D0%BC%D0%B8%D1%80",
        ),
        (
            "to=EUC-JP",
            "_charset_=UTF-8&q=%E8%A1%A8%F0%9F%98%80",
            "_charset_=EUC-JP&q=%C9%BD%26%23128512%3B",
        ),
    ]);
    // In UTF-8 these octets are an "å".
    assert_fixes(&[(
        "",
        "_charset_=EUC-KR&q=%C3%A5",
        "_charset_=UTF-8&q=%EC%B1%85",
    )]);
    assert_keeps(&[
        ("", "_charset_=EUC-KR&q=%C3%A5&r=%EC%B1%85%EC%B1%85"),
        ("", "_charset_=EUC-KR&q=p%C3%A5"),
        ("", "_charset_=EUC-JP&q=20%C2%B0&r=%D0%B4%D0%B0"),
        ("", "_charset_=Shift_JIS&q=%C2%A3"),
        ("", "ie=sjis&q=%95%5C"),
        ("", "_charset_=sjis&q=abc"),
        ("", "_charset_=sjis&q=%95"),
        ("", "_charset_=latin1&q=caf%C3%A9"),
        ("", "_charset_=utf-16&q=%FF%FE"),
        ("", "_charset_=iso-2022-jp&q=%1B$B$%22%1B(B"),
    ]);
}

#[test]
fn each_value_is_read_for_what_it_is() {
    assert_fixes(&[
        (
            "language=ja",
            "a=%E6%9D%B1%E4%BA%AC&b=%93%8C%8B%9E",
            "a=%E6%9D%B1%E4%BA%AC&b=%E6%9D%B1%E4%BA%AC",
        ),
        (
            "language=ru",
            "h=%FF%00%9C&q=%EC%E8%F0",
            "h=%FF%00%9C&q=%D0%BC%D0%B8%D1%80",
        ),
        (
            "except=pw",
            "pw=a;caf%C3%83%C2%A9;q=caf%C3%83%C2%A9",
            "pw=a;caf%C3%83%C2%A9;q=caf%C3%A9",
        ),
    ]);
}

#[test]
fn utf8_with_a_fault_is_not_taken_for_another_charset() {
    assert_keeps(&[
        ("language=ru", "q=%D0%BF%D1%80%D0%B8%D0%B2%D0%B5%D1%8"),
        ("language=ru", "q=%D0%9C%D0%BE%D1%81%D0%BA%A0%D0%B2%D0%B0"),
        (
            "language=ja",
            "q=%E6%9D%B1%E4%BA%AC%E9%83%BD%E3%81%AE%E4...",
        ),
    ]);
}

#[test]
fn text_in_the_target_charset_stays() {
    assert_keeps(&[
        ("language=ru to=cp1251", "q=%D0%D4"),
        ("language=ru to=cp1251", "q=%CC%D7%D1"),
        ("to=gbk", "q=%CF%B5%CD%B3"),
        ("to=euc-jp", "q=%C9%BD"),
    ]);
    assert_fixes(&[
        (
            "language=ru to=cp1251",
            "q=%D0%D2%C9%D7%C5%D4+%CD%C9%D2",
            "q=%EF%F0%E8%E2%E5%F2+%EC%E8%F0",
        ),
        ("to=euc-jp", "q=%C3%A9", "q=%26%23233%3B"),
    ]);
}

#[test]
fn no_parameter_is_merged_or_lost() {
    assert_keeps(&[("", "caf%C3%83%C2%A9=1&caf%C3%A9=2")]);
    assert_fixes(&[
        (
            "",
            "caf%C3%83%C2%A9=1&caf%C3%83%C2%A9=2",
            "caf%C3%A9=1&caf%C3%A9=2",
        ),
        ("percent_u", "q=%u0026a%u003Db", "q=%26a%3Db"),
    ]);
}

#[test]
fn script_escapes_are_read_only_on_request() {
    assert_fixes(&[
        (
            "percent_u language=ja",
            "q=%u6C1720%B0C",
            "q=%E6%B0%9720%C2%B0C",
        ),
        ("percent_u", "q=caf%E9%u5B57", "q=caf%C3%A9%E5%AD%97"),
        (
            "language=ru references",
            "q=%EC%E8%F0%26%2323383%3B%26%231078%3B",
            "q=%D0%BC%D0%B8%D1%80%E5%AD%97%26%231078%3B",
        ),
        ("language=ru references", "q=%26%2323383%3B", "q=%E5%AD%97"),
    ]);
    assert_keeps(&[
        ("", "q=%u5B57%26%2323383%3B"),
        ("percent_u", "a=%u0000&b=%uD83D&c=%25u5B57&d=%uFFFD"),
        (
            "language=ru references",
            "q=%D0%BC%D0%B8%D1%80%26%2323383%3B",
        ),
        ("language=ru references", "q=%26%2360%3B%26%230%3B"),
    ]);
}

#[test]
fn the_error_names_the_parameter() {
    let error = with_settings("", |settings| charset(b"a=1&b=%FF", settings)).unwrap_err();
    assert_eq!(
        error.message(),
        "The value of \"b\" is not UTF-8, and no other charset is allowed"
    );
}
