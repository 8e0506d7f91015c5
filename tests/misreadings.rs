//! Damage other than UTF-8 that was read as windows-1252. The sample texts are model-written.

mod support;

use encoding_rs::*;
use support::with_options;
use uri_octets::fix::value;

fn fixed(text: &str, words: &str) -> String {
    let fixed = with_options(words, |options| value::fix(text.as_bytes(), options));
    String::from_utf8(fixed.into_owned()).unwrap()
}

fn read_as(charset: &'static Encoding, octets: &[u8]) -> String {
    let text = charset.decode_without_bom_handling_and_without_replacement(octets);
    text.unwrap_or_else(|| panic!("{} loses octets", charset.name()))
        .into()
}

#[test]
fn utf8_is_restored_from_each_kind_of_charset() {
    for (text, charsets) in [
        (
            "погода завтра",
            &[
                WINDOWS_1251,
                KOI8_R,
                KOI8_U,
                IBM866,
                ISO_8859_5,
                X_MAC_CYRILLIC,
            ][..],
        ),
        (
            "crème brûlée",
            &[
                MACINTOSH,
                WINDOWS_1250,
                ISO_8859_2,
                ISO_8859_4,
                WINDOWS_1257,
                GBK,
                EUC_KR,
                EUC_JP,
                BIG5,
                SHIFT_JIS,
            ],
        ),
        ("καλημέρα", &[WINDOWS_1253, ISO_8859_7]),
        ("حالة الطقس", &[WINDOWS_1256]),
        ("สวัสดี", &[WINDOWS_874]),
        ("great 😀", &[MACINTOSH, WINDOWS_1251]),
    ] {
        for charset in charsets {
            let damaged = read_as(charset, text.as_bytes());
            let named = format!("charsets={}", charset.name());
            assert_eq!(fixed(&damaged, "repair_all"), text, "{named}");
            assert_eq!(fixed(&damaged, &named), text, "{named}");
        }
    }
    assert_eq!(fixed("cr├¿me br├╗l├⌐e", "repair_all"), "crème brûlée");
}

#[test]
fn a_query_guesses_no_charset_unasked() {
    for damaged in ["РїСЂРёРІРµС‚", "caf√© cr√®me", "ïðèâåò"] {
        assert_eq!(fixed(damaged, ""), damaged);
    }
    assert_eq!(fixed("ïðèâåò", "repair_all charsets=any"), "ïðèâåò");
}

#[test]
fn an_old_charset_is_restored_where_it_is_named() {
    for (language, text, charset) in [
        ("ja", "ソフトウェアの更新", SHIFT_JIS),
        ("ko", "서울 날씨", EUC_KR),
        ("zh-TW", "台北天氣預報", BIG5),
        ("ru", "погода в Москве", KOI8_R),
        ("el", "καλημέρα", ISO_8859_7),
        ("pl", "książka kucharska", WINDOWS_1250),
        ("tr", "yağmur yağışı", WINDOWS_1254),
    ] {
        // A long text is judged by a sample, which may end anywhere.
        for text in (1..20).map(|count| vec![text; count].join(" ")) {
            let octets = charset.encode(&text).0;
            for damaged in [
                read_as(WINDOWS_1252, &octets),
                mem::decode_latin1(&octets).into(),
            ] {
                assert_eq!(fixed(&damaged, &format!("language={language}")), text);
                assert_eq!(
                    fixed(&damaged, &format!("charsets={}", charset.name())),
                    text
                );
            }
        }
    }
}

#[test]
fn foreign_text_stays_on_any_site() {
    for language in "ru ja zh ko el he ar th cs pl tr lt lv hu ro vi de".split(' ') {
        for text in [
            "Hélène",
            "Søren Møller",
            "España",
            "Citroën",
            "São João",
            "Þórður",
            "à",
            "£5",
            "10 m³",
            "½",
            "20 °C",
            "geht´s",
            "l’été",
            "так сон",
            "Ні",
            "ไทย",
            "学校",
            "ﾃｽﾄ",
            "IRMÃ MARIA",
            "PÅ LAGER",
            "Ã e Õ",
            "√π",
            "Ø±0.1",
            "©pixabay",
            "Foto: ©archiv",
            "µg/m³",
            "¾l",
            "ﾐｷ ﾐｶ",
            "(¬_¬)",
            "(Β΄ 1234)",
            "Guðmundur",
        ] {
            for repair in ["", "repair_all"] {
                assert_eq!(
                    fixed(text, &format!("language={language} {repair}")),
                    text,
                    "{language}"
                );
            }
        }
    }
}

#[test]
fn small_losses_are_made_good() {
    for (damaged, text) in [
        ("aller Ã  Paris", "aller à Paris"),
        ("Ã la carte", "à la carte"),
        ("dÃ©jÃ  vu", "déjà vu"),
        ("voilÃ le cafÃ©", "voilà le café"),
        ("Ã quele cafÃ©", "àquele café"),
        ("10Â km", "10\u{A0}km"),
        ("Å koda je vÃ½bornÃ¡", "Škoda je výborná"),
        ("ok í\u{A0}½í¸€", "ok 😀"),
    ] {
        assert_eq!(fixed(damaged, ""), text);
    }
    assert_eq!(fixed("Р РѕСЃСЃРёСЏ", "language=ru"), "Россия");
    assert_eq!(fixed("it\u{92}s", "repair_all"), "it’s");
}

#[test]
fn what_has_lost_octets_stays() {
    for damaged in [
        "浣犲ソ鍚?",
        "浣犲ソ鍚\u{FFFD}",
        "РїСЂРёРІРµС",
        "ok í\u{A0}½",
        "saidâ€ so",
    ] {
        assert_eq!(fixed(damaged, "repair_all"), damaged);
    }
}

#[test]
fn words_and_layers_are_repaired_each_in_its_way() {
    assert_eq!(
        fixed("Привет, РґРѕСЂРѕРіРѕР№ друг", "repair_all"),
        "Привет, дорогой друг"
    );
    let twice = read_as(WINDOWS_1252, "ïðèâåò ìèð".as_bytes());
    assert_eq!(fixed(&twice, "language=ru"), "привет мир");
}

#[test]
fn twin_charsets_are_told_apart_wherever_they_differ() {
    let long = |start: &str, end: &str| start.repeat(9) + end;
    for (text, charset, words) in [
        (
            long("Który król mówi o górach? ", "Duża żaba i świeża gęś."),
            ISO_8859_2,
            "language=pl",
        ),
        (
            long("été ", "système très problème"),
            ISO_8859_15,
            "language=fr",
        ),
        (long("été ", "système très problème"), ISO_8859_15, ""),
        ("Müller".into(), ISO_8859_15, ""),
        ("Ìyípòdà".into(), WINDOWS_1252, ""),
    ] {
        assert_eq!(fixed(&read_as(charset, text.as_bytes()), words), text);
    }
}

#[test]
fn a_damaged_part_is_restored_whole() {
    for (right, part, charset, language) in [
        ("Re: żółw ", "częścią", WINDOWS_1250, "pl"),
        ("Тема: ", "я иду в школу с другом", WINDOWS_1251, "ru"),
        ("имя:", "привет", WINDOWS_1251, "ru"),
        ("Café : ", "« très où »", MACINTOSH, "fr"),
    ] {
        let damaged = right.to_owned() + &read_as(charset, part.as_bytes());
        assert_eq!(
            fixed(&damaged, &format!("repair_all language={language}")),
            right.to_owned() + part
        );
    }
}

#[test]
fn everyday_words_are_restored() {
    for (language, damaged, text) in [
        ("uk", "п©п╬п╪п╦п╩п╨п╟", "помилка"),
        ("pl", "mo¿na", "można"),
        ("he", "ùìåí òåìíþ", "שלום עולם\u{200F}"),
        ("fr", "o√π √ßa", "où ça"),
    ] {
        assert_eq!(fixed(damaged, &format!("language={language}")), text);
    }
}
