//! Mojibake repair, through the adapter for one value. The sample texts are model-written.

use fastrand::Rng;
use std::borrow::Cow;
use uri_octets::fix::{Options, Repair, value};

const MAX_LAYERS: usize = 4;
const MISREADINGS: [fn(&str) -> String; 2] = [as_latin1, as_windows_1252];

fn repair(value: &[u8]) -> Cow<'_, [u8]> {
    let options = Options {
        repair: Repair::All,
        ..Options::default()
    };
    value::fix(value, &options)
}

fn as_latin1(text: &str) -> String {
    encoding_rs::mem::decode_latin1(text.as_bytes()).into_owned()
}

fn as_windows_1252(text: &str) -> String {
    let (misread, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(text.as_bytes());
    misread.into_owned()
}

fn repaired(text: &str) -> String {
    String::from_utf8(repair(text.as_bytes()).into_owned()).expect("UTF-8 stays UTF-8")
}

fn assert_untouched(value: impl AsRef<[u8]>) {
    let value = value.as_ref();
    let result = repair(value);
    assert!(
        matches!(result, Cow::Borrowed(same) if same == value),
        "{:?} became {:?}",
        String::from_utf8_lossy(value),
        String::from_utf8_lossy(&result),
    );
}

#[rustfmt::skip]
const ORDINARY: &[&str] = &[
    "café", "it’s", "à la carte", "URL\u{A0}:", "£5", "20 °C", "m²", "Straße", "ARRÊT", "Łódź", "Škoda",
    "İstanbul", "Việt Nam", "Hawaiʻi", "e\u{301}te\u{301}", "5 μm", "π", "я", "Привет, мир",
    "שלום", "مرحبا", "नमस्ते", "ไทย", "字", "iPhone用", "ﾃｽﾄ", "한글", "😀", "👩‍👩‍👧", "x ≤ ∞",
    "\u{FEFF}id", "LEGO®", "NIKE®", "ÖL", "kp à 2", "¯\\_(ツ)_/¯", "( ͡° ͜ʖ ͡°)",
];

/// Correct text in which some characters are also misread UTF-8.
#[rustfmt::skip]
const LOOKALIKES: &[&str] = &[
    "«ECRÃ»", "AMANHÃ…", "NESCAFÉ®", "JOSÉ’s", "„Spaß“", "«\u{A0}été\u{A0}»", "“até amanhã…”",
    "Fuß\u{AD}ball", "VYHLÍŽÍŠ", "HÂLÂ…", "È\u{A0}vero", "“Ã”", "10 Å²", "2×½", "Ø\u{A0}10 mm",
    "(Ò¬Ó)", "``até lá´´",
];

#[test]
fn leaves_correct_text_borrowed() {
    for text in [&["", "plain", "a\0b"], ORDINARY, LOOKALIKES].concat() {
        assert_untouched(text);
    }
}

#[test]
fn every_lookalike_holds_a_sequence() {
    for text in LOOKALIKES {
        assert_ne!(without_any_sequence(text), *text);
    }
}

#[test]
fn undoes_any_four_misreadings() {
    for text in [ORDINARY, LOOKALIKES].concat() {
        let mut forms = vec![text.to_owned()];
        for _ in 0..MAX_LAYERS {
            forms = forms
                .iter()
                .flat_map(|form| MISREADINGS.map(|misread| misread(form)))
                .collect();
            for form in &forms {
                assert_eq!(repaired(form), text, "{form:?}");
            }
        }
    }
}

#[test]
fn leaves_a_fifth_layer_as_it_came() {
    for misread in MISREADINGS {
        assert_untouched((0..=MAX_LAYERS).fold("café".to_owned(), |text, _| misread(&text)));
    }
}

#[test]
fn repairs_part_of_a_value() {
    assert_eq!(repaired("thé ou cafÃ©"), "thé ou café");
    assert_eq!(repaired("東京ã‚¿ãƒ¯ãƒ¼"), "東京タワー");
    assert_eq!(repaired("Zoëâ€™s"), "Zoë’s");
    assert_eq!(repaired("é, dÃ©jÃ\u{A0}, cafÃƒÂ©"), "é, déjà, café");
    assert_eq!(repaired("„Spaß“ im CafÃ©"), "„Spaß“ im Café");
}

#[test]
fn plain_damage_vouches_for_a_doubtful_sequence() {
    assert_untouched("PÃ…");
    assert_eq!(repaired("HÃ–R PÃ…"), "HÖR PÅ");
}

#[test]
fn by_default_the_damage_must_explain_the_whole_value() {
    let fix = |text: &'static str| value::fix(text.as_bytes(), &Options::default());
    assert_eq!(fix("thÃ© ou cafÃ©"), "thé ou café".as_bytes());
    assert_eq!(fix("thé ou cafÃ©"), "thé ou cafÃ©".as_bytes());
}

#[test]
fn damage_is_found_far_into_a_long_value() {
    for right in ["東京の天気", "погода в Москве ", "plain text "] {
        let start = right.repeat(100);
        assert_eq!(
            repaired(&format!("{start}ã‚¿ãƒ¯ãƒ¼ {right}")),
            format!("{start}タワー {right}")
        );
    }
}

#[test]
fn keeps_what_is_left_of_a_cut_sequence() {
    assert_eq!(repaired("cafÃ© crÃ"), "café crÃ");
    assert_untouched("voilÃ?");
}

#[test]
fn never_makes_the_replacement_character() {
    assert_untouched("cafï¿½");
    assert_eq!(repaired("cafÃ¯Â¿Â½"), "cafï¿½");
}

#[test]
fn leaves_input_that_is_not_utf8() {
    assert_untouched(b"caf\xE9");
    assert_untouched(b"caf\xC3\x83\xC2\xA9\xFF");
    assert_untouched(b"\xC3\x83\xC2");
}

#[test]
fn long_values_take_linear_time() {
    const COUNT: usize = 100_000;
    assert_eq!(repaired(&"cafÃ© ".repeat(COUNT)), "café ".repeat(COUNT));
    // Each pass over this could undo just one more layer.
    assert_untouched("Â".repeat(COUNT) + "©");
}

/// Pieces of text and near misses, misread up to six times in whole or in part.
fn random_text(rng: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..rng.usize(1..7) {
        match rng.u8(..8) {
            0 => text.push(rng.char('\0'..='\x7F')),
            1 => text.push(rng.char('À'..='ÿ')),
            2 => text.push(rng.char('\u{80}'..='¿')),
            3 => text.push(rng.char('\u{100}'..=char::MAX)),
            4 => text += ORDINARY[rng.usize(..ORDINARY.len())],
            5 => text += LOOKALIKES[rng.usize(..LOOKALIKES.len())],
            6 => text += ["ï¿½", "À€", "à€¦", "í\u{A0}€", "\u{FFFD}"][rng.usize(..5)],
            _ => {}
        }
        if rng.bool() {
            text = MISREADINGS[rng.usize(..2)](&text);
        }
    }
    text
}

fn for_random_texts(check: impl Fn(&str)) {
    let mut rng = Rng::with_seed(1252);
    (0..20_000).for_each(|_| check(&random_text(&mut rng)));
}

#[test]
fn is_idempotent() {
    for_random_texts(|text| assert_untouched(repaired(text)));
}

#[test]
fn keeps_ascii_and_replacement_characters_as_they_are() {
    // A space may have been a no-break one.
    let guarded =
        |text: &str| text.replace(|c: char| c == ' ' || (!c.is_ascii() && c != '\u{FFFD}'), "");
    for_random_texts(|text| assert_eq!(guarded(&repaired(text)), guarded(text), "{text:?}"));
}

/// The character whose misreading `text` starts with, and the length of that misreading.
fn leading_sequence(text: &str) -> Option<(char, usize)> {
    let (mut octets, mut len) = (Vec::new(), 0);
    for character in text.chars().take(4).take_while(|c| !c.is_ascii()) {
        let utf8 = character.to_string();
        let (in_windows, _, is_lacking) = encoding_rs::WINDOWS_1252.encode(&utf8);
        octets.push(
            u8::try_from(character)
                .ok()
                .or((!is_lacking).then(|| in_windows[0]))?,
        );
        len += utf8.len();
        if let Ok(original) = str::from_utf8(&octets) {
            return Some((original.parse().ok().filter(|&c| c != '\u{FFFD}')?, len));
        }
    }
    None
}

/// Undoes every sequence, plausible or not. Texts that differ only in damage end up the same.
fn without_any_sequence(text: &str) -> String {
    let mut out = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let found = leading_sequence(rest);
        out.push(found.map_or(first, |(original, _)| original));
        rest = &rest[found.map_or(first.len_utf8(), |(_, len)| len)..];
    }
    if out == text {
        out
    } else {
        without_any_sequence(&out)
    }
}

#[test]
fn loses_nothing() {
    for_random_texts(|text| {
        // The oracle knows only the Western misreading: no lost spaces, and not ISO-8859-15.
        let text = text.replace([' ', '€', 'Š', 'š', 'Ž', 'ž', 'Œ', 'œ', 'Ÿ'], "-");
        let fixed = value::fix(text.as_bytes(), &Options::default());
        assert_eq!(
            without_any_sequence(str::from_utf8(&fixed).unwrap()),
            without_any_sequence(&text)
        );
    });
}

#[test]
fn takes_any_bytes() {
    let mut rng = Rng::with_seed(8859);
    for _ in 0..20_000 {
        let mut value = random_text(&mut rng).into_bytes();
        value.insert(rng.usize(..=value.len()), rng.u8(0x80..));
        assert_untouched(value);
    }
}
