//! The word lists in Tesseract's language files, which were gathered from the web.
//!
//! A file starts with a table of its components' offsets. One component lists the characters, and
//! another is a graph in which each path spells a word.

use super::Sources;
use crate::Result;

const WORD_GRAPH: usize = 19;
const CHARACTERS: usize = 21;

/// The flags of an edge, which stand between its character and its target.
const FLAG_BITS: u32 = 3;
const LAST_OF_NODE: u64 = 1;
const ENDS_WORD: u64 = 4;

struct Graph<'a> {
    edges: &'a [[u8; 8]],
    characters: Vec<&'a str>,
    character_bits: u32,
}

impl Sources {
    /// Calls `found` with each word of a language, such as `deu`.
    pub fn tesseract(&self, language: &str, mut found: impl FnMut(&str)) -> Result<()> {
        let file = self.octets(&format!(
            "usr/share/tesseract-ocr/5/tessdata/{language}.traineddata"
        ))?;
        let graph = Graph::new(&file).ok_or_else(|| format!("{language} has no word list"))?;
        graph.walk(0, &mut String::new(), &mut found);
        Ok(())
    }
}

impl<'a> Graph<'a> {
    fn new(file: &'a [u8]) -> Option<Self> {
        let offset = |component: usize| {
            let octets = file.get(4 + 8 * component..)?.first_chunk()?;
            usize::try_from(i64::from_le_bytes(*octets)).ok()
        };
        let listing =
            str::from_utf8(file.get(offset(CHARACTERS)?..offset(CHARACTERS + 1)?)?).ok()?;
        let characters = listing
            .lines()
            .skip(1)
            .filter_map(|line| line.split(' ').next());

        // After a magic number come the number of characters, and the number of edges.
        let graph = file.get(offset(WORD_GRAPH)? + 2..)?;
        let (character_count, graph) = graph.split_first_chunk()?;
        let (edge_count, graph) = graph.split_first_chunk()?;
        Some(Self {
            edges: graph
                .as_chunks()
                .0
                .get(..u32::from_le_bytes(*edge_count) as usize)?,
            characters: characters.collect(),
            character_bits: u32::from_le_bytes(*character_count).ilog2() + 1,
        })
    }

    fn walk(&self, node: usize, word: &mut String, found: &mut impl FnMut(&str)) {
        let start = word.len();
        for edge in self.edges[node..].iter().copied().map(u64::from_le_bytes) {
            let flags = edge >> self.character_bits;
            *word += self.characters[(edge & ((1 << self.character_bits) - 1)) as usize];
            if flags & ENDS_WORD != 0 {
                found(word);
            }
            if flags >> FLAG_BITS != 0 {
                self.walk((flags >> FLAG_BITS) as usize, word, found);
            }
            word.truncate(start);
            if flags & LAST_OF_NODE != 0 {
                break;
            }
        }
    }
}
