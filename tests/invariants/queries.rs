#[path = "../support/mod.rs"]
pub mod support;

use super::{choice, halves, written};
use std::collections::HashSet;
use uri_octets::Output;
use uri_octets::fix::{Options, Repair, query, value};
use uri_octets::form::{self, Separators};
use uri_octets::percent::{self, Plus};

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
    let (bits, data) = choice(data);
    let (switches, query) = choice(data);
    let profile = [
        "except=b*",
        "language=ja",
        "language=ru",
        "language=zh",
        "language=fr",
        "language=ko only=a only=q*",
        "charsets=any",
        "charsets=gbk",
        "charset_param=a",
        "charset_param=a language=ja",
        "to=Shift_JIS",
    ][usize::from(bits) % 11];
    let mut words = format!("except=pw {profile}");
    for (bit, word) in [
        " percent_u",
        " references",
        " no_repair",
        " repair_all",
        " double_escapes",
    ]
    .iter()
    .enumerate()
    {
        words += if switches >> bit & 1 == 1 { word } else { "" };
    }
    support::with_options(&words, |options| {
        fixing(query, options);
        decoding(query, options);
    });
}

fn fixing(query: &[u8], options: &Options) {
    let writes_utf8 = options.profile.to.is_none();
    let fixed = query::fixed(query, options);
    if writes_utf8 {
        assert_eq!(query::fixed(&fixed, options), fixed, "not idempotent");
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
            assert!(old == new || !writes_utf8 || str::from_utf8(&new).is_ok());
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
}

fn decoding(query: &[u8], options: &Options) {
    let (mut outcome, mut fields) = (Ok(()), Vec::new());
    let decoded = Output::collect(16 * query.len(), |out| {
        outcome = query::decode(query, options, out, &mut fields);
    });
    for (field, is_text) in fields {
        for range in [Some(field.name), field.value.filter(|_| is_text)]
            .into_iter()
            .flatten()
        {
            assert!(str::from_utf8(&decoded[range]).is_ok());
        }
    }
    assert_eq!(query::charset(query, options).is_ok(), outcome.is_ok());
}

pub fn mojibake(data: &[u8]) {
    let options = Options {
        repair: Repair::All,
        ..Options::default()
    };
    let repaired = value::fix(data, &options);
    assert_eq!(value::fix(&repaired, &options), repaired);
    assert_eq!(
        str::from_utf8(&repaired).is_ok(),
        str::from_utf8(data).is_ok()
    );
    // A double-byte charset hides some ASCII, but none below `@`. A space may be a no-break one.
    let syntax = |text: &[u8]| {
        let octets = text.iter().copied();
        octets
            .filter(|&octet| octet < b'@' && octet != b' ')
            .collect::<Vec<_>>()
    };
    assert_eq!(syntax(&repaired), syntax(data));
}
