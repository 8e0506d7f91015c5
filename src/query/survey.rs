//! A query's fields, and the charset that they are in.

use super::Settings;
use super::options::DECLARATION;
use super::text::{Piece, Reader, Text, is_broken_utf8};
use crate::form::{self, Field, Separators};
use crate::{Output, charset};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8};

/// A field, both as it is written and as octets.
#[derive(Clone, Copy)]
pub struct SurveyedField<'a> {
    pub name: Piece<'a>,
    pub value: Option<Piece<'a>>,
    pub separator: Option<u8>,
    /// The field is the part of an excepted value after a `;`, to a program that splits only at `&`.
    pub continues_excepted: bool,
}

impl SurveyedField<'_> {
    pub fn is_empty(&self) -> bool {
        self.name.raw.is_empty() && self.value.is_none()
    }
}

pub struct Survey<'a> {
    query: &'a [u8],
    separators: Separators,
    octets: Vec<u8>,
    places: Vec<Field>,
    reader: Reader<'a>,
}

impl<'a> Survey<'a> {
    pub fn new(query: &'a [u8], separators: Separators, settings: &'a Settings) -> Self {
        let mut places = Vec::with_capacity(16);
        let octets = Output::collect(query.len(), |out| {
            form::decode(query, separators, out, |field| places.push(field))
        });
        let mut survey = Self {
            query,
            separators,
            octets,
            places,
            reader: Reader::new(settings, None),
        };
        survey.reader = survey.choose_reader();
        survey
    }

    /// `None` where nothing in the query shows one.
    pub fn charset(&self) -> Option<&'static Encoding> {
        self.reader.charset
    }

    pub fn read<'p>(&self, piece: Piece<'p>) -> Option<Text<'p>> {
        self.reader.read(piece)
    }

    pub fn fields(&self) -> impl Iterator<Item = SurveyedField<'_>> {
        let mut in_excepted = false;
        form::raw_fields(self.query, self.separators)
            .zip(&self.places)
            .map(move |(field, place)| {
                let name = Piece {
                    raw: field.name,
                    octets: &self.octets[place.name.clone()],
                };
                let value = field
                    .value
                    .zip(place.value.clone())
                    .map(|(raw, range)| Piece {
                        raw,
                        octets: &self.octets[range],
                    });
                let continues_excepted = in_excepted && value.is_none();
                in_excepted = field.separator == Some(b';')
                    && (continues_excepted || self.reader.settings.excepts(name.octets));
                SurveyedField {
                    name,
                    value,
                    separator: field.separator,
                    continues_excepted,
                }
            })
    }

    /// The charset that the field names, if it is a declaration.
    pub fn declared_by(&self, field: &SurveyedField) -> Option<&'static Encoding> {
        let name = field.name.octets;
        let params = &self.reader.settings.options.charset_params;
        let is_declaration =
            name.eq_ignore_ascii_case(DECLARATION) || params.iter().any(|param| param == name);
        charset::for_label(field.value.filter(|_| is_declaration)?.octets).ok()
    }

    fn choose_reader(&self) -> Reader<'a> {
        let settings = self.reader.settings;
        let candidates = &settings.options.candidates;
        let mut evidence = Vec::new();
        let mut declarations = Vec::new();
        for field in self.fields().filter(|field| !field.continues_excepted) {
            let value = field.value.filter(|_| !settings.excepts(field.name.octets));
            evidence.extend(
                [Some(field.name), value]
                    .into_iter()
                    .flatten()
                    .filter(|piece| settings.is_evidence(piece.octets)),
            );
            let is_check_mark = field.name.octets == b"utf8"
                && value.is_some_and(|value| value.octets == "✓".as_bytes());
            let declared = if is_check_mark {
                Some(UTF_8)
            } else {
                self.declared_by(&field)
            };
            // An escape sequence vanishes in ISO-2022-JP, so the sender alone cannot ask for it.
            let is_allowed = |charset: &&'static Encoding| {
                *charset != ISO_2022_JP || candidates.contains(charset)
            };
            declarations.extend(
                declared
                    .filter(is_allowed)
                    .filter(|charset| !declarations.contains(charset)),
            );
        }
        let mut declared = declarations.into_iter();
        if let Some(reader) =
            declared.find_map(|charset| Reader::for_declared(settings, charset, &evidence))
        {
            return reader;
        }
        if evidence.is_empty() || candidates.is_empty() {
            return Reader::new(settings, evidence.first().map(|_| UTF_8));
        }
        let texts = evidence.iter().map(|piece| piece.octets);
        let texts: Vec<_> = texts
            .filter(|text| !is_broken_utf8(text, candidates))
            .collect();
        let detected = candidates.detect(&texts).unwrap_or(UTF_8);
        // Where the application's own charset is to be expected, a text that is UTF-8 only by chance yields.
        let own = settings
            .options
            .to
            .filter(|&to| detected == UTF_8 && candidates.contains(to));
        let own = own.filter(|to| {
            texts
                .iter()
                .all(|text| str::from_utf8(text).is_ok() && !candidates.is_plainly_utf8(text, to))
        });
        Reader::new(settings, own.or(Some(detected)))
    }
}
