//! Charset detection through its public interface. The sample texts are model-written.

use encoding_rs::*;
use uri_octets::Status;
use uri_octets::charset::Candidates;

const SIGNATURE: &[u8] = b"\xFF\x00\x9C";

const SAMPLES: &[(&str, &str, &[&Encoding])] = &[
    ("ja", "東京の天気", &[SHIFT_JIS, EUC_JP]),
    ("ja", "ｽﾏｰﾄﾌｫﾝ ｹｰｽ", &[SHIFT_JIS, EUC_JP]),
    ("ko", "서울 날씨", &[EUC_KR]),
    ("zh-CN", "北京天气预报", &[GBK]),
    ("zh-TW", "台北天氣預報", &[BIG5]),
    ("th", "พยากรณ์อากาศ", &[WINDOWS_874]),
    (
        "ru",
        "погода в Москве",
        &[WINDOWS_1251, KOI8_R, IBM866, ISO_8859_5],
    ),
    (
        "ru",
        "ПРОГНОЗ ПОГОДЫ",
        &[WINDOWS_1251, KOI8_R, IBM866, ISO_8859_5],
    ),
    ("uk", "погода у Києві", &[WINDOWS_1251, KOI8_U]),
    ("el", "Άνοιξη στην Αθήνα", &[WINDOWS_1253, ISO_8859_7]),
    ("he", "מזג האוויר", &[WINDOWS_1255, ISO_8859_8]),
    ("ar", "حالة الطقس اليوم", &[WINDOWS_1256, ISO_8859_6]),
    ("pl", "książka kucharska", &[WINDOWS_1250, ISO_8859_2]),
    ("cs", "PŘEDPOVĚĎ POČASÍ", &[WINDOWS_1250, ISO_8859_2]),
    ("lt", "orų prognozė", &[WINDOWS_1257]),
    ("tr", "yağmur yağışı", &[WINDOWS_1254]),
    ("vi", "thơ\u{300}i tiê\u{301}t", &[WINDOWS_1258]),
    ("fr", "l’été à Genève", &[WINDOWS_1252]),
    ("de", "Größe für 5 €", &[WINDOWS_1252, ISO_8859_15]),
];

fn any() -> Candidates {
    let mut candidates = Candidates::default();
    candidates.add_any();
    candidates
}

fn language(tag: &str) -> Candidates {
    let mut candidates = Candidates::default();
    candidates.add_language(tag.as_bytes()).unwrap();
    candidates
}

fn charsets(encodings: &[&'static Encoding]) -> Candidates {
    let mut candidates = Candidates::default();
    encodings
        .iter()
        .for_each(|encoding| candidates.add_charset(encoding));
    candidates
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, lacks_characters) = encoding.encode(text);
    assert!(!lacks_characters, "{text} in {}", encoding.name());
    bytes.into_owned()
}

/// Checks each sample, with `others` in the same query, under each way to give candidates.
fn assert_samples_are_read_beside(others: &[&[u8]]) {
    for &(tag, text, encodings) in SAMPLES {
        for encoding in encodings {
            let bytes = encode(text, encoding);
            for candidates in [any(), language(tag), charsets(encodings)] {
                let found = candidates.detect(&[others, &[&bytes]].concat()).unwrap();
                let decoded = found.decode_without_bom_handling(&bytes).0;
                assert_eq!(decoded, text, "{} under {candidates:?}", encoding.name());
            }
        }
    }
}

#[test]
fn legacy_text_is_read() {
    assert_samples_are_read_beside(&[]);
}

#[test]
fn utf8_values_are_no_evidence_against_a_legacy_charset() {
    assert_samples_are_read_beside(&["✓".as_bytes(), "crème brûlée".as_bytes()]);
}

#[test]
fn a_binary_value_does_not_outvote_text() {
    assert_samples_are_read_beside(&[SIGNATURE]);
    for candidates in [Candidates::default(), any(), language("fr"), language("ru")] {
        assert_eq!(
            candidates.detect(&[SIGNATURE, "café".as_bytes()]),
            Some(UTF_8)
        );
    }
}

#[test]
fn nothing_is_guessed_by_default() {
    let none = Candidates::default();
    assert!(none.is_empty() && none.contains(UTF_8) && !none.contains(SHIFT_JIS));
    assert_eq!(none.detect(&[]), Some(UTF_8));
    assert_eq!(none.detect(&["ľЬ".as_bytes()]), Some(UTF_8));
    assert_eq!(none.detect(&[b"\x95\x5C"]), None);
}

#[test]
fn an_unknown_language_is_refused() {
    let error = Candidates::default().add_language(b"tlh").unwrap_err();
    assert_eq!(error.status(), Status::UnknownLanguage);
}

#[test]
fn a_language_settles_a_close_call_among_all_charsets() {
    for (tag, text, encoding) in [("ru", "лес", WINDOWS_1251), ("he", "כוס", WINDOWS_1255)] {
        let mut candidates = language(tag);
        candidates.add_any();
        assert_eq!(
            candidates.detect(&[&encode(text, encoding)]),
            Some(encoding)
        );
    }
}

#[test]
fn a_lone_byte_is_western_unless_a_language_says_otherwise() {
    assert_eq!(any().detect(&[b"\xE8"]), Some(WINDOWS_1252));
    assert_eq!(language("ru").detect(&[b"\xE8"]), Some(WINDOWS_1251));
}

#[test]
fn iso_2022_jp_must_be_asked_for_and_must_hold_japanese() {
    let text = encode("天気", ISO_2022_JP);
    let japanese = language("ja");
    assert_eq!(japanese.detect(&[&text, SIGNATURE]), Some(ISO_2022_JP));
    assert!(!japanese.is_plainly_utf8(&text, ISO_2022_JP));
    assert_eq!(any().detect(&[&text]), Some(UTF_8));
    assert_eq!(japanese.detect(&[b"a\x1B(Bb"]), Some(UTF_8));
    assert!(japanese.is_plainly_utf8(b"a\x1B(Bb", ISO_2022_JP));
}

#[test]
fn a_single_character_in_use_stays_utf8() {
    let is_in_use = |c: &char| c.is_alphanumeric() || *c < '\u{370}' || *c >= '\u{800}';
    for candidates in [
        any(),
        language("ja"),
        language("zh"),
        language("ko"),
        language("th"),
    ] {
        for character in ('\u{80}'..'\u{20000}').filter(is_in_use) {
            let text = character.to_string();
            assert_eq!(candidates.detect(&[text.as_bytes()]), Some(UTF_8), "{text}");
        }
    }
}

#[test]
fn legacy_text_that_is_valid_utf8_by_chance_is_read() {
    for (tag, text, encoding) in [("zh-CN", "学校", GBK), ("pl", "PÓŁNOC", WINDOWS_1250)] {
        let bytes = encode(text, encoding);
        assert!(str::from_utf8(&bytes).is_ok());
        assert_eq!(language(tag).detect(&[&bytes]), Some(encoding));
        assert!(!language(tag).is_plainly_utf8(&bytes, encoding));
    }
}

#[test]
fn one_character_follows_the_rest_of_the_query_only_if_it_is_unlikely() {
    let none = Candidates::default();
    assert!(!none.is_plainly_utf8(&encode("年", EUC_JP), EUC_JP));
    for legacy in [
        EUC_JP,
        SHIFT_JIS,
        GBK,
        EUC_KR,
        BIG5,
        WINDOWS_1251,
        WINDOWS_1252,
    ] {
        for text in ["é", "ü", "я", "£", "✓", "字", "😀", "да", "café"] {
            assert!(none.is_plainly_utf8(text.as_bytes(), legacy), "{text}");
        }
    }
}

#[test]
fn utf8_that_is_cut_short_is_not_taken_for_legacy_text() {
    let text = "погода".as_bytes();
    assert_eq!(any().detect(&[&text[..text.len() - 1]]), None);
}

#[test]
fn validity_is_checked_past_what_is_scored() {
    let mut text = encode(&"天気".repeat(5000), EUC_JP);
    assert_eq!(charsets(&[EUC_JP]).detect(&[&text]), Some(EUC_JP));
    text.push(0xFF);
    assert_eq!(charsets(&[EUC_JP]).detect(&[&text]), None);
}

#[test]
fn whatever_is_detected_is_a_candidate_and_decodes_something() {
    let mut random = fastrand::Rng::with_seed(1);
    let all = [
        any(),
        language("ja"),
        language("ru"),
        charsets(&[BIG5, GB18030, ISO_8859_8_I]),
    ];
    for _ in 0..3000 {
        let texts: Vec<Vec<u8>> = (0..random.usize(1..5))
            .map(|_| {
                let longest = random.choice([3, 6, 700]).unwrap();
                let lowest = random.choice([0, 0xA1]).unwrap();
                (0..random.usize(..longest))
                    .map(|_| random.u8(lowest..))
                    .collect()
            })
            .collect();
        let texts: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
        let candidates = random.choice(&all).unwrap();
        let Some(found) = candidates.detect(&texts) else {
            continue;
        };
        let decodes = |text: &&[u8]| !found.decode_without_bom_handling(text).1;
        assert!(
            candidates.contains(found) && texts.iter().any(decodes),
            "{texts:X?}"
        );
        candidates.is_plainly_utf8(texts[0], found);
    }
}
