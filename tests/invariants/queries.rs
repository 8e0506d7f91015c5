use super::{choice, halves, written};
use std::collections::HashSet;
use uri_octets::form::{self, Separators};
use uri_octets::percent::{self, Plus};
use uri_octets::query::{self, Options, Settings};
use uri_octets::{Output, mojibake};

type Fields = Vec<(Vec<u8>, Option<Vec<u8>>)>;

fn fields(query: &[u8], separators: Separators) -> Fields {
    let decoded = |raw| percent::decoded(raw, Plus::Space).into_owned();
    form::raw_fields(query, separators)
        .map(|field| (decoded(field.name), field.value.map(decoded)))
        .collect()
}

fn count(text: &[u8], wanted: &[u8]) -> usize {
    text.windows(wanted.len())
        .filter(|&window| window == wanted)
        .count()
}

pub fn percent(data: &[u8]) {
    for (set, plus) in [
        (percent::UNRESERVED, Plus::Literal),
        (percent::QUERY, Plus::Literal),
        (percent::FORM, Plus::Space),
    ] {
        let encoded = written(|out| percent::encode(data, &set, out));
        assert!(
            encoded
                .iter()
                .all(|&b| set.contains(b) || b == b'%' || b == b'+')
        );
        assert_eq!(percent::decoded(&encoded, plus), data);
    }
    let keep =
        |text: &[u8]| written(|out| percent::encode_keeping_escapes(text, &percent::PATH, out));
    assert_eq!(keep(&keep(data)), keep(data));
    assert_eq!(
        percent::decoded(&keep(data), Plus::Literal),
        percent::decoded(data, Plus::Literal)
    );
}

pub fn form(data: &[u8]) {
    let (query, name) = halves(data);
    let parsed = fields(query, Separators::Ampersand);
    let mut places = Vec::new();
    let text = Output::collect(query.len(), |out| {
        form::decode(query, Separators::Ampersand, out, |field| {
            places.push(field)
        })
    });
    let decoded = places.into_iter().map(|field| {
        (
            text[field.name].to_vec(),
            field.value.map(|value| text[value].to_vec()),
        )
    });
    assert_eq!(decoded.collect::<Fields>(), parsed);

    let pairs = || {
        parsed
            .iter()
            .map(|(name, value)| (&name[..], value.as_deref()))
    };
    let built = written(|out| form::encode(pairs(), &percent::FORM, b'&', out));
    assert_eq!(fields(&built, Separators::AmpersandOrSemicolon), parsed);

    let edited = written(|out| form::edit::with(query, &[(name, Some(b"&"))], out));
    let split = |fields: Fields| -> (Fields, Fields) {
        fields
            .into_iter()
            .filter(|field| *field != (vec![], None))
            .partition(|(other, _)| other == name)
    };
    let (changed, others) = split(fields(&edited, Separators::Ampersand));
    assert_eq!(changed, [(name.to_vec(), Some(b"&".to_vec()))]);
    assert_eq!(others, split(parsed).1);
}

pub fn query(data: &[u8]) {
    let (bits, query) = choice(data);
    let mut options = Options::default();
    let (name, value) = [
        ("except", "b"),
        ("language", "ja"),
        ("language", "ru"),
        ("charsets", "any"),
        ("charsets", "gbk"),
        ("charset_param", "a"),
        ("language", "fr"),
        ("to", "Shift_JIS"),
    ][usize::from(bits & 7)];
    options
        .add(name.as_bytes(), Some(value.as_bytes()))
        .unwrap();
    options.add(b"except", Some(b"pw")).unwrap();
    let settings = Settings {
        percent_u: bits & 8 != 0,
        character_references: bits & 16 != 0,
        repair: bits & 32 == 0,
        ..Settings::new(&options)
    };

    let fixed = query::fix(query, &settings);
    if name != "to" {
        assert_eq!(query::fix(&fixed, &settings), fixed, "not idempotent");
    }
    let raw = |query| form::raw_fields(query, Separators::AmpersandOrSemicolon).collect::<Vec<_>>();
    assert_eq!(
        raw(query).len(),
        raw(&fixed).len(),
        "a delimiter came or went"
    );
    for (old, new) in raw(query).into_iter().zip(raw(&fixed)) {
        assert_eq!(
            (old.separator, old.value.is_some(), old.name.is_empty()),
            (new.separator, new.value.is_some(), new.name.is_empty())
        );
        assert!(old.name != b"pw" || old == new, "an excepted field changed");
        for (old, new) in [
            (old.name, new.name),
            (old.value.unwrap_or_default(), new.value.unwrap_or_default()),
        ] {
            let [old, new] = [old, new].map(|raw| percent::decoded(raw, Plus::Space));
            assert!(old == new || name == "to" || str::from_utf8(&new).is_ok());
            assert_eq!(count(&old, b"\0"), count(&new, b"\0"));
            assert!(count(&new, "\u{FFFD}".as_bytes()) <= count(&old, "\u{FFFD}".as_bytes()));
        }
    }
    let names = |query| {
        fields(query, Separators::AmpersandOrSemicolon)
            .into_iter()
            .map(|(name, _)| name)
            .collect::<HashSet<_>>()
            .len()
    };
    assert!(names(query) <= names(&fixed), "names merged");

    let mut outcome = Ok(());
    let mut texts = Vec::new();
    let decoded = Output::collect(16 * query.len(), |out| {
        outcome = query::decode(query, &settings, out, |field, is_text| {
            texts.push(field.name);
            texts.extend(field.value.filter(|_| is_text));
        });
    });
    assert!(
        texts
            .into_iter()
            .all(|range| str::from_utf8(&decoded[range]).is_ok())
    );
    assert_eq!(query::charset(query, &settings).is_ok(), outcome.is_ok());
}

pub fn mojibake(data: &[u8]) {
    let repaired = mojibake::repair(data);
    assert_eq!(mojibake::repair(&repaired), repaired);
    assert_eq!(
        str::from_utf8(&repaired).is_ok(),
        str::from_utf8(data).is_ok()
    );
    let ascii = |text: &[u8]| {
        text.iter()
            .copied()
            .filter(u8::is_ascii)
            .collect::<Vec<_>>()
    };
    assert_eq!(ascii(&repaired), ascii(data));
    assert!(mojibake::may_be_damaged(data) || repaired == data);
}
